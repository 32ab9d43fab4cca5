import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/sections.css";
import "./styles/fallbacks.css";
import "./styles/forced-themes.css";
import "./styles/large-text.css";
import "./styles/languages.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { followLanguage } from "./language/loading";
import { media } from "./media";
import { keepOptionsWithPlayer } from "./net/options";
import { preferences } from "./preferences";
import { surviveTranslation } from "./translation";
import { ignoreKeysOfInputMethods } from "./ui/composing";
import { ignoreStrayDoubleTaps } from "./ui/doubleTap";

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
  await followLanguage();
  surviveTranslation(root, () => render(<App />, root));
}

// Otherwise watchdog.ts says that the browser is too old.
if (browserWillDo()) start(document.getElementById("app") as HTMLElement);
