import { t } from "@lingui/core/macro";
import { Notice } from "../../widgets/Notice";
import type { Problem } from "../../wire";
import { Frame } from "./Frame";

/** Each thing's title when it doesn't exist, and when it didn't load. */
const titles = () => ({
  challenge: { missing: t`There is no such challenge`, failed: t`The challenge didn't load` },
  daily: { missing: t`There is no such daily`, failed: t`The daily didn't load` },
  group: { missing: t`There is no such group`, failed: t`The group didn't load` },
  match: { missing: t`There is no such match`, failed: t`The match didn't load` },
  page: { missing: t`There is no such page`, failed: t`The page didn't load` },
  profile: { missing: t`There is no such profile`, failed: t`The profile didn't load` },
  replay: { missing: t`There is no such replay`, failed: t`The replay didn't load` },
});

interface Props {
  what: keyof ReturnType<typeof titles>;
  refusal: Problem;
  /** Why the thing may not exist. */
  whyMissing?: string;
}

/** The page for a lasting link that leads nowhere, or can't be followed just now. */
export function Unavailable({
  what,
  refusal,
  whyMissing = t`Check that the whole link was copied.`,
}: Props) {
  const missing = refusal.code.startsWith("no_such");
  const title = titles()[what][missing ? "missing" : "failed"];
  return (
    <Frame title={title}>
      <Notice title={title} text={missing ? whyMissing : refusal.message}>
        {!missing && (
          <button type="button" class="button primary" onClick={() => location.reload()}>
            {t`Try again`}
          </button>
        )}
      </Notice>
    </Frame>
  );
}
