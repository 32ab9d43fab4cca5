// The site's addresses, and the room codes in them, however they were typed or pasted.
import type { VariantName } from "../engine/variants";

/** Undoes an address's escapes, and an input method's full-width letters and its dashes. */
function plain(text: string): string {
  const unescaped = new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text") ?? "";
  return unescaped.normalize("NFKC").replace(/[\p{Dash}ー]/gu, "-");
}

// Codes have no vowels, so a Japanese input method leaves most of their letters alone. It does
// convert these, and it writes the first of two equal letters as a small "tsu".
const CONVERTED: Record<string, string> = { ん: "N", ン: "N", "←": "ZH", "↓": "ZJ", "↑": "ZK" };

/** A code as the server stores it, from however it was typed. `wire/text.py` does the same. */
export const cleanCode = (text: string): string =>
  plain(text)
    .replace(/./g, (character) => CONVERTED[character] ?? character)
    .replace(/[っッ](?=[っッ]*(.))/g, "$1")
    .replace(/[^a-z0-9]/gi, "")
    .toUpperCase();

/** A code as people read it: XXX-XXX-XXX. */
export const showCode = (code: string): string => code.replace(/(.{3})(?=.)/g, "$1-");

export const roomPath = (code: string): string => `/r/${showCode(code)}`;

export const screenPath = (code: string): string => `/screen/${showCode(code)}`;

/** A browser must load this address, for the page to read what follows the #. */
export const signInPath = (secret: string): string => `/link#${cleanCode(secret)}`;

const RECOVERY_KEY = /^[^AEIOU]{28}$/;

/** A room's code, typed or in a pasted link. Null if there is none. */
export function typedCode(text: string): string | null {
  const code = cleanCode(/\/(?:r|screen)\/([\w\-んっンッ←↓↑]+)/i.exec(plain(text))?.[1] ?? text);
  return code.length === 9 ? code : null;
}

/** Where a typed code or a pasted link leads. Null if it is neither. */
export function destination(text: string): string | null {
  const [, page, id = ""] =
    /\/(watch|replay|challenge|join|deals)\/([\w-]+)/i.exec(plain(text)) ?? [];
  if (page) return `/${page}/${id}`.toLowerCase();
  const [, linkCode] = /\/link\/?#([\w-]+)/i.exec(plain(text)) ?? [];
  if (linkCode || RECOVERY_KEY.test(cleanCode(text))) return signInPath(linkCode ?? text);
  const code = typedCode(text);
  return code && roomPath(code);
}

/** What a replay's address can ask for. */
export interface ReplayQuery {
  /** The player whose board is shown, and the one to show beside it. */
  run?: string;
  versus?: string;
  /** The playhead, in milliseconds from the deal. */
  t?: string;
  /** In place of `t`, for two runs side by side: both after this many moves. */
  moves?: string;
  /** The player whose run is reviewed. */
  review?: string;
  line?: "winning";
}

export function replayPath(record: string, query: ReplayQuery = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `/replay/${record}${search && "?"}${search}`;
}

export const namesMoment = ({ t, moves }: ReplayQuery): boolean => !!(t || moves);

export const replayQuery = (): ReplayQuery =>
  Object.fromEntries(new URLSearchParams(location.search));

export const rulesPath = (variant: VariantName = "standard"): string =>
  variant === "standard" ? "/rules" : `/rules#${variant}`;
