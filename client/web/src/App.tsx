import { useEffect, useState } from "preact/hooks";
import { BehindDoor } from "./door/Door";
import { lockout, player, switches } from "./net/session";
import { LockedOut } from "./profile/LockedOut";
import { nowPlayingAs, Switched } from "./profile/Switched";
import { address } from "./router";
import { type Page, routeTo } from "./routes";
import { Frame } from "./ui/Frame";
import { Loading, Notice } from "./ui/Notice";
import { Toasts, toast } from "./ui/toast";
import { UpgradeOffer } from "./ui/UpgradeOffer";
import { checkForUpgrade, upgraded } from "./upgrade";

/** These pages load nothing of a player's own, and have progress that a fresh start would lose. */
const IMPERSONAL = /^\/(learn|link|overlay|rules)\b/;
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
    if (current !== firstSeen && !SEATED.test(path)) toast(`${nowPlayingAs()}.`);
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

let pagesOpened = 0;

function Route({ path }: { path: string }) {
  const [pattern, load] = routeTo(path) ?? [];
  const [loaded, setLoaded] = useState<{ Page: Page } | null>(null);
  useEffect(() => {
    // A new version of the client is loaded between two pages, where a reload loses nothing.
    if (upgraded.peek()) return location.reload();
    if (pagesOpened++) checkForUpgrade();
    load?.().then((Page) => setLoaded({ Page }));
  }, []);
  if (!pattern) return <NotFound />;
  return loaded ? <loaded.Page id={pattern.exec(path)?.[1] ?? ""} /> : <Loading />;
}

function NotFound() {
  return (
    <Frame title="Page not found">
      <Notice title="There is no such page" text="Check that the whole link was copied." />
    </Frame>
  );
}
