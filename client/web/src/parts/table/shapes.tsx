// Suits and ranks are our own drawings, so that cards look the same with any fonts.
import type { Suit } from "../../engine/cards";

/** Each fills a square of side 100 about the origin. */
const SUIT_PATHS: Record<Suit, string> = {
  S: "M0-50C12-29 45-13 45 11 45 25 35 33 24 33 15 33 8 29 4 22 5 35 9 43 18 50H-18C-9 43-5 35-4 22-8 29-15 33-24 33-35 33-45 25-45 11-45-13-12-29 0-50Z",
  H: "M0 48C-13 27-48 6-48-21-48-36-37-46-24-46-13-46-4-39 0-27 4-39 13-46 24-46 37-46 48-36 48-21 48 6 13 27 0 48Z",
  D: "M0-51Q17-23 40 0 17 23 0 51-17 23-40 0-17-23 0-51Z",
  C: "M-12-7A23 23 0 1 1 12-7 23 23 0 1 1 4 19C5 34 9 43 18 50H-18C-9 43-5 34-4 19A23 23 0 1 1-12-7Z",
};

/** Pen strokes, 28 high and about 20 wide. */
const RANK_PATHS: Record<string, string> = {
  A: "M0 28 10 0 20 28M3.4 20H16.6",
  2: "M2 7C2.4 2.8 5.6 0 10 0S18 3 18 7.4C18 14.5 5 19.5 2 28H18.5",
  3: "M2.5 0H17L8.5 11C14.5 10.6 18 14 18 19.3 18 24.5 14.5 28 9.7 28 6 28 3.2 26.4 1.8 23.6",
  4: "M14.5 28V0L.5 20H20",
  5: "M16.5 0H4.5L3 12.5C5 11 7.3 10.3 9.7 10.3 14.7 10.3 18 14 18 19.2S14.5 28 9.7 28C6.2 28 3.5 26.5 2 24",
  6: "M16 1.5Q14 0 11.2 0C5 0 1.8 6 1.8 15V19.5A8.3 8.5 0 0 0 18.4 19.5 8.3 8.5 0 0 0 1.8 19.5",
  7: "M1.5 0H18.5L7 28",
  8: "M10 12.8A7 6.4 0 0 1 10 0 7 6.4 0 0 1 10 12.8 8.3 7.6 0 0 0 10 28 8.3 7.6 0 0 0 10 12.8",
  9: "M4 26.5Q6 28 8.8 28C15 28 18.2 22 18.2 13V8.5A8.3 8.5 0 0 0 1.6 8.5 8.3 8.5 0 0 0 18.2 8.5",
  T: "M-2 3.5 2.5 0V28M11 9C11-3 26-3 26 9V19C26 31 11 31 11 19Z",
  J: "M16 0V20A7.2 8 0 0 1 1.6 20.5",
  Q: "M0 12C0-4 21-4 21 12V16C21 32 0 32 0 16ZM12 19.5 22 29.5",
  K: "M2.5 0V28M18 0 2.5 17.5M8.5 11.5 19 28",
};

interface At {
  x: number;
  y: number;
  size: number;
}

/** Centred on the point. A negative size turns it upside down. */
export function SuitShape({ suit, x, y, size }: At & { suit: Suit }) {
  return <path d={SUIT_PATHS[suit]} transform={`translate(${x} ${y}) scale(${size / 100})`} />;
}

/** Centred on the point; `size` is its height. */
export function RankShape({ rank, x, y, size }: At & { rank: string }) {
  const transform = `translate(${x} ${y}) scale(${size / 28}) translate(${rank === "T" ? -12 : -10} -14)`;
  return <path class="rank-shape" d={RANK_PATHS[rank]} transform={transform} />;
}
