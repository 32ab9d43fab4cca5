/** The address of each court card's picture. The build makes this module. */
declare module "court-pictures" {
  const urls: Record<string, string>;
  export default urls;
}
