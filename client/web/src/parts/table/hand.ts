// What a tap, a drop or a key means. All three end in a move, which the engine then judges.
import { canLift, cardsIn, isLegal } from "../../engine/board";
import { buildsOn } from "../../engine/cards";
import {
  COLUMNS,
  type Column,
  DRAW,
  FOUNDATION,
  isColumn,
  type Move,
  notation,
  RESERVE,
  SOURCES,
  type Source,
  TARGETS,
  type Target,
  type Transfer,
  WASTE,
} from "../../engine/moves";
import type { Board } from "../../wire";
import { isSafe } from "./automatic";
import type { Coordinates, Layout } from "./layout";
import { columnStep, distance, type Pile, type Spot, STOCK, spotAt } from "./placement";

/** The top `count` cards of a pile. */
export interface Grip {
  source: Source;
  count: number;
}

/** What follows an input: a move to try, cards held for a target, or a column awaiting cards. */
export interface Intent {
  move?: Move;
  held?: Grip;
  aim?: Column;
  /** The player tried to move these cards, and they can't be lifted or have no legal place. */
  stuck?: Grip;
  /** The player turned to another pile, and was reminded that the held cards are waiting. */
  reminded?: boolean;
  /** The player asked for part of a column, and holds the nearest grip that the variant allows. */
  skipped?: boolean;
}

/** The move that a hint or a lesson has lit, if any. */
type Lit = Transfer | null;

const NEAR_MISS_PX = 16;
/** How far from a legal target a drop still counts, in card widths. */
const REACH = 0.55;

const isTarget = (pile: Pile): pile is Target => pile === FOUNDATION || isColumn(pile);
const isGap = (board: Board, pile: Target) => isColumn(pile) && !cardsIn(board, pile).length;
const moveOf = (grip: Grip, target: Target): Move => notation({ ...grip, target });
const isLit = (grip: Grip, lit: Lit): lit is Transfer =>
  grip.source === lit?.source && grip.count === lit.count;

export const lifts = (board: Board, { source, count }: Grip): boolean =>
  canLift(board, source, count);

export function gripOf({ pile, count }: Spot): Grip | null {
  return count && pile !== STOCK && pile !== FOUNDATION ? { source: pile, count } : null;
}

export function targetsOf(board: Board, grip: Grip): Target[] {
  return TARGETS.filter((target) => isLegal(board, moveOf(grip, target)));
}

/** Every grip on a pile, the smallest first. */
function gripsOn(board: Board, source: Source): Grip[] {
  const cards = isColumn(source) ? cardsIn(board, source) : cardsIn(board, source).slice(-1);
  return cards.map((_, i) => ({ source, count: i + 1 }));
}

export function gripsFor(board: Board, target: Target): Grip[] {
  const grips = SOURCES.flatMap((source) => gripsOn(board, source));
  return grips.filter((grip) => isLegal(board, moveOf(grip, target)));
}

/**
 * The places worth a tap, best first. All gaps count as one. A gap is no use to a whole column.
 * Nor is it to a card that fits on a column once the reserve is gone, as that can move on to it.
 */
function choices(board: Board, grip: Grip): Target[] {
  const targets = targetsOf(board, grip);
  const built = targets.filter((target) => !isGap(board, target));
  const gap = targets.find((target) => isGap(board, target));
  const wholeColumn = isColumn(grip.source) && grip.count === cardsIn(board, grip.source).length;
  const needless = wholeColumn || (!board.reserve_count && built.some(isColumn));
  return gap && !needless ? [...built, gap] : built;
}

/** The only place worth going to, or a safe foundation. No other place could be better. */
function obviousMove(board: Board, grip: Grip): Move | null {
  const [best, other] = choices(board, grip);
  const card = cardsIn(board, grip.source).at(-1);
  const safe = best === FOUNDATION && card && isSafe(board, card);
  return best && (!other || safe) ? moveOf(grip, best) : null;
}

/** The grip itself if it has somewhere to go, or else another part of its column that has. */
function movable(board: Board, grip: Grip): Grip | undefined {
  return [grip, ...gripsOn(board, grip.source)].find((any) => choices(board, any).length);
}

/** Held cards go to their best place, or back where they were if they have none. */
function bestOf(board: Board, grip: Grip, lit: Lit): Intent {
  if (isLit(grip, lit)) return { move: notation(lit) };
  const [best] = choices(board, grip);
  return best ? { move: moveOf(grip, best) } : {};
}

/** Strips narrower than a fingertip are hard to hit, so a near miss takes the card that can move. */
export function forgive(board: Board, layout: Layout, spot: Spot, lit: Lit = null): Spot {
  const grip = gripOf(spot);
  if (!grip || !isColumn(grip.source)) return spot;
  const step = columnStep(layout, cardsIn(board, grip.source).length);
  const miss = ({ count }: Grip) => Math.abs(count - grip.count) * step;
  const near = gripsOn(board, grip.source)
    .filter((other) => miss(other) <= NEAR_MISS_PX && targetsOf(board, other).length)
    .sort((a, b) => miss(a) - miss(b));
  // The last card shows in full, so a tap on it is no miss.
  if (grip.count === 1 && near[0]?.count === 1) return spot;
  const meant = near.find((other) => isLit(other, lit)) ?? near[0];
  return meant ? { pile: spot.pile, count: meant.count } : spot;
}

