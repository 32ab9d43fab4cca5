// Explains a page that would otherwise stay blank. This is a script of its own, built as ES5, so
// that it runs in browsers that can't even parse the app. ES5 has no `const` or `let`.
var TOO_OLD =
  "<h1>This browser is too old</h1><p>Canfield Race needs Chrome or Edge 108, Firefox 110, " +
  "Safari 16, or anything newer. Update this browser, or open the link in another.</p>";
var NOT_LOADED =
  "<h1>Canfield Race didn't load</h1><p>Check your connection and reload the page. " +
  "If that doesn't help, this browser may be too old.</p>";

function explainIfBlank(html: string): void {
  var app = document.getElementById("app");
  if (app && !app.textContent) app.innerHTML = `<main class="notice">${html}</main>`;
}

// A script's failure to download doesn't bubble, so the listener captures.
addEventListener(
  "error",
  (event) => {
    if (event.target instanceof HTMLScriptElement) explainIfBlank(NOT_LOADED);
  },
  true,
);
addEventListener("unhandledrejection", () => explainIfBlank(NOT_LOADED));

// The app's script has had its turn by now. It sets this mark if the browser can run it.
document.addEventListener("DOMContentLoaded", () => {
  if (!document.documentElement.hasAttribute("data-started")) explainIfBlank(TOO_OLD);
});
