import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { media } from "../../browser/media";
import type { RoomConnection } from "../../net/room";
import { Boards, type ShownRun } from "./Boards";
import { Calls, type DatedCall, useCalls } from "./Calls";
import { Featured } from "./Featured";
import { Gathering } from "./Gathering";
import { Pack } from "./Pack";
import { Picker } from "./Picker";
import { Track } from "./Track";

const isSmall = media("(max-width: 559px), (max-height: 499px)");
const MOST_FEATURED = 4;

/** With more boards than this, only the few that matter are shown. */
const mostBoards = (): number => (isSmall.value ? 4 : 6);

function noteOn(visible: boolean, fair: boolean): string {
  if (!visible) return t`The cards are secret for now.`;
  return fair
    ? t`A board waits when it would give away a reserve card to a racer.`
    : t`Every board is live.`;
}

/** A round as others play it: the boards, or the track while they are secret. Fills its parent. */
export function Spectate({ connection }: { connection: RoomConnection }) {
  const [wanted, setWanted] = useState("all");
  const calls = useCalls(connection);
  const runs = visibleRuns(connection);
  const standings = connection.standings.value;
  const { you, winners, phase, round, deal } = connection.room.value ?? {};
  const racing = phase === "racing";
  const big = runs.length > mostBoards();
  const views = {
    all: big ? t`Top boards` : t`All boards`,
    action: t`Follow the action`,
    track: t({ message: "Track", context: "race track" }),
  };
  const enlarged = runs.find(({ standing }) => standing.player === wanted);
  const several = runs.length > 1;
  const view = several && (enlarged || wanted in views) ? wanted : "all";
  const onTrack = !runs.length || view === "track";
  const featured = view === "action" || (view === "all" && big);
  const shared = {
    you,
    winners,
    onEnlarge: several && view === "all" ? setWanted : undefined,
  };
  const fair = deal?.watch === "fair" || connection.hold.value.boards.length > 0;
  const note = noteOn(runs.length > 0, fair);
  return (
    <div class="stage">
      {several && (
        <Picker
          views={views}
          players={runs.map((run) => run.standing)}
          picked={view}
          onPick={setWanted}
        />
      )}
      {onTrack ? (
        <WithoutBoards connection={connection} calls={calls} />
      ) : featured ? (
        <Featured key={round} runs={runs} most={view === "all" ? MOST_FEATURED : 1} {...shared} />
      ) : (
        <Boards runs={enlarged ? [enlarged] : runs} {...shared} />
      )}
      {racing && (onTrack ? standings.length > mostBoards() : big || view !== "all") && (
        <Pack standings={standings} you={you} />
      )}
      {racing && standings.length > 1 && <Calls calls={calls} note={note} />}
    </div>
  );
}

/** Before the deal, who is seated. After it, the track. */
export function WithoutBoards(props: { connection: RoomConnection; calls?: readonly DatedCall[] }) {
  const { connection, calls } = props;
  const { phase = "lobby", round, you, winners } = connection.room.value ?? {};
  if (phase === "lobby" || phase === "countdown") return <Gathering connection={connection} />;
  const standings = connection.standings.value;
  return <Track key={round} standings={standings} you={you} winners={winners} calls={calls} />;
}

/**
 * The boards, in the order of the seats, so that none moves when the ranks change. A run that
 * didn't start has nothing to show.
 */
export function visibleRuns({ games, standings, hold }: RoomConnection): ShownRun[] {
  const places = new Map(standings.value.map((place) => [place.player, place]));
  const { boards, waiting_for } = hold.value;
  const slowest = waiting_for.flatMap((player) => places.get(player) ?? []);
  return [...games.value].flatMap(([player, game]) => {
    const standing = places.get(player);
    const waitingFor = boards.includes(player) ? slowest : undefined;
    return standing?.started ? [{ standing, game, live: true, waitingFor }] : [];
  });
}
