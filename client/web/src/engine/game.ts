import type { Board, Rules } from "../wire";
import { foundationCards, layOut, play, RESERVE_SIZE } from "./board";
import { type Card, DECK_SIZE } from "./cards";
import { IllegalMove, type Move, START_OVER, UNDO } from "./moves";

const RACE_RULES: Rules = { undo: "limited", restart: false, variant: "standard" };

/** A board and the boards that undo leads to. It is a linked list, so games share their history. */
interface Position {
  board: Board;
  earlier: Position | null;
}

/** The moves so far. Adding one copies nothing: the list is built only when it is read. */
class Trail {
  private constructor(
    readonly length: number,
    private held: readonly Move[] | { earlier: Trail; last: Move },
  ) {}

  static readonly EMPTY = new Trail(0, []);

  with(last: Move): Trail {
    return new Trail(this.length + 1, { earlier: this, last });
  }

  get moves(): readonly Move[] {
    const latest: Move[] = [];
    let { held } = this;
    for (; "last" in held; held = held.earlier.held) latest.push(held.last);
    this.held = latest.length ? held.concat(latest.reverse()) : held;
    return this.held;
  }
}

/** A deal in play, as far as one viewer knows it. Every change gives a new game. */
export class Game {
  /** Its `reserve_top` is null from the moment a reserve card is taken until the next is known. */
  readonly board: Board;
  /** The most foundation cards reached. Neither undo nor a restart lowers it. */
  readonly best: number;

  private constructor(
    readonly opening: Board,
    readonly rules: Rules,
    /** The reserve cards known so far, top first. */
    readonly uncovered: readonly Card[],
    private readonly trail: Trail,
    private readonly position: Position,
    bestBefore: number,
  ) {
    const top = uncovered[opening.reserve_count - position.board.reserve_count];
    this.board = { ...position.board, reserve_top: top ?? null };
    this.best = Math.max(bestBefore, this.cards);
  }

  static deal(opening: Board, rules = RACE_RULES, uncovered: readonly Card[] = []): Game {
    const known = uncovered.length || !opening.reserve_top ? uncovered : [opening.reserve_top];
    return new Game(opening, rules, known, Trail.EMPTY, { board: opening, earlier: null }, 0);
  }

  /** For replays and lessons, which know every card. */
  static fromDeck(deck: readonly Card[], rules = RACE_RULES): Game {
    return Game.deal(layOut(deck, rules.variant), rules, deck.slice(0, RESERVE_SIZE).reverse());
  }

  get moves(): readonly Move[] {
    return this.trail.moves;
  }

  /** How many moves have been made. */
  get seq(): number {
    return this.trail.length;
  }

  get cards(): number {
    return foundationCards(this.board);
  }

  get won(): boolean {
    return this.cards === DECK_SIZE;
  }

  get canUndo(): boolean {
    return !this.won && this.position.earlier !== null;
  }

  /** The game after one more move, or why there is none. */
  play(move: Move): Game | IllegalMove {
    const position = this.step(move);
    if (position instanceof IllegalMove) return position;
    const trail = this.trail.with(move);
    return new Game(this.opening, this.rules, this.uncovered, trail, position, this.best);
  }

  /** Play up to the first illegal move. The moves before it stand. */
  replay(moves: Iterable<Move>): { game: Game; illegal: IllegalMove | null } {
    let game: Game = this;
    for (const move of moves) {
      const next = game.play(move);
      if (next instanceof IllegalMove) return { game, illegal: next };
      game = next;
    }
    return { game, illegal: null };
  }

  /** Learn a run's `uncovered` cards. Cards once known stay known. */
  knowing(uncovered: readonly Card[]): Game {
    if (uncovered.length <= this.uncovered.length) return this;
    return new Game(this.opening, this.rules, uncovered, this.trail, this.position, this.best);
  }

  private step(move: Move): Position | IllegalMove {
    if (this.won) return new IllegalMove("game_won");
    if (move === UNDO) {
      if (this.position.earlier) return this.position.earlier;
      const tookReserve = this.board.reserve_count < RESERVE_SIZE;
      return new IllegalMove(tookReserve ? "no_undo.reserve" : "no_undo.start");
    }
    if (move === START_OVER) {
      if (this.rules.restart) return { board: this.opening, earlier: null };
      return new IllegalMove("no_restart");
    }
    const board = play(this.board, move);
    if (board instanceof IllegalMove) return board;
    const final = board.reserve_count < this.board.reserve_count && this.rules.undo === "limited";
    return { board, earlier: final ? null : this.position };
  }
}
