import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { address } from "../browser/router";
import { Toasts, toast } from "../browser/toast";
import { checkForUpgrade, upgraded } from "../browser/upgrade";
import { isAdmin, loadSession, lockout, player, switches } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Frame } from "../parts/frame/Frame";
import { lazy } from "../parts/frame/lazy";
import { Loading, Notice } from "../widgets/Notice";
import { LockedOut } from "./LockedOut";
import { IfAdmitted } from "./PrivateServer";
import { ROUTES, routeTo } from "./routes";
import { nowPlayingAs, Switched } from "./Switched";
import { UpgradeOffer } from "./UpgradeOffer";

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
    <IfAdmitted path={path}>
      <Route key={IMPERSONAL.test(path) ? 0 : current} path={path} />
    </IfAdmitted>
  );
}

const PAGES = new Map(ROUTES.map(([pattern, load]) => [pattern, lazy(load, "page")]));

let pagesOpened = 0;

function Route({ path }: { path: string }) {
  const [pattern, , access] = routeTo(path) ?? [];
  const Page = pattern && PAGES.get(pattern);
  const [outdated] = useState(upgraded.peek());
  useEffect(() => {
    // A new version of the client is loaded between two pages, where a reload loses nothing.
    if (outdated) return location.reload();
    if (pagesOpened++) checkForUpgrade();
  }, []);
  if (!Page) return <NotFound />;
  if (access === "admin" && !isAdmin.value) return <NotFoundOnceKnown />;
  return outdated ? <Loading /> : <Page id={pattern.exec(path)?.[1] ?? ""} />;
}

/** Until the session has loaded, the visitor may yet turn out to be an admin. */
function NotFoundOnceKnown() {
  return useAnswer(() => loadSession().then(() => true), []).answer ? <NotFound /> : <Loading />;
}

function NotFound() {
  return (
    <Frame title={t`Page not found`}>
      <Notice title={t`There is no such page`} text={t`Check that the whole link was copied.`} />
    </Frame>
  );
}
