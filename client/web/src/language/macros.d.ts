// Lingui's own types for this macro need React. The build replaces the import, in messages.js.
declare module "@lingui/react/macro" {
  export const Trans: import("preact").FunctionComponent<{ comment?: string; context?: string }>;
}
