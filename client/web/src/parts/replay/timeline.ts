import { Game } from "../../engine/game";
import { ranked } from "../../engine/ranking";
import { type Tagged, toldApart } from "../../language/names";
import type { Board, Record as OpenRecord, SealedRecord, Standing } from "../../wire";
import { Line } from "./line";

const TIME_STEP_MS = 100;

/** A daily's record is sealed until its day is over. It then holds only the cards that were seen. */
export type RoundRecord = OpenRecord | (SealedRecord & { opening: Board });

type Racer = Omit<Standing, "rank" | "cards" | "time_ms" | "reserve_count" | "state">;

export interface Run extends Tagged<Racer> {
  /** Its index in the final standings. */
  order: number;
  line: Line;
  /** How many of its moves were made for it. */
  inherited: number;
}

/** A closed round, at any moment from the deal to its last move. */
export class Timeline {
  readonly opening: Game;
  /** Best first. */
  readonly runs: Run[];
  /** Bots and ghosts play on to the time limit, so there can be moves after this. */
  readonly closedMs: number;

  constructor(readonly record: RoundRecord) {
    this.opening = record.deck
      ? Game.fromDeck(record.deck, record.rules)
      : Game.deal(record.opening, record.rules, record.uncovered);
    this.runs = toldApart(record.runs)
      .map(({ player, name, tag, kind, strength, program, inherited, moves, times_ms }, seat) => {
        const order = record.standings.findIndex((place) => place.player === player);
        // Older records have no marks, so their runs are numbered in the order of the seats.
        const mark = record.standings[order]?.mark || seat + 1;
        const { started = true, for_fun = false, emoji } = record.standings[order] ?? {};
        const { handicap = 0, head_start = 0, start_cards = 1 } = record.standings[order] ?? {};
        const line = new Line(this.opening, moves, times_ms, head_start && inherited);
        const who = {
          player,
          name,
          ...(tag && { tag }),
          ...(emoji && { emoji }),
          kind,
          strength,
          program,
        };
        const start = { handicap, head_start, start_cards, inherited };
        return { ...who, ...start, mark, started, for_fun, order, line };
      })
      .sort((a, b) => a.order - b.order);
    this.closedMs = record.closed_at - record.started_at;
  }

  run(player: string | null | undefined): Run | undefined {
    return this.runs.find((run) => run.player === player);
  }

  /** The standings once each run has made as many moves as `seqOf` gives, by the server's rule. */
  standings(seqOf: (run: Run) => number): Standing[] {
    return ranked(this.runs.map((run) => this.placeAfter(run, seqOf(run))));
  }

  private placeAfter(
    { line, order: _, inherited: __, ...racer }: Run,
    seq: number,
  ): Omit<Standing, "rank"> {
    const [game, score] = [line.gameAfter(seq), line.scoreAfter(seq)];
    return {
      ...racer,
      cards: racer.started ? score.cards : 1,
      time_ms: score.ms - (score.ms % TIME_STEP_MS),
      reserve_count: game.board.reserve_count,
      state: game.won ? "won" : seq === line.moves.length ? "finished" : "racing",
    };
  }
}
