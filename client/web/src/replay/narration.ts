// Moves, moments and reviews in words.
import { cardsIn } from "../engine/board";
import { type Card, rankOf, suitOf } from "../engine/cards";
import { DRAW, FOUNDATION, parseTransfer, UNDO } from "../engine/moves";
import { count } from "../ui/format";
import type { Reason, Review } from "../wire";
import type { Line } from "./line";

// The variation selector stops phones from drawing the suit as an emoji.
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

const cardSign = (card: Card) => rankOf(card).replace("T", "10") + SIGNS[suitOf(card)];

const PAST = {
  stop: "stopped",
  draw: "drew",
  turn: "turned",
  undo: "undid",
  start: "started",
  send: "sent",
  move: "moved",
};

function phrase(line: Line, seq: number): [verb: keyof typeof PAST, rest: string] {
  const move = line.moves[seq];
  if (move === undefined) return ["stop", "playing"];
  const { board } = line.gameAfter(seq);
  if (move === DRAW)
    return board.stock.length ? ["draw", "from the stock"] : ["turn", "the waste over"];
  const transfer = parseTransfer(move);
  if (!transfer) return move === UNDO ? ["undo", "a move"] : ["start", "over"];
  const card = cardSign(cardsIn(board, transfer.source).at(-transfer.count) as Card);
  if (transfer.target === FOUNDATION) return ["send", `${card} to its foundation`];
  const parent = cardsIn(board, transfer.target).at(-1);
  return ["move", `${card} ${parent ? `onto ${cardSign(parent)}` : "into a gap"}`];
}

/** What to do after that many moves of the line: "move 7♥ onto 8♠". */
export const nextStep = (line: Line, seq: number): string => phrase(line, seq).join(" ");

/** The same move in the past tense, to follow a name: "moved 7♥ onto 8♠". */
export function nextDeed(line: Line, seq: number): string {
  const [verb, rest] = phrase(line, seq);
  return `${PAST[verb]} ${rest}`;
}

export const DEAL_VERDICTS: Record<Review["deal"], string> = {
  winnable: "The deal could be won",
  unwinnable: "The deal could not be won",
  unknown: "Not known whether the deal could be won",
};

export interface Finding {
  headline: string;
  details: string[];
}

const HINDSIGHT =
  "The solver knows the face-down cards and a player doesn't, so this may have been the " +
  "sensible move.";

export function describeReason({ kind, cards }: Reason): string {
  const [card, other, third] = cards.map(cardSign);
  return {
    passed_over: `The ${card} on the waste had to be played first.`,
    needed: `The ${card} was still needed in a column. The winning line puts the ${other} on it.`,
    place_taken: `That covered the ${other}, which was still needed. The winning line puts the ${third} on it.`,
    covered: `That covered the ${other}, which was still needed. The winning line sends it up while the ${card} would have nowhere to go.`,
    shifted: `Taking the ${card} shifted the stock's threes, so the ${other} no longer comes up when the winning line needs it.`,
  }[kind];
}

export function explain(review: Review, name: string, line: Line): Finding {
  const seq = review.last_winnable ?? 0;
  const until = seq ? `after move ${seq} of ${line.moves.length}` : "before the first move";
  const unsure =
    "The solver ran out of time on some later positions, so it may have lasted longer.";
  switch (review.finding) {
    case "won":
      return {
        headline: `${name} won it`,
        details: [
          `The run took ${count(line.moves.length, "move")}. The line on the table takes ${review.line.length}.`,
        ],
      };
    case "stopped_winnable":
      return {
        headline: "The run stopped while it could still be won",
        details: [
          `From where ${name} left it, all 52 cards go home in ${count(review.line.length, "move")}.`,
        ],
      };
    case "never_winnable":
      return {
        headline: "There was no win to find",
        details: ["The solver tried every line with all the cards known, and none reaches 52."],
      };
    case "lost":
      return {
        headline: `A win was still there ${until}`,
        details: review.exact
          ? [`Then ${name} ${nextDeed(line, seq)}, and no line won after that.`, HINDSIGHT]
          : [`Then ${name} ${nextDeed(line, seq)}, and the run ended with no win left.`, unsure],
      };
    case "unknown":
      return review.last_winnable === null
        ? {
            headline: "The solver doesn't know",
            details: ["It ran out of time without finding a win or ruling one out."],
          }
        : {
            headline: `A win was still there ${until}`,
            details: [unsure, "It doesn't know whether the last position could be won."],
          };
  }
}
