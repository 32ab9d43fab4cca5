// The guided deal. Its deck is stacked to suit the steps.
import { RESERVE_SIZE } from "../engine/board";
import { RANKS, SUITS } from "../engine/cards";
import { Game } from "../engine/game";
import { DRAW, isColumn, type Move, parseTransfer } from "../engine/moves";

export interface Step {
  title: string;
  rule: string;
  task: string;
  move: Move;
}

export const STEPS: readonly Step[] = [
  {
    title: "The base rank",
    rule: "Get every card up to the four foundations. One is dealt there, and all four start at its rank.",
    task: "Send the Queen of spades up.",
    move: "0f",
  },
  {
    title: "Gaps",
    rule: "While the reserve lasts, only its top card can fill an empty column.",
    task: "Fill the gap with the 8 of diamonds.",
    move: "r0",
  },
  {
    title: "The reserve",
    rule: "Its 13 cards show one at a time, so play them when you can. Columns go down in alternating colours.",
    task: "Put the 7 of clubs on the red 8.",
    move: "r0",
  },
  {
    title: "Foundations climb",
    rule: "Each goes up from the base, in one suit. Every card up there is a point.",
    task: "Send the King of hearts up.",
    move: "rf",
  },
  {
    title: "After the King, the Ace",
    rule: "Ranks wrap round: Queen, King, Ace, 2, and on to the Jack.",
    task: "Send the Ace of hearts up.",
    move: "rf",
  },
  {
    title: "The stock",
    rule: "It turns three cards at a time, and the top one plays. Go through it as often as you like.",
    task: "Draw from the stock.",
    move: DRAW,
  },
  {
    title: "Columns wrap too",
    rule: "On the way down, a King follows an Ace.",
    task: "Put the King of diamonds on the black Ace.",
    move: "w2",
  },
  {
    title: "Several cards at once",
    rule: "A card takes along all that lie on it. Move a whole column to open a gap.",
    task: "Put the 8 and its 7 on the black 9.",
    move: "03:2",
  },
];

const RESERVE_FROM_TOP = ["8D", "7C", "KH", "AH", "9D"];
/** The foundation card, the four columns and the first draw. */
const DEALT = ["QH", "QS", "4D", "AC", "9S", "3H", "6S", "KD"];

function stackedDeck(): string[] {
  const spare = [...RANKS]
    .flatMap((rank) => SUITS.map((suit) => rank + suit))
    .filter((card) => !RESERVE_FROM_TOP.includes(card) && !DEALT.includes(card));
  const hidden = spare.splice(0, RESERVE_SIZE - RESERVE_FROM_TOP.length);
  return [...hidden, ...RESERVE_FROM_TOP.toReversed(), ...DEALT, ...spare];
}

/** The game once that many steps are done. */
export function gameAfter(steps: number): Game {
  const moves = STEPS.slice(0, steps).map(({ move }) => move);
  return Game.fromDeck(stackedDeck()).replay(moves).game;
}

export function keysFor(move: Move): string[] {
  const transfer = parseTransfer(move);
  const piles = transfer ? [transfer.source, transfer.target] : [move];
  return piles.map((pile) => (isColumn(pile) ? String(Number(pile) + 1) : pile.toUpperCase()));
}
