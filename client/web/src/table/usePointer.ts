// Mouse, pen and touch. A press that stays put is a tap; one that travels is a drag.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { cardsIn } from "../engine/board";
import type { Card } from "../engine/cards";
import type { Game } from "../engine/game";
import { notation, RESERVE, type Target } from "../engine/moves";
import { dropTarget, forgive, type Grip, gripOf, lifts, tap } from "./hand";
import type { Layout, Point } from "./layout";
import { type Pile, placeCards, type Spot, STOCK, spotAt } from "./placement";
import type { Play } from "./usePlay";

const DRAG_FROM_PX = 6;
/**
 * A hurried tap slides a little, so a drag shorter than this share of a card's width counts as a
 * tap.
 */
const SLIDE = 0.25;
/**
 * People double-tap cards from habit, so a pile rests for this long after a tap has played its card.
 * It is less than a button's `DOUBLE_TAP_MS`, because a quick racer means to tap twice.
 */
const REST_MS = 250;
/** A tap this soon after a reserve card turned up was meant for the one before it. */
const UNSEEN_MS = 300;

interface Press {
  pointer: number;
  start: Point;
  spot: Spot | null;
  card: Card | undefined;
  furthest: number;
  /** It began too soon to count as a tap, though it may still become a drag. */
  early: boolean;
}

export interface Drag {
  grip: Grip;
  by: Point;
  over: Target | null;
}

export function usePointer(game: Game, layout: Layout, { intent, lit, act }: Play) {
  const { board } = game;
  const press = useRef<Press | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);

  // Until these times, each pile ignores taps.
  const resting = useRef<Partial<Record<Pile, number>>>({});
  function rest(pile: Pile, until: number): void {
    resting.current[pile] = Math.max(resting.current[pile] ?? 0, until);
  }
  useLayoutEffect(() => {
    if (game.seq) rest(RESERVE, performance.now() + UNSEEN_MS);
  }, [board.reserve_top]);

  function cardAt(spot: Spot | null): Card | undefined {
    const grip = spot && gripOf(spot);
    return grip ? cardsIn(board, grip.source).at(-grip.count) : undefined;
  }

  // A move made meanwhile, by a key or an option, may have taken the card from under the finger.
  const lasting = () =>
    press.current && cardAt(press.current.spot) === press.current.card ? press.current : null;
  const pressOf = (event: PointerEvent) =>
    press.current?.pointer === event.pointerId ? lasting() : null;

  function pointOf(event: PointerEvent): Point {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function dragOf(event: PointerEvent, current: Press): Drag | null {
    const grip = current.spot && gripOf(current.spot);
    const { x, y } = pointOf(event);
    const by = { x: x - current.start.x, y: y - current.start.y };
    current.furthest = Math.max(current.furthest, Math.hypot(by.x, by.y));
    if (!grip || current.furthest < DRAG_FROM_PX) return null;
    const first = placeCards(game, layout).find(
      ({ pile, depth }) => pile === grip.source && depth === grip.count - 1,
    );
    if (!first?.card) return null;
    const centre = {
      x: first.x + by.x + layout.card.width / 2,
      y: first.y + by.y + layout.card.height / 2,
    };
    return { grip, by, over: dropTarget(board, layout, grip, centre, { x, y }) };
  }

  function cancel(): void {
    press.current = null;
    setDrag(null);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button || (event.target as Element).closest(".table-button")) return;
      // Keys should come back to the game from a chat field, and Space should draw again.
      (document.activeElement as HTMLElement | null)?.blur();
      cancel();
      const start = pointOf(event);
      const found = spotAt(board, layout, start);
      // The stock draws when the finger goes down rather than up, so that no quick tap is lost.
      if (found?.pile === STOCK) return act(tap(board, intent, found));
      const spot = found && forgive(board, layout, found, lit);
      const early = !!spot && event.timeStamp < (resting.current[spot.pile] ?? 0);
      press.current = {
        pointer: event.pointerId,
        start,
        spot,
        card: cardAt(spot),
        furthest: 0,
        early,
      };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const current = pressOf(event);
      const moved = current && dragOf(event, current);
      if (moved && !lifts(board, moved.grip)) {
        cancel();
        act({ stuck: moved.grip });
      } else if (current) setDrag(moved);
    },
    onPointerUp(event: PointerEvent) {
      const current = pressOf(event);
      if (!current) return;
      const dropped = dragOf(event, current);
      cancel();
      if (current.furthest < Math.max(layout.card.width * SLIDE, DRAG_FROM_PX)) {
        if (current.early) return;
        const { spot } = current;
        const meant = tap(board, intent, spot, lit);
        if (meant.move && spot) rest(spot.pile, event.timeStamp + REST_MS);
        act(meant);
      } else if (dropped?.over) act({ move: notation({ ...dropped.grip, target: dropped.over }) });
      else act({});
    },
    onPointerCancel: cancel,
    // Or the click would focus a pile, and Space would press that instead of drawing.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onContextMenu: (event: Event) => event.preventDefault(),
    // Safari zooms on a double tap in spite of `touch-action`.
    onTouchEnd(event: TouchEvent) {
      if (event.cancelable && !(event.target as Element).closest(".table-button")) {
        event.preventDefault();
      }
    },
  };

  return { drag: lasting() && drag, cancel, handlers };
}
