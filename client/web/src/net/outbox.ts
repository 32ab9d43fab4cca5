// Sends the player's moves, and keeps them until the server has.
import { computed, signal } from "@preact/signals";
import { Game } from "../engine/game";
import type { Move } from "../engine/moves";
import type { Ack, Refused, RoomMessage } from "../wire";
import { HOLD_MS, isUrgent } from "./pace";
import {
  acknowledge,
  type Intentions,
  intentionsOf,
  isSettled,
  nextFrame,
  type Run,
  reconcile,
  rewind,
} from "./run";

const BETWEEN_FRAMES_MS = 40;
const TOO_FAST_PAUSE_MS = 1000;

export class Outbox {
  private readonly run = signal<Run | null>(null);
  private pause = 0;
  private hold = 0;

  /** The player's game with every move predicted, or null if they were not dealt in. */
  readonly game = computed(() => this.run.value?.game ?? null);
  /** The player has asked to finish. The server may not have heard yet. */
  readonly finishing = computed(() => !!this.run.value && this.run.value.finish !== "no");
  /** Every move is stored. */
  readonly settled = computed(() => !this.run.value || isSettled(this.run.value));

  constructor(
    private readonly send: (frame: object) => boolean,
    private readonly isWatched: () => boolean,
    private readonly onTooLate: (moves: number) => void,
  ) {}

  play(moves: readonly Move[]): void {
    const run = this.run.peek();
    if (run?.finish !== "no") return;
    const { game } = run.game.replay(moves);
    this.hold ||= window.setTimeout(this.release, HOLD_MS);
    document.addEventListener("visibilitychange", this.release); // A hidden page may never wake.
    window.addEventListener("blur", this.release); // Another window may be about to take the seat.
    this.update({ ...run, game });
    if (isUrgent(run.game, game) || this.isWatched()) this.release();
  }

  finish(): void {
    const run = this.run.peek();
    if (run?.finish === "no") this.update({ ...run, finish: "wanted" });
    this.release();
  }

  /** Send the moves that were waiting for company. */
  readonly release = (): void => {
    clearTimeout(this.hold);
    document.removeEventListener("visibilitychange", this.release);
    window.removeEventListener("blur", this.release);
    this.hold = 0;
    this.flush();
  };

  onRoom({ deal, round, opening, moves, uncovered, standings, you }: RoomMessage): void {
    if (!deal || !opening || !moves) {
      this.run.value = null;
      return;
    }
    const deckHash = deal.deck_hash;
    const stored = Game.deal(opening, deal.rules, uncovered ?? []).replay(moves).game;
    const run = this.run.peek();
    const ours = run?.deckHash === deckHash ? intentionsOf(run) : recall(deckHash);
    const open = standings.some(({ player, state }) => player === you && state === "racing");
    const late = ours?.moves.slice(moves.length) ?? [];
    if (!open && stored.replay(late).game.best > stored.best) this.onTooLate(late.length);
    this.update(reconcile({ deckHash, round }, stored, open ? ours : null));
  }

  onAck({ round, seq, uncovered }: Ack): void {
    const run = this.run.peek();
    if (run?.round === round) this.update(acknowledge(run, seq, uncovered));
  }

  onRefused({ code, round, moves, uncovered }: Refused): void {
    const run = this.run.peek();
    if (!run) return;
    if (code === "too_fast") {
      this.wait(TOO_FAST_PAUSE_MS);
      this.update(rewind(run));
    } else if (moves && round === run.round) {
      const stored = Game.deal(run.game.opening, run.game.rules, uncovered ?? []).replay(
        moves,
      ).game;
      // A gap can be filled by sending again. A move that was itself refused would be refused again.
      const ours = { ...intentionsOf(run), ...(code !== "out_of_step" && { moves }) };
      this.update(reconcile(run, stored, ours));
    }
  }

  private update(run: Run): void {
    this.run.value = run;
    keep(run);
    this.flush();
  }

  private flush(): void {
    const run = this.run.peek();
    const next = run && !this.pause && !this.hold && nextFrame(run);
    if (!next || !this.send(next[0])) return;
    this.run.value = next[1];
    this.wait(BETWEEN_FRAMES_MS);
  }

  private wait(ms: number): void {
    clearTimeout(this.pause);
    this.pause = window.setTimeout(() => {
      this.pause = 0;
      this.flush();
    }, ms);
  }
}

const keyOf = (deckHash: string): string => `canfield.run.${deckHash}`;

function keep(run: Run): void {
  try {
    if (isSettled(run) && run.finish === "no") sessionStorage.removeItem(keyOf(run.deckHash));
    else sessionStorage.setItem(keyOf(run.deckHash), JSON.stringify(intentionsOf(run)));
  } catch {
    // With storage blocked, moves still outlast a dropped connection, though not a reload.
  }
}

function recall(deckHash: string): Intentions | null {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(deckHash)) ?? "null");
  } catch {
    return null;
  }
}
