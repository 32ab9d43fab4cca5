// Which boards get the screen when there is no room for all. It goes by what the viewer can see
// happening, so a held board, which stands still, gives way to one that moves.

/** Once the choice has changed, it stays for this long. */
const DWELL_MS = 8000;
const HALF_LIFE_MS = 7000;
/** A board takes another's place only if it is this many times as interesting. */
const CLEARLY = 1.5;
/** The share of its rank's interest that a board keeps while it is held. */
const HELD = 0.55;
const HEAT = { card: 3, reserve: 2, move: 0.3 };
/** A board that has ended keeps its interest for this long, so that a win can be seen. */
const AFTERGLOW_MS = 6000;

/** A board as the viewer sees it, with its run's live rank. */
export interface Sight {
  player: string;
  rank: number;
  seq: number;
  cards: number;
  reserve: number;
  held: boolean;
  /** The run has ended, and all its moves have been shown. */
  over: boolean;
}

interface Watched extends Sight {
  /** How much has happened lately. It fades with time. */
  heat: number;
  movedAt: number;
}

export interface Attention {
  at: number;
  boards: readonly Watched[];
  /** Whose boards are shown. Each keeps its place on the screen for as long as it is. */
  shown: readonly string[];
  changedAt: number;
}

export const NO_ATTENTION: Attention = { at: 0, boards: [], shown: [], changedAt: 0 };

/** The next choice of `places` boards. It swaps one board at a time. */
export function attend(
  before: Attention,
  sights: readonly Sight[],
  places: number,
  now: number,
): Attention {
  const earlier = new Map(before.boards.map((board) => [board.player, board]));
  const fade = 0.5 ** (Math.max(0, now - before.at) / HALF_LIFE_MS);
  const interest = (board: Watched) => interestOf(board, places, now);
  const boards = sights
    .map((sight) => watch(earlier.get(sight.player), sight, fade, now))
    .sort((a, b) => interest(b) - interest(a));
  const kept = boards.filter(({ player }) => before.shown.includes(player));
  if (kept.length !== Math.min(places, boards.length)) {
    const shown = boards.slice(0, places).map(({ player }) => player);
    return { at: now, boards, shown, changedAt: now };
  }
  const [dullest, rival] = [kept.at(-1), boards.find((board) => !kept.includes(board))];
  const settled = now - before.changedAt >= DWELL_MS;
  if (!(dullest && rival && settled && interest(rival) > CLEARLY * interest(dullest)))
    return { ...before, at: now, boards };
  const shown = before.shown.map((player) => (player === dullest.player ? rival.player : player));
  return { at: now, boards, shown, changedAt: now };
}

function watch(was: Watched | undefined, sight: Sight, fade: number, now: number): Watched {
  if (!was) return { ...sight, heat: 0, movedAt: -Infinity };
  const gained =
    HEAT.card * (sight.cards - was.cards) +
    HEAT.reserve * (was.reserve - sight.reserve) +
    HEAT.move * (sight.seq - was.seq);
  const movedAt = sight.seq === was.seq ? was.movedAt : now;
  return { ...sight, heat: was.heat * fade + Math.max(0, gained), movedAt };
}

/** One board alone is chosen mostly for its play. Among several, the leader always has a place. */
function interestOf(
  { rank, heat, held, over, movedAt }: Watched,
  places: number,
  now: number,
): number {
  if (places > 1 && rank === 1) return 1000 + heat;
  if (over && now - movedAt > AFTERGLOW_MS) return 0.01 / rank;
  return heat + ((places > 1 ? 24 : 3) / rank) * (held ? HELD : 1);
}
