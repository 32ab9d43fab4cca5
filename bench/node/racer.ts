// One racer replaying a recorded game, and timing what comes back.
import { Game } from "../../client/web/src/engine/game";
import type { Listener, Seat } from "./targets";

export interface Recording {
  moves: string[];
  times_ms: number[];
}

export const timings = { ack: [] as number[], standings: [] as number[] };

/** For each move, the score that it brings if that is a new best, and otherwise null. */
export function newBests(deck: string[], { moves }: Recording): (number | null)[] {
  let game = Game.fromDeck(deck);
  return moves.map((move) => {
    const { best } = game;
    game = game.replay([move]).game;
    return game.best > best ? game.best : null;
  });
}

export class Racer implements Listener {
  seat!: Seat;
  rivals: Racer[] = [];
  sent = 0;
  private unacked: { end: number; due: number }[] = [];
  private unseen = new Map<string, { cards: number; due: number }[]>();

  constructor(
    readonly deck: string[],
    readonly recording: Recording,
  ) {}

  get waiting(): number {
    return [...this.unseen.values()].reduce((n, list) => n + list.length, this.unacked.length);
  }

  /** Sends the moves up to `end`. Timing starts at `due`, so a late sender can't hide a delay. */
  send(end: number, cards: number | null, due: number): void {
    this.unacked.push({ end, due });
    if (cards)
      for (const { unseen } of this.rivals)
        unseen.set(this.seat.player, [...(unseen.get(this.seat.player) ?? []), { cards, due }]);
    this.seat.send(this.sent, this.recording.moves.slice(this.sent, end));
    this.sent = end;
  }

  acked(seq: number): void {
    while (this.unacked[0]?.end <= seq)
      timings.ack.push(performance.now() - this.unacked.shift().due);
  }

  saw(player: string, cards: number): void {
    const scores = this.unseen.get(player) ?? [];
    while (scores[0]?.cards <= cards)
      timings.standings.push(performance.now() - scores.shift().due);
  }
}
