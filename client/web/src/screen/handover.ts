// Passes a room's code to the big screen's new tab. A streamer's link can't hold the code, because
// the browser shows a link's address on hover and while its page loads.
import { readShared, writeShared } from "../net/tabs";

const KEY = "canfield.bigScreen";

export const handOver = (code: string): void => writeShared(KEY, code);

/** A code can be taken only once. */
export function takeHandedCode(): string | null {
  const code = readShared(KEY) ?? null;
  writeShared(KEY, null);
  return code;
}
