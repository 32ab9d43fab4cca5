// Moves, moments and reviews in words.
import { plural, t } from "@lingui/core/macro";
import { cardsIn } from "../../engine/board";
import { type Card, rankOf, suitOf } from "../../engine/cards";
import { DRAW, FOUNDATION, type Move, parseTransfer, UNDO } from "../../engine/moves";
import type { Reason, Review } from "../../wire";
import type { Line } from "./line";

// The variation selector stops phones from drawing the suit as an emoji.
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

const cardSign = (card: Card) => rankOf(card).replace("T", "10") + SIGNS[suitOf(card)];

interface Action {
  kind: "stop" | "draw" | "turn" | "undo" | "restart" | "send" | "build" | "fill";
  card?: string;
  parent?: string;
}

function nextAction(line: Line, seq: number, move = line.moves[seq]): Action {
  if (move === undefined) return { kind: "stop" };
  const { board } = line.gameAfter(seq);
  if (move === DRAW) return { kind: board.stock.length ? "draw" : "turn" };
  const transfer = parseTransfer(move);
  if (!transfer) return { kind: move === UNDO ? "undo" : "restart" };
  const card = cardSign(cardsIn(board, transfer.source).at(-transfer.count) as Card);
  if (transfer.target === FOUNDATION) return { kind: "send", card };
  const parent = cardsIn(board, transfer.target).at(-1);
  return parent ? { kind: "build", card, parent: cardSign(parent) } : { kind: "fill", card };
}

/** What to do after that many moves of a winning line. */
export function nextStep(line: Line, seq: number): string {
  const { kind, card = "", parent = "" } = nextAction(line, seq);
  return {
    stop: t`To win: stop playing`,
    draw: t`To win: draw from the stock`,
    turn: t`To win: turn the waste over`,
    undo: t`To win: undo a move`,
    restart: t`To win: start over`,
    send: t`To win: send ${card} to its foundation`,
    build: t`To win: move ${card} onto ${parent}`,
    fill: t`To win: move ${card} into a gap`,
  }[kind];
}

/** What a player did after that many moves, as a clause: "Ann moved 7♥ onto 8♠". */
export function nextDeed(name: string, line: Line, seq: number): string {
  const { kind, card = "", parent = "" } = nextAction(line, seq);
  return {
    stop: t`${name} stopped playing`,
    draw: t`${name} drew from the stock`,
    turn: t`${name} turned the waste over`,
    undo: t`${name} undid a move`,
    restart: t`${name} started over`,
    send: t`${name} sent ${card} to its foundation`,
    build: t`${name} moved ${card} onto ${parent}`,
    fill: t`${name} moved ${card} into a gap`,
  }[kind];
}

/** A move that could have been made after that many moves. */
export function possiblePlay(line: Line, seq: number, move: Move): string {
  const { kind, card = "", parent = "" } = nextAction(line, seq, move);
  if (kind === "send") return t`${card} could go to its foundation`;
  return kind === "build" ? t`${card} could go onto ${parent}` : t`${card} could go into a gap`;
}

export interface Finding {
  headline: string;
  details: string[];
}

export function describeReason({ kind, cards }: Reason): string {
  const [card = "", other = "", third = ""] = cards.map(cardSign);
  return {
    passed_over: t`The ${card} on the waste had to be played first.`,
    needed: t`The ${card} was still needed in a column. The winning line puts the ${other} on it.`,
    place_taken: t`That covered the ${other}, which was still needed. The winning line puts the ${third} on it.`,
    covered: t`That covered the ${other}, which was still needed. The winning line sends it up while the ${card} would have nowhere to go.`,
    shifted: t`Taking the ${card} shifted the stock's threes, so the ${other} no longer comes up when the winning line needs it.`,
  }[kind];
}

/** The review of a deal that is still secret has no winning line, so nothing is said of one. */
export function explain(review: Review, name: string, line: Line): Finding {
  const seq = review.last_winnable ?? 0;
  const [moves, winningMoves] = [line.moves.length, review.line.length];
  const lastChance = seq
    ? t`A win was still there after move ${seq} of ${moves}`
    : t`A win was still there before the first move`;
  const unsure = t`The solver ran out of time on some later positions, so it may have lasted longer.`;
  switch (review.finding) {
    case "won":
      return {
        headline: t`${name} won it`,
        details: !winningMoves
          ? []
          : [
              t`The run took ${plural(moves, { one: "# move", other: "# moves" })}. The line on the table takes ${winningMoves}.`,
            ],
      };
    case "stopped_winnable":
      return {
        headline: t`The run stopped while it could still be won`,
        details: !winningMoves
          ? []
          : [
              t`From where ${name} left it, all 52 cards go home in ${plural(winningMoves, { one: "# move", other: "# moves" })}.`,
            ],
      };
    case "never_winnable":
      return {
        headline: t`There was no win to find`,
        details: [t`The solver tried every line with all the cards known, and none reaches 52.`],
      };
    case "lost": {
      const deed = nextDeed(name, line, seq);
      const noReason =
        review.reason || !winningMoves
          ? []
          : [
              t`The solver can't name a reason for the loss. Step through the winning line to see what it does instead.`,
            ];
      return {
        headline: lastChance,
        details: review.exact
          ? [
              t({
                message: `Then ${deed}, and no line won after that.`,
                comment: "The deed is a whole clause, such as: Ann drew from the stock",
              }),
              ...noReason,
              t`The solver knows the face-down cards and a player doesn't, so this may have been the sensible move.`,
            ]
          : [
              t({
                message: `Then ${deed}, and the run ended with no win left.`,
                comment: "The deed is a whole clause, such as: Ann drew from the stock",
              }),
              unsure,
              ...noReason,
            ],
      };
    }
    case "unknown":
      return review.last_winnable === null
        ? {
            headline: t`The solver doesn't know`,
            details: [t`It ran out of time without finding a win or ruling one out.`],
          }
        : {
            headline: lastChance,
            details: [unsure, t`It doesn't know whether the last position could be won.`],
          };
  }
}
