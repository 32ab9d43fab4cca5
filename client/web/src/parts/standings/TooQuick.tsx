import { t } from "@lingui/core/macro";

/** Tells a person why their daily or challenge counts as a program's. */
export function TooQuick() {
  return (
    <p role="status">
      {t`Your cards moved at over five a second, so this run counts as a program's. It is on no public leaderboard, and is no personal best.`}
    </p>
  );
}
