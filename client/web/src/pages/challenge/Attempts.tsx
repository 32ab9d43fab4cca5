import { plural, t } from "@lingui/core/macro";
import { replayPath } from "../../browser/paths";
import { isPrivate } from "../../browser/site";
import { scoreText, sentences } from "../../language/format";
import { toldApart } from "../../language/names";
import { player as visitor } from "../../net/session";
import { PlayerName } from "../../parts/standings/Standings";
import { Pager } from "../../widgets/Pager";
import type { Attempt, ViewedChallenge } from "../../wire";

const outcomes = () => ({
  won: { text: t`Beat it`, look: "tag good" },
  tied: { text: t`Tied`, look: "tag brass" },
  lost: { text: t`Fell short`, look: "tag" },
});

export const ATTEMPTS_PER_PAGE = 25;

interface Props {
  offer: ViewedChallenge;
  offset: number;
  onPage: (offset: number) => void;
}

export function Attempts({ offer, offset, onPage }: Props) {
  const { attempts, tried, beaten, own, unlisted } = offer;
  const ownElsewhere = own && !attempts.some(({ player }) => player === own.player);
  if (isPrivate && !visitor.value) return null; // The server names no challengers to a stranger.
  const withheld = attempts.some((attempt) => !attempt.record);
  return (
    <>
      {unlisted && (
        <section class="panel stack">
          <div class="row spread">
            <h2>{t`Your latest try`}</h2>
            <span class="muted small">{t`Not listed for others`}</span>
          </div>
          <List label={t`Your latest try`} attempts={[unlisted]} />
        </section>
      )}
      {ownElsewhere && (
        <section class="panel stack">
          <h2>{t`Your first attempt`}</h2>
          <List label={t`Your first attempt`} attempts={[own]} />
        </section>
      )}
      {tried > 0 && (
        <section class="panel stack">
          <div class="row spread">
            <h2>{t`First attempts`}</h2>

            <span class="muted small">
              {plural(beaten, { one: `# of ${tried} beat it`, other: `# of ${tried} beat it` })}
            </span>
          </div>
          {attempts.length > 0 && <List label={t`Attempts`} attempts={attempts} />}
          <Pager offset={offset} size={ATTEMPTS_PER_PAGE} total={tried} onChange={onPage} />
          <p class="muted small">
            {sentences(
              t`Only a player's first attempt counts.`,
              withheld && t`The replays would spoil the deal, so they open once you have raced.`,
            )}
          </p>
        </section>
      )}
    </>
  );
}

function List({ label, attempts }: { label: string; attempts: readonly Attempt[] }) {
  return (
    <ul class="attempts plain-list figures" aria-label={label}>
      {toldApart(attempts).map(
        ({ player, name, emoji, tag, cards, time_ms, outcome, record, program }) => (
          <li key={player}>
            <span class="attempt-who">
              <PlayerName
                player={player}
                name={name}
                emoji={emoji}
                tag={tag}
                kind="person"
                program={program}
                you={player === visitor.value?.id}
              />
            </span>
            <span class="attempt-score">
              <span class={outcomes()[outcome].look}>{outcomes()[outcome].text}</span>
              <span class="muted small">{scoreText({ cards, time_ms })}</span>
            </span>
            {record && (
              <a class="button small" href={replayPath(record)}>
                {t`Replay`}
              </a>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
