// Text that was typed in a dialog and not used yet. It is still there when the dialog opens again.
// It stays in memory, because some of it is secret.
import { type Signal, signal } from "@preact/signals";
import { switches } from "../net/session";

const drafts = new Map<string, Signal<string | null>>();
// One player's text is not shown to the next.
switches.subscribe(() => drafts.clear());

/** The text in the field with this name, or null if nothing was typed there. */
export function draft(field: string): Signal<string | null> {
  const text = drafts.get(field) ?? signal<string | null>(null);
  drafts.set(field, text);
  return text;
}

/** For a field's `onInput`. */
export const typingInto =
  (text: Signal<string | null>) =>
  (event: { currentTarget: HTMLInputElement }): void => {
    text.value = event.currentTarget.value;
  };
