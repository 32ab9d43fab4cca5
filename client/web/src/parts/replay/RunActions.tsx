import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { complain } from "../../browser/toast";
import { asPlayer, linkTo, player as visitor } from "../../net/session";
import { CopyButton } from "../../widgets/CopyButton";
import { Dialog } from "../../widgets/Dialog";
import { Icon } from "../../widgets/Icon";
import type { Standing } from "../../wire";

interface Props {
  record: string;
  player: string;
}

/** What can be done with a run once its round has closed. */
export function RunActions({ record, run }: { record: string; run: Standing }) {
  const { player } = run;
  return (
    <div class="row filled">
      <a class="button" href={replayPath(record, { run: player })}>
        <Icon name="eye" />
        {t({ message: "Replay", comment: "A noun: the recording of a round." })}
      </a>
      <ReviewLink record={record} player={player} />
      {!run.head_start && <ChallengeButton record={record} player={player} />}
    </div>
  );
}

export function ReviewLink({ record, player }: Props) {
  return (
    <a class="button" href={replayPath(record, { review: player })}>
      <Icon name="bulb" />
      {t({ message: "Review", comment: "A noun: the solver's analysis of a run." })}
    </a>
  );
}

/** The link is shown before it is copied: Safari allows no copying once a request was awaited. */
export function ChallengeButton({ record, player }: Props) {
  const [path, setPath] = useState<string | null>(null);
  const label = player === visitor.value?.id ? t`Beat my run` : t`Beat this run`;
  async function offer(): Promise<void> {
    const { id } = await asPlayer("POST", "/api/challenges", { body: { record, player } });
    setPath(`/challenge/${id}`);
  }
  return (
    <>
      <button type="button" class="button" onClick={() => offer().catch(complain)}>
        <Icon name="flag" />
        {label}
      </button>
      {path && (
        <Dialog title={label} onClose={() => setPath(null)}>
          <p class="muted">
            {t`Whoever opens this link races the run's ghost on the same deal. The page shows no cards, and lists how each attempt went.`}
          </p>
          <input
            class="input"
            aria-label={t`Challenge link`}
            readOnly
            value={linkTo(path)}
            onFocus={(event) => event.currentTarget.select()}
          />
          <div class="row filled">
            <CopyButton look="primary" label={t`Copy link`} text={linkTo(path)} />
            <a class="button" href={path}>
              {t`Open the challenge`}
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}
