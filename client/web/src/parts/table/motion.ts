// One-off effects. They animate `transform`, which leaves `translate` free to hold a card's place.
import type { Coordinates, Layout } from "./layout";
import type { Placement } from "./placement";

const FLIGHT_MS = 220;
export const CELEBRATION_MS = 2600;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function animate(element: Element, frames: Keyframe[], timing: KeyframeAnimationOptions): void {
  if (!reducedMotion()) element.animate(frames, timing);
}

const offset = (from: Coordinates, to: Coordinates) =>
  `translate(${to.x - from.x}px, ${to.y - from.y}px)`;

const landings = new WeakMap<Element, number>();

/** Keeps a card above the piles that it crosses. Animating `z-index` would cost work every frame. */
export function fly(element: Element): void {
  element.toggleAttribute("data-flying", true);
  clearTimeout(landings.get(element));
  landings.set(
    element,
    setTimeout(() => element.removeAttribute("data-flying"), FLIGHT_MS),
  );
}

export function deal(element: Element, place: Placement, stock: Coordinates, order: number): void {
  animate(
    element,
    [
      { transform: `${offset(place, stock)} rotate(8deg)`, opacity: 0 },
      { opacity: 1, offset: 0.15 },
      { transform: "none" },
    ],
    {
      duration: 280,
      delay: order * 20,
      easing: "cubic-bezier(0.2, 0.7, 0.3, 1)",
      fill: "backwards",
    },
  );
}

export function shake(element: Element): void {
  const frames = [0, -7, 6, -4, 2, 0].map((x) => ({ transform: `translateX(${x}%)` }));
  animate(element, frames, { duration: 300 });
}

/** The four suits wheel out into one ring, turn, and go home. */
export function celebrate(element: Element, place: Placement, layout: Layout, suit: number): void {
  const { width, height, card } = layout;
  const radius = Math.min(width, height) / 2 - card.height * 0.6;
  const ring = Array.from({ length: 13 }, (_, step) => {
    const turn = (suit * 13 + place.index) / 52 - 0.5 + step / 24;
    const x = (width - card.width) / 2 + radius * Math.sin(turn * 2 * Math.PI);
    const y = (height - card.height) / 2 - radius * Math.cos(turn * 2 * Math.PI);
    const transform = `${offset(place, { x, y })} rotate(${turn}turn) scale(0.8)`;
    return { transform, offset: 0.2 + step * 0.05 };
  });
  const home = { transform: "translate(0, 0) rotate(0turn) scale(1)", easing: "ease-in-out" };
  const stagger = place.depth * 25;
  animate(element, [home, ...ring, home], { duration: CELEBRATION_MS - 500, delay: 200 + stagger });
}
