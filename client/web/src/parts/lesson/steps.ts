// The guided deal. Its deck is stacked to suit the steps.
import { t } from "@lingui/core/macro";
import { RESERVE_SIZE } from "../../engine/board";
import { RANKS, SUITS } from "../../engine/cards";
import { Game } from "../../engine/game";
import { DRAW, isColumn, type Move, parseTransfer } from "../../engine/moves";

export interface Step {
  title: string;
  rule: string;
  task: string;
  move: Move;
}

export const steps = (): Step[] => [
  {
    title: t`The base rank`,
    rule: t`Get every card up to the four foundations. One is dealt there, and all four start at its rank.`,
    task: t`Send the Queen of spades up.`,
    move: "0f",
  },
  {
    title: t`Gaps`,
    rule: t`While the reserve lasts, only its top card can fill an empty column.`,
    task: t`Fill the gap with the 8 of diamonds.`,
    move: "r0",
  },
  {
    title: t`The reserve`,
    rule: t`Its 13 cards show one at a time, so play them when you can. Columns go down in alternating colours.`,
    task: t`Put the 7 of clubs on the red 8.`,
    move: "r0",
  },
  {
    title: t`Foundations climb`,
    rule: t`Each goes up from the base, in one suit. Every card up there is a point.`,
    task: t`Send the King of hearts up.`,
    move: "rf",
  },
  {
    title: t`After the King, the Ace`,
    rule: t`Ranks wrap round: Queen, King, Ace, 2, and on to the Jack.`,
    task: t`Send the Ace of hearts up.`,
    move: "rf",
  },
  {
    title: t`The stock`,
    rule: t`It turns three cards at a time, and the top one plays. Go through it as often as you like.`,
    task: t`Draw from the stock.`,
    move: DRAW,
  },
  {
    title: t`Columns wrap too`,
    rule: t`On the way down, a King follows an Ace.`,
    task: t`Put the King of diamonds on the black Ace.`,
    move: "w2",
  },
  {
    title: t`Several cards at once`,
    rule: t`A card takes along all that lie on it. Move a whole column to open a gap.`,
    task: t`Put the 8 and its 7 on the black 9.`,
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
export function gameAfter(done: number): Game {
  const moves = steps()
    .slice(0, done)
    .map(({ move }) => move);
  return Game.fromDeck(stackedDeck()).replay(moves).game;
}

export function keysFor(move: Move): string[] {
  const transfer = parseTransfer(move);
  const piles = transfer ? [transfer.source, transfer.target] : [move];
  return piles.map((pile) => (isColumn(pile) ? String(Number(pile) + 1) : pile.toUpperCase()));
}
