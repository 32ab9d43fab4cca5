import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { BehindDoor } from "./door/Door";
import { lockout, player, switches } from "./net/session";
import { LockedOut } from "./profile/LockedOut";
import { nowPlayingAs, Switched } from "./profile/Switched";
import { address } from "./router";
import { ROUTES, routeTo } from "./routes";
import { Frame } from "./ui/Frame";
import { lazy } from "./ui/lazy";
import { Loading, Notice } from "./ui/Notice";
import { Toasts, toast } from "./ui/toast";
import { UpgradeOffer } from "./ui/UpgradeOffer";
import { checkForUpgrade, upgraded } from "./upgrade";

/** These pages load nothing of a player's own, and have progress that a fresh start would lose. */
const IMPERSONAL = /^\/(learn|link|overlay|rules|screen)\b/;
/** Opening this page takes a seat. */
const SEATED = /^\/r\//;

export function App() {
  const [path = "/"] = address.value.split("?");
  return (
    <>
      {lockout.value && <LockedOut why={lockout.value} />}
      <ForPlayer key={address.value} path={path} />
      <UpgradeOffer />
      <Toasts />
    </>
  );
}

/** When the browser's player changes, the page starts afresh and keeps nothing of the last one. */
function ForPlayer({ path }: { path: string }) {
  const current = switches.value;
  const id = player.value?.id;
  const [firstSeen] = useState(current);
  const [seatedAs, setSeatedAs] = useState(id);
  useEffect(() => setSeatedAs(seatedAs ?? id), [id]);
  useEffect(() => {
    if (current !== firstSeen && !SEATED.test(path)) toast(nowPlayingAs());
  }, [current]);
  if (lockout.value) return null;
  if (SEATED.test(path) && seatedAs && seatedAs !== id) {
    return <Switched onContinue={() => setSeatedAs(id)} />;
  }
  return (
    <BehindDoor path={path}>
      <Route key={IMPERSONAL.test(path) ? 0 : current} path={path} />
    </BehindDoor>
  );
}

const PAGES = new Map(ROUTES.map(([pattern, load]) => [pattern, lazy(load, "page")]));

let pagesOpened = 0;

function Route({ path }: { path: string }) {
  const [pattern] = routeTo(path) ?? [];
  const Page = pattern && PAGES.get(pattern);
  const [outdated] = useState(upgraded.peek());
  useEffect(() => {
    // A new version of the client is loaded between two pages, where a reload loses nothing.
    if (outdated) return location.reload();
    if (pagesOpened++) checkForUpgrade();
  }, []);
  if (!Page) return <NotFound />;
  return outdated ? <Loading /> : <Page id={pattern.exec(path)?.[1] ?? ""} />;
}

function NotFound() {
  return (
    <Frame title={t`Page not found`}>
      <Notice title={t`There is no such page`} text={t`Check that the whole link was copied.`} />
    </Frame>
  );
}
