import { player as visitor } from "../net/session";
import { replayPath } from "../replay/paths";
import { scoreText } from "../ui/format";
import { toldApart } from "../ui/namesakes";
import { PlayerName } from "../ui/Standings";
import type { Challenge } from "../wire";

const OUTCOMES = {
  won: { text: "Beat it", look: "tag good" },
  tied: { text: "Tied", look: "tag brass" },
  lost: { text: "Fell short", look: "tag" },
};

export function Attempts({ offer: { attempts } }: { offer: Challenge }) {
  const won = attempts.filter((attempt) => attempt.outcome === "won").length;
  const withheld = attempts.some((attempt) => !attempt.record);
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Attempts</h2>
        {attempts.length > 0 && (
          <span class="muted small">
            {won} of {attempts.length} beat it
          </span>
        )}
      </div>
      {attempts.length > 0 && (
        <ul class="attempts plain-list figures" aria-label="Attempts">
          {toldApart(attempts).map(({ player, name, tag, cards, time_ms, outcome, record }) => (
            <li key={player}>
              <span class="attempt-who">
                <PlayerName
                  name={name}
                  tag={tag}
                  kind="person"
                  you={player === visitor.value?.id}
                />
                <span class={OUTCOMES[outcome].look}>{OUTCOMES[outcome].text}</span>
              </span>
              <span class="muted small">{scoreText({ cards, time_ms })}</span>
              {record && (
                <a class="button small" href={replayPath(record)}>
                  Replay
                </a>
              )}
            </li>
          ))}
        </ul>
      )}
      <p class="muted small">
        {attempts.length ? "Only a player's first attempt counts." : "Nobody has tried yet."}
        {withheld && " The replays would spoil the deal, so they open once you have raced."}
      </p>
    </section>
  );
}
