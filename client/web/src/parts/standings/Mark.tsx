// Each racer's colour and shape. The server numbers a room's racers, and this file says what each
// number looks like. No two look alike in grey, so the colour is only ever a second clue.

export interface Look {
  colour: string;
  /** A path in a box of 24 by 24. */
  shape: string;
  letter?: string;
}

const DISC = "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20z";
const SQUARE = "M3 3h18v18H3z";

/** The colours are of middle brightness, so that they show on both themes and on the felt. */
const PLAIN: readonly Look[] = [
  { colour: "#3d9df0", shape: DISC },
  { colour: "#f5772e", shape: "M12 2 23 21H1z" },
  { colour: "#e673bf", shape: SQUARE },
  {
    colour: "#dcae00",
    shape: "m12 1 3.4 7.3 7.6 1-5.6 5.4 1.4 7.8-6.8-3.8-6.8 3.8 1.4-7.8L1 9.3l7.6-1z",
  },
  { colour: "#19bdb4", shape: "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z" },
  { colour: "#a083f5", shape: "m12 1 9 11-9 11-9-11z" },
  { colour: "#f05562", shape: "M14 2a10 10 0 1 0 8 14A8.5 8.5 0 0 1 14 2z" },
  { colour: "#86bd2a", shape: "M16 1 3 14h7l-2 9L21 9h-7z" },
  { colour: "#c48f5e", shape: "M3 2h18l-6 10 6 10H3l6-10z" },
  { colour: "#8fa3bd", shape: "M2 3h10l10 9-10 9H2l8-9z" },
  { colour: "#cf62e8", shape: "M12 1c4 6 8 9 8 14a8 8 0 0 1-16 0c0-5 4-8 8-14z" },
  { colour: "#35c274", shape: "m2 4 5.5 6L12 3l4.5 7L22 4l-2 17H4z" },
];

/** More shapes would be too alike at this size, so later marks are letters on one of these. */
const PLATES = [SQUARE, DISC, "M3 2h18v14l-9 7-9-7z", "m12 1 9 7v14H3V8z"];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Marks are numbered from 1. */
export function lookOf(mark: number): Look {
  const plain = PLAIN[(mark - 1) % PLAIN.length] as Look;
  const beyond = mark - 1 - PLAIN.length;
  if (beyond < 0) return plain;
  const shape = PLATES[Math.floor(beyond / LETTERS.length) % PLATES.length] as string;
  return { colour: plain.colour, shape, letter: LETTERS[beyond % LETTERS.length] };
}

/** A style that gives an element the racer's colour as `--racer`. */
export const coloured = ({ mark }: { mark?: number }) => ({
  "--racer": mark ? lookOf(mark).colour : "var(--accent)",
});

type Placing = Partial<Record<"x" | "y" | "width" | "height", number>>;

export interface Marked {
  mark?: number;
  emoji?: string | null;
}

/**
 * A racer's mark, or in its place the emoji that they chose. It is as tall as the text around it,
 * unless it is placed in another drawing.
 */
export function Mark({ mark, emoji, ...placing }: Marked & Placing) {
  if (emoji) {
    return (
      <svg class="mark emoji" viewBox="0 0 24 24" aria-hidden="true" data-mark={mark} {...placing}>
        <text x="12" y="20">
          {emoji}
        </text>
      </svg>
    );
  }
  if (!mark) return null;
  const { colour, shape, letter } = lookOf(mark);
  return (
    <svg class="mark" viewBox="0 0 24 24" aria-hidden="true" data-mark={mark} {...placing}>
      <path d={shape} fill={colour} />
      {letter && (
        <text x="12" y="17.5">
          {letter}
        </text>
      )}
    </svg>
  );
}
