// One racer replaying a recorded game, and timing what comes back.
import { Game } from "../../client/web/src/engine/game";
import { HOLD_MS, isUrgent, QUIET_MS } from "../../client/web/src/net/pace";
import type { Listener, Seat } from "./targets";

export interface Recording {
  moves: string[];
  times_ms: number[];
}

export interface Frame {
  at: number;
  end: number;
  /** The score that it brings, if that is a new best. */
  cards: number | null;
}

export const timings = { ack: [] as number[], standings: [] as number[] };

/** The frames for moves `from` to `to`: one each, or held as the web client holds them. */
export function framesOf(
  deck: string[],
  { moves, times_ms }: Recording,
  [from, to]: [number, number],
  hold: boolean,
): Frame[] {
  const frames: Frame[] = [];
  let game = Game.fromDeck(deck);
  let held: Frame | null = null;
  for (let index = 0; index < to; index++) {
    const before = game;
    game = game.replay([moves[index]]).game;
    const at = times_ms[index];
    if (!held || held.at <= at) {
      held = { at: at + HOLD_MS, end: 0, cards: null };
      frames.push(held);
    }
    held.end = index + 1;
    if (!hold || isUrgent(before, game))
      Object.assign(held, { at, cards: game.best > before.best ? game.best : null });
  }
  return frames.filter(({ end }) => end > from);
}

export class Racer implements Listener {
  seat!: Seat;
  rivals: Racer[] = [];
  sent = 0;
  private heardAt = 0;
  private unacked: { end: number; due: number }[] = [];
  private unseen = new Map<string, { cards: number; due: number }[]>();

  constructor(
    readonly deck: string[],
    readonly recording: Recording,
  ) {}

  get waiting(): number {
    return [...this.unseen.values()].reduce((n, list) => n + list.length, this.unacked.length);
  }

  /** Timed from when it was due, so that a late sender can't hide a slow server. */
  send(end: number, cards: number | null, due: number): void {
    this.unacked.push({ end, due });
    if (cards)
      for (const { unseen } of this.rivals)
        unseen.set(this.seat.player, [...(unseen.get(this.seat.player) ?? []), { cards, due }]);
    this.seat.send(this.sent, this.recording.moves.slice(this.sent, end));
    this.sent = end;
  }

  heard(): void {
    this.heardAt = performance.now();
  }

  /** As the web client does. Returns whether it sent one. */
  pingIfQuiet(): boolean {
    if (!this.seat.ping || performance.now() - this.heardAt < QUIET_MS.seat) return false;
    this.heard();
    this.seat.ping();
    return true;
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
