import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { followLanguage } from "./browser/catalogues";
import { media } from "./browser/media";
import { preferences } from "./browser/preferences";
import { ignoreKeysOfInputMethods, ignoreStrayDoubleTaps } from "./browser/strayInput";
import { surviveTranslation } from "./browser/translator";
import { showLooking } from "./net/looking";
import { keepOptionsWithPlayer } from "./net/options";

/** The build fills in the address of polyfills.ts. */
declare const POLYFILLS: string;

ignoreStrayDoubleTaps();
ignoreKeysOfInputMethods();

const systemIsDark = media("(prefers-color-scheme: dark)");

effect(() => {
  const system = systemIsDark.value ? "dark" : "light";
  const theme = preferences.theme.value;
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
});

/** Tests for the newest features that pages need. The overlay needs fewer, for the sake of OBS. */
function browserWillDo(): boolean {
  if (!("findLast" in Array.prototype && window.ResizeObserver)) return false;
  if (location.pathname.startsWith("/overlay/")) return true;
  return CSS.supports("(height: 1svh) and (container-type: size)") && !!window.HTMLDialogElement;
}

async function start(root: HTMLElement): Promise<void> {
  document.documentElement.dataset.started = "";
  const methods = ["toReversed", "toSorted", "toSpliced", "with"];
  if (!methods.every((method) => method in Array.prototype)) await import(POLYFILLS);
  keepOptionsWithPlayer();
  showLooking();
  await followLanguage();
  surviveTranslation(root, () => render(<App />, root));
}

// Otherwise watchdog.ts says that the browser is too old.
if (browserWillDo()) start(document.getElementById("app") as HTMLElement);
