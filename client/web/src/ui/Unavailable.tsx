import type { Problem } from "../wire";
import { Frame } from "./Frame";
import { Notice } from "./Notice";

/** The page for a lasting link that leads nowhere, or can't be followed just now. */
export function Unavailable({ what, refusal }: { what: string; refusal: Problem }) {
  const missing = refusal.code.startsWith("no_such");
  const title = missing ? `There is no such ${what}` : `The ${what} didn't load`;
  return (
    <Frame title={title}>
      <Notice
        title={title}
        text={missing ? "Check that the whole link was copied." : refusal.message}
      >
        {!missing && (
          <button type="button" class="button primary" onClick={() => location.reload()}>
            Try again
          </button>
        )}
      </Notice>
    </Frame>
  );
}
