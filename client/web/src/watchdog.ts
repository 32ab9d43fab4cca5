// Explains a page that would otherwise stay blank. This is a script of its own, built as ES5, so
// that it runs in browsers that can't even parse the app. ES5 has no `const` or `let`.
import { msg } from "@lingui/core/macro";

/** No catalogue may have loaded, so the build turns each `msg` here into all its translations. */
type Translations = Record<string, string>;

/** A TV's own browser can't be updated. One that doesn't name itself is known by its page. */
function isTv(): boolean {
  var names = /TV|Tizen|Web0S|NetCast|BRAVIA|VIDAA|Viera|Roku|CrKey|\bAFT|PlayStation|Xbox/;
  return names.test(navigator.userAgent) || /^\/screen\b/.test(location.pathname);
}

function tooOld(): object[] {
  return [
    msg`This browser is too old`,
    isTv()
      ? msg`To show the race on this TV, open this page on a phone or laptop. Then cast the tab, mirror the screen, or use an HDMI cable.`
      : msg`Canfield Race needs Chrome or Edge 108, Firefox 110, Safari 16, or anything newer. Update this browser, or open the link in another.`,
  ];
}

function notLoaded(): object[] {
  return [
    msg`Canfield Race didn't load`,
    msg`Check your connection and reload the page. If that doesn't help, this browser may be too old.`,
  ];
}

/** The choice in Options comes before the browser's own languages. */
function wantedLanguages(): string[] {
  var wanted = (navigator.languages || [navigator.language]).slice();
  try {
    wanted.unshift(localStorage.getItem("canfield.language") || "");
  } catch (_blocked) {}
  return wanted.map((tag) => tag.split("-")[0] as string);
}

function explainIfBlank(notice: object[]): void {
  var app = document.getElementById("app");
  var heading = notice[0] as Translations;
  var text = notice[1] as Translations;
  var language = wantedLanguages().filter((each) => heading[each])[0] || "en";
  if (!app || app.textContent) return;
  app.innerHTML = `<main class="notice" lang="${language}"><h1>${heading[language]}</h1><p>${text[language]}</p></main>`;
}

// A script's failure to download doesn't bubble, so the listener captures.
addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement) explainIfBlank(notLoaded());
  },
  true,
);
addEventListener("unhandledrejection", () => explainIfBlank(notLoaded()));

// The app's script has had its turn by now. It sets this mark if the browser can run it.
document.addEventListener("DOMContentLoaded", () => {
  if (!document.documentElement.hasAttribute("data-started")) explainIfBlank(tooOld());
});
