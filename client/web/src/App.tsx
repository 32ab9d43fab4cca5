import { useEffect, useState } from "preact/hooks";
import { lockout } from "./net/session";
import { LockedOut } from "./profile/LockedOut";
import { address } from "./router";
import { type Page, ROUTES } from "./routes";
import { Frame } from "./ui/Frame";
import { Loading, Notice } from "./ui/Notice";
import { Toasts } from "./ui/toast";
import { UpgradeOffer } from "./ui/UpgradeOffer";
import { checkForUpgrade, upgraded } from "./upgrade";

export function App() {
  const [path = "/"] = address.value.split("?");
  return (
    <>
      {lockout.value ? (
        <LockedOut why={lockout.value} />
      ) : (
        <Route key={address.value} path={path} />
      )}
      <UpgradeOffer />
      <Toasts />
    </>
  );
}

let pagesOpened = 0;

function Route({ path }: { path: string }) {
  const [pattern, load] = ROUTES.find(([pattern]) => pattern.test(path)) ?? [];
  const [loaded, setLoaded] = useState<{ Page: Page } | null>(null);
  useEffect(() => {
    // Between two pages there is nothing to lose, so that is when a new version is taken.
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
