// Personal bests and winning streaks.
import { plural, t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { playSound } from "../browser/sound";
import { request } from "../net/api";
import type { Seated } from "../net/seated";
import { player } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { TooQuick } from "../parts/standings/TooQuick";
import { starters } from "../parts/standings/verdict";
import { Icon } from "../widgets/Icon";
import type { Result } from "../wire";
import { bestFor, newBest } from "./bests";

/** The player's bests from before this run. Once the round closes, the server's include it. */
const earlier = signal<{ run: string; bests: readonly Result[] } | null>(null);

const runOf = ({ room }: Seated): string => `${room.you} ${room.deal?.deck_hash}`;
const ownProfile = () => request("GET", "/api/players/me/profile");

/** Fetches the player's bests while their run is not yet among them. */
export async function rememberBests(seated: Seated): Promise<void> {
  earlier.value = { run: runOf(seated), bests: (await ownProfile()).bests };
}

export function bestToBeat(seated: Seated): Result | undefined {
  const own = seated.connection.standing.value;
  if (own?.for_fun || own?.head_start) return undefined;
  const { deal } = seated.room;
  const known = earlier.value;
  const moves = seated.connection.own.game.peek()?.moves ?? [];
  return deal && known?.run === runOf(seated) ? bestFor(deal, known.bests, moves) : undefined;
}

/** What the player's run in a round that has closed adds to their record. */
export function Feats(seated: Seated) {
  const { connection, room } = seated;
  const own = connection.standing.value;
  const tooQuick = !!own?.program && !player.value?.bot;
  const best = own && !tooQuick && newBest(own, bestToBeat(seated));
  const won = !!own && !!room.winners?.includes(own.player);
  const beatRivals = won && starters(connection.standings.value).length > 1;
  const { answer: streak = 0 } = useAnswer(
    async () => (beatRivals ? (await ownProfile()).win_streak : 0),
    [beatRivals],
  );
  const champion = !!own && !!connection.match.value?.champions.includes(own.player);
  // A player who got all 52 cards up has already heard a fanfare.
  useEffect(() => {
    if ((won || best || champion) && own?.state !== "won") playSound("feat");
  }, []);
  if (tooQuick) return <TooQuick />;
  return (
    <p class="feats" role="status">
      {best && (
        <span>
          <Icon name="bolt" /> {best}
        </span>
      )}
      {streak > 1 && (
        <span>
          <Icon name="flame" />{" "}
          {t`You have won ${plural(streak, { one: "# round", other: "# rounds" })} in a row.`}
        </span>
      )}
    </p>
  );
}
