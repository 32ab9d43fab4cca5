import { useLayoutEffect } from "preact/hooks";
import { DRAW, FOUNDATION, RESERVE, UNDO, WASTE } from "../engine/moves";
import type { Pile } from "./placement";

export const SHORTCUTS: readonly { keys: readonly string[]; does: string }[] = [
  { keys: ["Space", "D"], does: "Draw from the stock, or turn the waste over" },
  { keys: ["W"], does: "Pick up the waste card" },
  { keys: ["R"], does: "Pick up the reserve card" },
  { keys: ["1", "2", "3", "4"], does: "Pick up from that column, or put down on it" },
  { keys: ["F"], does: "Put the card on its foundation" },
  { keys: ["Same key twice"], does: "Play that pile's best move" },
  { keys: ["↑", "↓"], does: "Hold more or fewer cards of a column" },
  { keys: ["Esc"], does: "Put the cards back" },
  { keys: ["U", "Z"], does: "Undo" },
  { keys: ["A"], does: "Play out the win, when that is offered" },
  { keys: ["B"], does: "Read the board to a screen reader" },
  { keys: ["Tab", "Enter"], does: "Go from pile to pile, and pick up or put down" },
];

export type Command = Pile | typeof UNDO | "more" | "fewer" | "cancel" | "finish" | "read";

const COMMANDS: Record<string, Command> = {
  " ": DRAW,
  d: DRAW,
  w: WASTE,
  r: RESERVE,
  f: FOUNDATION,
  1: "0",
  2: "1",
  3: "2",
  4: "3",
  u: UNDO,
  z: UNDO,
  a: "finish",
  b: "read",
  arrowup: "more",
  arrowdown: "fewer",
  escape: "cancel",
};

function commandOf(event: KeyboardEvent): Command | undefined {
  const target = event.target as Element;
  const key = event.key?.toLowerCase();
  if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
  if (target.closest("input, textarea, select, [contenteditable]")) return;
  if (document.querySelector("dialog[open]")) return;
  if (key === " " && target.closest("button, summary")) return;
  // Some layouts, such as the French one, put other characters on the number row.
  const digit = !event.shiftKey && /^Digit([1-4])$/.exec(event.code)?.[1];
  const command = COMMANDS[digit || key];
  return event.repeat && command !== DRAW && command !== "more" && command !== "fewer"
    ? undefined
    : command;
}

/** Listens on the whole page, so the game needs no focus. `run` says whether it used the key. */
export function useKeys(run: ((command: Command) => boolean) | undefined): void {
  useLayoutEffect(() => {
    if (!run) return;
    function onKeyDown(event: KeyboardEvent): void {
      const command = commandOf(event);
      if (command && run?.(command)) event.preventDefault();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  });
}
