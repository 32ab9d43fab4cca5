// This browser's subscription to Web Push.
import { t } from "@lingui/core/macro";
import { inChatApp } from "../browser/device";
import { language } from "../language/i18n";
import type { NewSubscription } from "../wire";
import { request } from "./api";

/** What would make push work here, or null if nothing stands in its way. */
export function obstacle(): string | null {
  if (!isSecureContext) {
    return t`Notifications need an address that begins with https. Ask whoever runs this server for one.`;
  }
  if (inChatApp()) return t`To get notifications, open this site in your browser, not a chat app.`;
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // Only Apple's browsers have this, and it is false outside the home screen.
    const outside = (navigator as { standalone?: boolean }).standalone === false;
    return outside && navigator.maxTouchPoints > 0
      ? t`On an iPhone or iPad, tap Share and then Add to Home Screen. Open the game from there, and turn notifications on.`
      : t`This browser has no notifications. An up-to-date Chrome, Edge, Firefox or Safari has them, outside a private window.`;
  }
  return Notification.permission === "denied"
    ? t`Notifications are blocked for this site. Allow them in this browser's settings.`
    : null;
}

export async function ownSubscription(): Promise<PushSubscription | null> {
  if (obstacle()) return null;
  const worker = await navigator.serviceWorker.getRegistration();
  return (await worker?.pushManager.getSubscription()) ?? null;
}

/** Call it straight from a tap, or Safari won't ask. It does nothing if the player says no. */
export async function subscribe(key: string): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") return;
  const subscription = await subscribeAfresh(key).catch(() => {
    throw new Error(t`This browser couldn't reach its notification service. Try again later.`);
  });
  const body = { ...subscription.toJSON(), language: language() } as NewSubscription;
  await request("PUT", "/api/players/me/subscription", { body });
}

/** An old subscription may be dead, or belong to whoever played in this browser before. */
async function subscribeAfresh(key: string): Promise<PushSubscription> {
  await (await ownSubscription())?.unsubscribe();
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

export async function unsubscribe(): Promise<void> {
  await request("DELETE", "/api/players/me/subscription");
  await (await ownSubscription())?.unsubscribe();
}
