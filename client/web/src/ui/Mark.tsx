import { lookOf } from "./marks";
import "./mark.css";

type Placing = Partial<Record<"x" | "y" | "width" | "height", number>>;

/** A racer's mark. It is as tall as the text around it, unless it is placed in another drawing. */
export function Mark({ mark, ...placing }: { mark?: number } & Placing) {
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