/**
 * A lit card, or the lit place, makes the lit move. Any other card with an obvious move makes it.
 * One with a choice is held until a target is tapped, or itself again for the best, and a tap on
 * bare felt puts it back. For any other move, tap the gap or the felt below a column first.
 */
export function tap(board: Board, intent: Intent, spot: Spot | null, lit: Lit = null): Intent {
  if (!spot) return {};
  const { held, aim, reminded } = intent;
  const { pile } = spot;
  const grip = gripOf(spot);
  if (lit && !held && !aim) {
    const onLitPlace = pile === lit.target && spot.count <= 1;
    if (onLitPlace || (grip && isLit(grip, lit))) return { move: notation(lit) };
  }
  if (grip && !lifts(board, grip) && (!held || held.source === pile)) return { stuck: grip };
  if (held && held.source === pile) {
    if (!grip) return {};
    const another = grip.count !== held.count && choices(board, grip).length;
    return another ? pickUp(board, grip) : bestOf(board, held, lit);
  }
  if (held && isTarget(pile)) {
    const move = moveOf(held, pile);
    const onBareFelt = isColumn(pile) && !grip && !isGap(board, pile);
    return onBareFelt && !isLegal(board, move) ? {} : { move };
  }
  // A quick player may believe that the held card was played, and a draw would bury it.
  if (held && !reminded) return { held, reminded: true };
  if (pile === STOCK) return { move: DRAW };
  if (!grip) return isColumn(pile) && pile !== aim ? aimAt(board, pile) : {};
  if (aim && isLegal(board, moveOf(grip, aim))) return { move: moveOf(grip, aim) };
  return pickUp(board, grip);
}

function pickUp(board: Board, grip: Grip): Intent {
  if (grip.source === RESERVE && !board.reserve_top) return { move: moveOf(grip, FOUNDATION) };
  const move = obviousMove(board, grip);
  if (move) return { move };
  const held = movable(board, grip);
  return held ? { held } : { stuck: grip };
}

function aimAt(board: Board, column: Column): Intent {
  if (isGap(board, column) && board.reserve_count) return { move: RESERVE + column };
  return gripsFor(board, column).length ? { aim: column } : {};
}

/** Keys name whole piles: the first picks up, the second puts down, and the same one twice plays. */
export function press(board: Board, { held }: Intent, pile: Pile, lit: Lit = null): Intent {
  if (pile === STOCK) return { move: DRAW };
  if (held?.source === pile) {
    return bestOf(board, isLit(held, lit) ? held : (movable(board, held) ?? held), lit);
  }
  if (held && isTarget(pile)) {
    const grips = [held, ...gripsOn(board, held.source)];
    const legal = grips.find((grip) => isLegal(board, moveOf(grip, pile)));
    // If the part that fits can't be lifted, the refusal should say that.
    const meant = legal ?? grips.find((grip) => fitsOn(board, grip, pile)) ?? held;
    return { move: moveOf(meant, pile) };
  }
  if (pile === FOUNDATION) return {};
  if (pile === lit?.source) return { held: { source: pile, count: lit.count } };
  if (pile === RESERVE || pile === WASTE) {
    return cardsIn(board, pile).length
      ? { held: { source: pile, count: 1 } }
      : { move: `${pile}f` };
  }
  if (!isGap(board, pile)) return { held: { source: pile, count: 1 } };
  return board.reserve_count ? { move: RESERVE + pile } : {};
}

function fitsOn(board: Board, { source, count }: Grip, target: Target): boolean {
  const parent = isColumn(target) && cardsIn(board, target).at(-1);
  const card = cardsIn(board, source).at(-count);
  return !!parent && !!card && buildsOn(card, parent);
}

/** Hold more or fewer of a column's cards. */
export function widen(board: Board, held: Grip, by: number): Intent {
  const grips = gripsOn(board, held.source).filter((grip) => lifts(board, grip));
  const next = grips[grips.findIndex(({ count }) => count === held.count) + by] ?? held;
  return Math.abs(next.count - held.count) > 1 ? { held: next, skipped: true } : { held: next };
}

/**
 * The target meant by a drop: the legal one nearest the card's centre or the pointer, within
 * reach, or else the one right under it, so that the player hears why not.
 */
export function dropTarget(
  board: Board,
  layout: Layout,
  grip: Grip,
  centre: Coordinates,
  pointer: Coordinates,
): Target | null {
  if (spotAt(board, layout, pointer)?.pile === grip.source) return null;
  const places = [
    ...Object.values(layout.foundations).map((box) => ({ target: FOUNDATION as Target, box })),
    ...COLUMNS.map((target) => ({ target, box: layout.columns[target] })),
  ]
    .map(({ target, box }) => ({
      target,
      away: [distance(centre, box), distance(pointer, box)] as const,
    }))
    .sort((a, b) => a.away[0] + a.away[1] - b.away[0] - b.away[1]);
  const legal = targetsOf(board, grip);
  const reach = layout.card.width * REACH;
  const meant = places.find(
    ({ target, away }) => Math.min(...away) <= reach && legal.includes(target),
  );
  const under = places.find(({ away: [, fromPointer] }) => !fromPointer);
  const backHome = spotAt(board, layout, centre)?.pile === grip.source;
  return (meant ?? (backHome ? null : under))?.target ?? null;
}
