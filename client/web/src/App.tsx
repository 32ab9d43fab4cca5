import { useEffect, useState } from "preact/hooks";
import { lockout } from "./net/session";
import { LockedOut } from "./profile/LockedOut";
import { address } from "./router";
import { type Page, ROUTES } from "./routes";
import { Frame } from "./ui/Frame";
import { Loading, Notice } from "./ui/Notice";
import { Toasts } from "./ui/toast";

export function App() {
  const [path = "/"] = address.value.split("?");
  return (
    <>
      {lockout.value ? (
        <LockedOut why={lockout.value} />
      ) : (
        <Route key={address.value} path={path} />
      )}
      <Toasts />
    </>
  );
}

function Route({ path }: { path: string }) {
  const [pattern, load] = ROUTES.find(([pattern]) => pattern.test(path)) ?? [];
  const [loaded, setLoaded] = useState<{ Page: Page } | null>(null);
  useEffect(() => {
    load?.().then(
      (Page) => setLoaded({ Page }),
      () => setLoaded({ Page: Outdated }),
    );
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

/** A page's script is missing when the link is down, or the server was upgraded meanwhile. */
function Outdated() {
  return (
    <Frame>
      <Notice
        title="This page didn't load"
        text="The connection dropped, or the server has a newer version. Reloading loses nothing."
      >
        <button type="button" class="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </Notice>
    </Frame>
  );
}
