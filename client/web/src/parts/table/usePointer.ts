// Mouse, pen and touch. A press that stays put is a tap; one that travels is a drag.
import { t } from "@lingui/core/macro";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { cardsIn } from "../../engine/board";
import type { Card } from "../../engine/cards";
import type { Game } from "../../engine/game";
import { IllegalMove, notation, RESERVE, type Target, UNDO } from "../../engine/moves";
import { whyIllegal } from "./faults";
import { dropTarget, forgive, type Grip, gripOf, lifts, tap } from "./hand";
import type { KeyCommand } from "./keys";
import type { Coordinates, Layout } from "./layout";
import { type Pile, placeCards, type Spot, STOCK, spotAt } from "./placement";
import { isDue, isTap, type Press, withoutStrays } from "./presses";
import type { Play } from "./usePlay";

const DRAG_FROM_PX = 6;
/** People double-click cards from habit, so a click this soon after one that played is ignored. */
const DOUBLE_CLICK_MS = 250;
/** A tap this soon after a reserve card turned up was meant for the one before it. */
const UNSEEN_MS = 250;

interface TablePress extends Press {
  /** The command of the button that it landed on. */
  command?: KeyCommand;
  /** What lay under it when its turn came, after the moves of the presses before it. */
  found?: { spot: Spot | null; card: Card | undefined };
}

export interface Drag {
  grip: Grip;
  by: Coordinates;
  over: Target | null;
}

