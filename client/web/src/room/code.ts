/** A code as the server stores it, from however it was typed. */
export const cleanCode = (text: string): string => text.replace(/[^a-z0-9]/gi, "").toUpperCase();

/** A code as people read it: XXX-XXX-XXX. */
export const showCode = (code: string): string => code.replace(/(.{3})(?=.)/g, "$1-");

export const roomPath = (code: string): string => `/r/${showCode(code)}`;

/** Where a typed code or a pasted link leads. Null if it is neither. */
export function destination(text: string): string | null {
  const [, page, id = ""] = /\/(r|watch|replay|challenge|join)\/([\w-]+)/i.exec(text) ?? [];
  if (page && page.toLowerCase() !== "r") return `/${page}/${id}`.toLowerCase();
  const code = cleanCode(page ? id : text);
  return code.length === 9 ? roomPath(code) : null;
}
