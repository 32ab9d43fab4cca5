/** A code as the server stores it, from however it was typed. */
export const cleanCode = (text: string): string => text.replace(/[^a-z0-9]/gi, "").toUpperCase();

/** A code as people read it: XXX-XXX-XXX. */
export const showCode = (code: string): string => code.replace(/(.{3})(?=.)/g, "$1-");

export const roomPath = (code: string): string => `/r/${showCode(code)}`;

export const screenPath = (code: string): string => `/screen/${showCode(code)}`;

/** A room's code, typed or in a pasted link. Null if there is none. */
export function typedCode(text: string): string | null {
  const code = cleanCode(/\/(?:r|screen)\/([\w-]+)/i.exec(text)?.[1] ?? text);
  return code.length === 9 ? code : null;
}

/** Where a typed code or a pasted link leads. Null if it is neither. */
export function destination(text: string): string | null {
  const [, page, id = ""] = /\/(watch|replay|challenge|join)\/([\w-]+)/i.exec(text) ?? [];
  if (page) return `/${page}/${id}`.toLowerCase();
  const code = typedCode(text);
  return code && roomPath(code);
}