export function usePointer(
  game: Game,
  layout: Layout,
  { intent, lit, act, ignore }: Play,
  run: (command: KeyCommand) => void,
) {
  const { board } = game;
  const presses = useRef<readonly TablePress[]>([]);
  const [, redraw] = useReducer((frame: number, _: null) => frame + 1, 0);
  const clicked = useRef<{ pile: Pile; at: number } | null>(null);
  const reserveSeenAt = useRef(0);
  useLayoutEffect(() => {
    const isNew = game.seq && game.moves.at(-1) !== UNDO;
    reserveSeenAt.current = isNew ? performance.now() + UNSEEN_MS : 0;
  }, [board.reserve_top]);

  function cardAt(spot: Spot | null): Card | undefined {
    const grip = spot && gripOf(spot);
    return grip ? cardsIn(board, grip.source).at(-grip.count) : undefined;
  }

  function under(press: TablePress) {
    if (!press.found) {
      const exact = press.command ? null : spotAt(board, layout, press.start);
      const spot = exact && forgive(board, layout, exact, lit);
      press.found = { spot, card: cardAt(spot) };
    }
    const { spot, card } = press.found;
    // A move made meanwhile, by a key or an option, may have taken the card from under the finger.
    return { spot, grip: spot && gripOf(spot), gone: cardAt(spot) !== card };
  }

  const tapped = (press: Press): boolean =>
    isTap(
      press,
      spotAt(board, layout, press.point)?.pile === spotAt(board, layout, press.start)?.pile,
    );

  function dragOf(press: TablePress): Drag | null {
    const { grip, gone } = under(press);
    const { start, point, furthest } = press;
    if (!grip || gone || !lifts(board, grip) || furthest * layout.card.width < DRAG_FROM_PX)
      return null;
    const first = placeCards(game, layout).find(
      ({ pile, depth }) => pile === grip.source && depth === grip.count - 1,
    );
    if (!first?.card) return null;
    const by = { x: point.x - start.x, y: point.y - start.y };
    const centre = {
      x: first.x + by.x + layout.card.width / 2,
      y: first.y + by.y + layout.card.height / 2,
    };
    return { grip, by, over: dropTarget(board, layout, grip, centre, point) };
  }

  /** The player is dragging cards that can't be lifted, and is told so without waiting for a drop. */
  function stuckGrip(press: TablePress): Grip | null {
    const { grip, gone } = under(press);
    return grip && !gone && !lifts(board, grip) && !tapped(press) ? grip : null;
  }

  function whyIgnored(press: TablePress): string {
    const { spot, grip, gone } = under(press);
    if (grip?.source === RESERVE && press.startedAt < reserveSeenAt.current)
      return whyIllegal(new IllegalMove("card_unknown"));
    if (gone) return t`That card has just moved.`;
    const last = press.mouse ? clicked.current : null;
    const again = last && last.pile === spot?.pile && press.startedAt - last.at < DOUBLE_CLICK_MS;
    return again ? t`A double click plays one card.` : "";
  }

  function playTap(press: TablePress): void {
    const { spot, grip } = under(press);
    const reason = whyIgnored(press);
    const meant = tap(board, intent, spot, lit);
    if (reason) ignore(reason, grip ?? undefined);
    else act(meant);
    if (!reason && meant.move && spot && spot.pile !== STOCK)
      clicked.current = { pile: spot.pile, at: press.seenAt };
  }

  function playDrop(press: TablePress): void {
    const drop = dragOf(press);
    if (under(press).gone) ignore(whyIgnored(press));
    else act(drop?.over ? { move: notation({ ...drop.grip, target: drop.over }) } : {});
  }

  /** Makes at most one move, since the next press needs the board that this one leaves. */
  function takeTurn(): void {
    presses.current = withoutStrays(presses.current);
    const [first, ...later] = presses.current;
    if (!first) return;
    const stuck = stuckGrip(first);
    if (!stuck && !isDue(first, later)) return;
    presses.current = later;
    redraw(null);
    if (stuck) act({ stuck });
    else if (!tapped(first) && first.on !== "stock") playDrop(first);
    else if (first.command) run(first.command);
    else playTap(first);
  }
  useLayoutEffect(takeTurn);

  function pointOf(event: PointerEvent): Coordinates {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function follow(event: PointerEvent): void {
    const press = presses.current.find((one) => one.pointer === event.pointerId && !one.lifted);
    if (!press) return;
    const point = pointOf(event);
    const away = Math.hypot(point.x - press.start.x, point.y - press.start.y) / layout.card.width;
    press.point = point;
    press.seenAt = event.timeStamp;
    press.furthest = Math.max(press.furthest, away);
    press.lifted = event.type === "pointerup";
    takeTurn();
    redraw(null);
  }

  function forget(which: (press: Press) => boolean): void {
    presses.current = presses.current.filter((press) => !which(press));
    redraw(null);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      // Keys should come back to the game from a chat field, and Space should draw again.
      (document.activeElement as HTMLElement | null)?.blur();
      // No other finger is down, so one whose lifting was never reported must not hold this one up.
      if (event.isPrimary) forget(({ lifted }) => !lifted);
      const start = pointOf(event);
      const spot = spotAt(board, layout, start);
      const button = (event.target as Element).closest<HTMLElement>("[data-command]");
      if (!spot && !button) return presses.current.length ? undefined : act({});
      const press: TablePress = {
        pointer: event.pointerId,
        mouse: event.pointerType === "mouse",
        on: button ? "button" : spot?.pile === STOCK ? "stock" : spot?.count ? "card" : "felt",
        command: button?.dataset.command as KeyCommand | undefined,
        start,
        startedAt: event.timeStamp,
        point: start,
        seenAt: event.timeStamp,
        furthest: 0,
        lifted: false,
      };
      presses.current = [...presses.current, press];
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      takeTurn();
    },
    onPointerMove: follow,
    onPointerUp: follow,
    onPointerCancel: (event: PointerEvent) => forget(({ pointer }) => pointer === event.pointerId),
    // Or the click would focus a pile, and Space would press that instead of drawing.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onContextMenu: (event: Event) => event.preventDefault(),
    // Safari zooms on a double tap in spite of `touch-action`.
    onTouchEnd(event: TouchEvent) {
      if (event.cancelable) event.preventDefault();
    },
  };

  const [first] = presses.current;
  return { drag: first ? dragOf(first) : null, cancel: () => forget(() => true), handlers };
}
