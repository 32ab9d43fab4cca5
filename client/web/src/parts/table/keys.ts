import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DRAW, FOUNDATION, RESERVE, UNDO, WASTE } from "../../engine/moves";
import type { Pile } from "./placement";
import { shortcutFor } from "./shortcuts";

export const shortcuts = (): { keys: string[]; does: string }[] => [
  {
    keys: [t({ message: "Space", context: "keyboard key" }), "D"],
    does: t`Draw from the stock, or turn the waste over`,
  },
  { keys: ["W"], does: t`Pick up the waste card` },
  { keys: ["R"], does: t`Pick up the reserve card` },
  { keys: ["1", "2", "3", "4"], does: t`Pick up from that column, or put down on it` },
  { keys: ["F"], does: t`Put the card on its foundation` },
  { keys: [t`Same key twice`], does: t`Play that pile's best move, or the hint` },
  { keys: ["↑", "↓"], does: t`Hold more or fewer cards of a column` },
  { keys: [t({ message: "Esc", context: "keyboard key" })], does: t`Put the cards back` },
  { keys: ["U", "Z"], does: t`Undo` },
  { keys: ["A"], does: t`Play out the win, when that is offered` },
  { keys: ["B"], does: t`Read the board to a screen reader` },
  {
    keys: [
      t({ message: "Tab", context: "keyboard key" }),
      t({ message: "Enter", context: "keyboard key" }),
    ],
    does: t`Go from pile to pile, and pick up or put down`,
  },
];

export type KeyCommand = Pile | typeof UNDO | "more" | "fewer" | "cancel" | "finish" | "read";

const COMMANDS: Record<string, KeyCommand> = {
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
  "ctrl+z": UNDO,
  a: "finish",
  b: "read",
  arrowup: "more",
  arrowdown: "fewer",
  escape: "cancel",
};

const REPEATING: readonly KeyCommand[] = [DRAW, "more", "fewer"];

/** Whether the key belongs to a text field or an open dialog, and so is no shortcut. */
export function isTaken({ target }: KeyboardEvent): boolean {
  const field = (target as Element).closest("input, textarea, select, [contenteditable]");
  return !!(field ?? document.querySelector("dialog[open]"));
}

const buttonOf = ({ target }: Event) => (target as Element).closest("button, summary");

/**
 * Listens on the whole page, so the game needs no focus. `run` says whether it used the key.
 *
 * Space presses a button that the player has just moved to. Once they have pressed that button
 * or played on, it only happens to have the focus, and Space draws again.
 */
export function useKeys(run: ((command: KeyCommand) => boolean) | undefined): void {
  const doneWith = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (!run) return;
    function onClick(event: MouseEvent): void {
      // A dialog gives the focus back to the button that opened it.
      if (!(event.target as Element).closest("dialog")) doneWith.current = buttonOf(event);
    }
    function onKeyDown(event: KeyboardEvent): void {
      if (isTaken(event)) return;
      if (event.key === "Tab") doneWith.current = null;
      const button = buttonOf(event);
      if (event.key === " " && button && button !== doneWith.current) return;
      const command = shortcutFor(event, COMMANDS);
      if (!command || (event.repeat && !REPEATING.includes(command))) return;
      doneWith.current = button;
      if (run?.(command)) event.preventDefault();
    }
    document.addEventListener("click", onClick, true);
    document.addEventListener("keydown", onKeyDown);
    return () => {
      document.removeEventListener("click", onClick, true);
      document.removeEventListener("keydown", onKeyDown);
    };
  });
}
