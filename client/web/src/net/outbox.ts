// Sends each of the player's moves when it is made, and keeps it until the server has stored it.
import { plural, t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import type { ExpiringValue } from "../browser/storage";
import { Game } from "../engine/game";
import type { Move } from "../engine/moves";
import type { Ack, Refused, RoomMessage } from "../wire";
import {
  acknowledge,
  type Intentions,
  intentionsOf,
  isSettled,
  movesLost,
  nextFrame,
  type OwnRun,
  reconcile,
  rewind,
} from "./run";

/** Moves made faster than this share a frame, which keeps within the server's limit on frames. */
const BETWEEN_FRAMES_MS = 40;
const TOO_FAST_PAUSE_MS = 1000;

interface Room {
  /** Sends a frame, and returns false if there is no connection. */
  transmit(frame: object): boolean;
  /** Tells the player of moves that did not count. */
  tell(text: string): void;
}

export class Outbox {
  private readonly run = signal<OwnRun | null>(null);
  private pause = 0;

  /** The player's game with every move predicted, or null if they were not dealt in. */
  readonly game = computed(() => this.run.value?.game ?? null);
  /** The player has asked to finish. The server may not have heard yet. */
  readonly finishing = computed(() => !!this.run.value && this.run.value.finish !== "no");
  /** How many moves the server has yet to acknowledge. */
  readonly unsent = computed(() => (this.game.value?.seq ?? 0) - (this.run.value?.acked ?? 0));
  readonly settled = computed(() => !this.unsent.value);

  constructor(
    private readonly kept: ExpiringValue<Intentions>,
    private readonly room: Room,
  ) {}

  play(moves: readonly Move[]): void {
    const run = this.run.peek();
    if (run?.finish !== "no") return;
    this.update({ ...run, game: run.game.replay(moves).game });
  }

  finish(): void {
    const run = this.run.peek();
    if (run?.finish === "no") this.update({ ...run, finish: "wanted" });
  }

  onRoom({ deal, round, opening, moves, uncovered, standings, you }: RoomMessage): void {
    const ours = this.intentions();
    if (ours && ours.deckHash !== deal?.deck_hash) this.abandon(ours);
    if (!deal || !opening || !moves) {
      this.run.value = null;
      return;
    }
    const deckHash = deal.deck_hash;
    const stored = Game.deal(opening, deal.rules, uncovered ?? []).replay(moves).game;
    const open = standings.some(({ player, state }) => player === you && state === "racing");
    const current = ours?.deckHash === deckHash ? ours : null;
    const run = reconcile({ deckHash, round }, stored, open ? current : null);
    if (current) this.reportLoss(current, run, open);
    this.update(run);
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
      // After a lost frame, the missing moves are sent again. After an illegal move, they are dropped.
      const ours = { ...intentionsOf(run), ...(code !== "out_of_step" && { moves }) };
      this.update(reconcile(run, stored, ours));
    }
  }

  /** Prefers the saved moves if they go further: another tab may have played on and been closed. */
  private intentions(): Intentions | null {
    const [run, kept] = [this.run.peek(), this.kept.read()];
    if (!run) return kept;
    const keptIsAhead = kept && (kept.round - run.round || kept.moves.length - run.game.seq) > 0;
    return keptIsAhead ? kept : intentionsOf(run);
  }

  private abandon({ round, moves, acked }: Intentions): void {
    this.kept.write(null);
    if (moves.length === acked) return;
    const unsent = moves.length - acked;
    this.room.tell(
      t`Round ${round} closed before the server had confirmed your last ${plural(unsent, { one: "# move", other: "# moves" })}.`,
    );
  }

  private reportLoss(ours: Intentions, run: OwnRun, open: boolean): void {
    const lost = movesLost(ours, run);
    if (!lost) return;

    const { opening, rules, uncovered, best } = run.game;
    if (open)
      this.room.tell(
        t`Your run went on elsewhere, without the last ${plural(lost, { one: "# move", other: "# moves" })} made here.`,
      );
    // Once the run has ended, lost moves are reported only if they would have raised the score.
    else if (Game.deal(opening, rules, uncovered).replay(ours.moves).game.best > best)
      this.room.tell(
        t`Your run ended before your last ${plural(lost, { one: "# move", other: "# moves" })} reached the server.`,
      );
  }

  private update(run: OwnRun): void {
    this.run.value = run;
    this.kept.write(isSettled(run) && run.finish === "no" ? null : intentionsOf(run));
    this.flush();
  }

  private flush(): void {
    const run = this.run.peek();
    const next = run && !this.pause && nextFrame(run);
    if (!next || !this.room.transmit(next[0])) return;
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
