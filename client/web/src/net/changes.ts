// Turns the server's short messages back into whole ones. No I/O here.
import { DECK_SIZE } from "../engine/cards";
import { ranked } from "../engine/ranking";
import type {
  ChangesMessage,
  Hold,
  Lobby,
  PlayedMessage,
  ProgressMessage,
  RunUpdate,
  Seat,
  Standing,
} from "../wire";

export type NewMoves = Omit<RunUpdate, "board">;

const stateOf = (open: number, cards: number): Standing["state"] =>
  open ? "racing" : cards === DECK_SIZE ? "won" : "finished";

export function withProgress(
  standings: readonly Standing[],
  { runs }: ProgressMessage,
): Standing[] {
  const changed = new Map(
    runs.map(([mark, cards, time_ms, reserve_count, open]) => [
      mark,
      { cards, time_ms, reserve_count, state: stateOf(open, cards) },
    ]),
  );
  return ranked(standings.map((standing) => ({ ...standing, ...changed.get(standing.mark) })));
}

export function withChanges(lobby: Lobby, changes: ChangesMessage): Lobby {
  const seats = new Map(lobby.seats.map((seat) => [seat.player, seat]));
  // A new seat comes whole, and any other with only the fields that changed.
  for (const change of changes.seats as unknown as Seat[])
    seats.set(change.player, { ...seats.get(change.player), ...change });
  const order = changes.order ?? [...seats.keys()];
  return { ...lobby, ...changes.lobby, seats: order.flatMap((player) => seats.get(player) ?? []) };
}

export function readPlayed(
  standings: readonly Standing[],
  { runs, hold }: PlayedMessage,
): { moved: NewMoves[]; hold: Hold | null } {
  const players = new Map(standings.map(({ mark, player }) => [mark, player]));
  const who = (mark: number) => players.get(mark) ?? "";
  return {
    moved: runs.map(([mark, seq, moves, uncovered]) => ({
      player: who(mark),
      seq,
      moves,
      uncovered,
    })),
    hold: hold && { boards: hold[0].map(who), waiting_for: hold[1].map(who) },
  };
}
