// Keeps the page in the language that the player wants, and fetches its catalogue as needed.

import type { Messages } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { computed, effect } from "@preact/signals";
import { preferences } from "../preferences";
import { toast } from "../ui/toast";
import { checkForUpgrade } from "../upgrade";
import { activate, language, partsInUse } from "./i18n";
import { bestLanguage } from "./matching";

/** The hash that ends the name of every catalogue's file. The build writes it into the document. */
const HASH = document.querySelector<HTMLMetaElement>("meta[name=canfield-catalogues]")?.content;

/** A page waits this long for its catalogue. Then it shows English until the catalogue comes. */
const PATIENCE_MS = 3000;

const wanted = computed(() => {
  const choice = preferences.language.value;
  return choice === "browser" ? bestLanguage(navigator.languages) : choice;
});

const requests = new Map<string, Promise<Messages>>();

/** Unlike an `import()`, a `fetch` that has failed can be tried again. */
function fetchPart(name: string): Promise<Messages> {
  const request =
    requests.get(name) ??
    fetch(`/static/${name}-${HASH}.json`).then((response) =>
      response.ok ? response.json() : Promise.reject(new Error(response.statusText)),
    );
  requests.set(name, request);
  request.catch(() => requests.delete(name));
  return request;
}

async function catchUp(): Promise<void> {
  const target = wanted.peek();
  if (target === "en" && language() === "en") return;
  const parts = target === "en" ? [] : [...partsInUse];
  try {
    const loaded = await Promise.all(parts.map((part) => fetchPart(`${target}-${part}`)));
    if (target === wanted.peek()) activate(target, Object.assign({}, ...loaded));
  } catch {
    if (wanted.peek() !== language()) toast(t`Your language didn't load. Check your connection.`);
    checkForUpgrade(); // An upgraded server no longer has this build's files.
  }
}

/** Resolves when the code loaded so far has its messages, or they are not worth waiting for. */
export const messagesLoaded = (): Promise<unknown> =>
  Promise.race([catchUp(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/** Call this once, before anything is drawn or loaded lazily. */
export function followLanguage(): Promise<unknown> {
  // The messages of everything in the first script are in one part, whatever their folders.
  partsInUse.clear();
  partsInUse.add("core");
  effect(() => {
    document.documentElement.lang = language();
  });
  wanted.subscribe(catchUp);
  addEventListener("online", catchUp);
  return messagesLoaded();
}
