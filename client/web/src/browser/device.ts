// What the user agent says of this browser. In each list the first match counts.
import { t } from "@lingui/core/macro";

const CHAT_APP =
  /FBA[NV]|FB_IAB|Instagram|Line\/|MicroMessenger|KAKAOTALK|Snapchat|Telegram|WhatsApp|; wv\)/;
/** Safari and the other real browsers on iOS all say "Safari". An app's own web view doesn't. */
const IOS_WEB_VIEW = /(iPhone|iPad)(?!.*Safari)/;

const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Samsung: /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /AppleWebKit/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

const firstOf = (patterns: Record<string, RegExp>): string | undefined =>
  Object.entries(patterns).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0];

/** Such a browser has cookies of its own, and is often closed with the chat. */
export function inChatApp(): boolean {
  const installed = matchMedia("(display-mode: standalone)").matches;
  return !installed && [CHAT_APP, IOS_WEB_VIEW].some((app) => app.test(navigator.userAgent));
}

export function deviceName(): string {
  const browser = inChatApp() ? t`Chat app` : (firstOf(BROWSERS) ?? t`Browser`);
  const system = firstOf(SYSTEMS);
  return system
    ? t({ message: `${browser} on ${system}`, comment: "A device's name: Firefox on Android." })
    : browser;
}
