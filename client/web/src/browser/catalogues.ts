// Keeps the page in the language that the player wants, and fetches its catalogue as needed.

import type { Messages } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { activate, type Language, language, partsInUse } from "../language/i18n";
import { bestLanguage } from "../language/matching";
import { preferences } from "./preferences";
import { toast } from "./toast";
import { until } from "./until";
import { checkForUpgrade } from "./upgrade";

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

/** Code that loads lazily has its own English, and does without a part that fails to load. */
async function fetchCatalogue(target: Language): Promise<Messages> {
  const later = target === "en" ? [] : [...partsInUse];
  const parts = await Promise.all([
    fetchPart(`${target}-core`),
    ...later.map((part) => fetchPart(`${target}-${part}`).catch(() => ({}))),
  ]);
  return Object.assign({}, ...parts);
}

/** Whether any catalogue is active yet. Nothing can be drawn before that. */
const ready = signal(false);

async function catchUp(): Promise<void> {
  const target = wanted.peek();
  if (ready.peek() && target === "en" && language() === "en") return;
  const messages = await fetchCatalogue(target).catch(() => null);
  if (target !== wanted.peek()) return;
  if (messages) return show(target, messages);
  checkForUpgrade(); // An upgraded server no longer has this build's files.
  // Without a catalogue there are no words to say it in yet.
  until(() => ready.value).then(() => {
    if (wanted.peek() !== language()) toast(t`Your language didn't load. Check your connection.`);
  });
}

function show(target: Language, messages: Messages): void {
  activate(target, messages);
  document.documentElement.lang = target;
  ready.value = true;
}

/** Resolves when the code loaded so far has its messages, or they are not worth waiting for. */
export const messagesLoaded = (): Promise<unknown> =>
  Promise.race([catchUp(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/** Call this once, before anything is drawn. It rejects only if English can't be had either. */
export async function followLanguage(): Promise<void> {
  wanted.subscribe(catchUp);
  addEventListener("online", catchUp);
  await messagesLoaded();
  if (ready.peek()) return;
  const english = await fetchCatalogue("en");
  if (!ready.peek()) show("en", english);
}
