// Loads a page, or a large part of one, when it is first shown. build.js makes a file of each
// module that is named in an `import()`.
import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messagesLoaded } from "../../browser/catalogues";
import { checkForUpgrade, upgraded } from "../../browser/upgrade";
import { Loading, Notice } from "../../widgets/Notice";
import { Frame } from "./Frame";

/** What a component leaves in its place while it is loading, and if it can't be loaded. */
interface StandIn {
  Waiting: ComponentType;
  Failed: ComponentType;
}

const nothing = () => null;

const STAND_INS = {
  page: { Waiting: () => <Loading />, Failed: PageFailed },
  part: { Waiting: PartLoading, Failed: PartFailed },
  /** Something that the page does well enough without. */
  extra: { Waiting: nothing, Failed: nothing },
} satisfies Record<string, StandIn>;

/**
 * A component whose code is fetched when it is first shown. Call this once, outside any component.
 *
 * Its `preload` fetches the code sooner, and resolves to whether that worked. Whatever a racer
 * needs after the deal must be preloaded, since their link may be down by then.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  kind: keyof typeof STAND_INS = "part",
): ComponentType<Props> & { preload(): Promise<boolean> } {
  const { Waiting, Failed }: StandIn = STAND_INS[kind];
  let Loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<boolean> {
    if (Loaded) return true;
    const component = await load().catch(() => undefined);
    await messagesLoaded();
    Loaded ??= component;
    return !!Loaded;
  }
  function Lazy(props: Props) {
    const [loaded, setLoaded] = useState(Loaded && true);
    useEffect(() => void preload().then(setLoaded), []);
    if (Loaded) return <Loaded {...props} />;
    return loaded === false ? <Failed /> : <Waiting />;
  }
  return Object.assign(Lazy, { preload });
}

function PageFailed() {
  // An upgraded server no longer has this build's files. Between pages, a reload loses nothing.
  useEffect(() => {
    checkForUpgrade();
    return upgraded.subscribe((now) => now && location.reload());
  }, []);
  const title = t`This page didn't load`;
  return (
    <Frame title={title}>
      <Notice title={title} text={t`Check your connection, and try again.`}>
        <TryAgain />
      </Notice>
    </Frame>
  );
}

function PartLoading() {
  return (
    <p class="muted loading" role="status">
      {t`Loading…`}
    </p>
  );
}

function PartFailed() {
  return (
    <div class="caution row spread">
      <p role="alert">{t`This part of the page didn't load.`}</p>
      <TryAgain />
    </div>
  );
}

/**
 * Browsers remember that an `import()` failed until the page is reloaded. Reloading with the link
 * down would swap the page for the browser's error page, so the server is asked first.
 */
function TryAgain() {
  const [unreachable, setUnreachable] = useState(false);
  async function reload(): Promise<void> {
    setUnreachable(false);
    if (await checkForUpgrade()) location.reload();
    else setUnreachable(true);
  }
  return (
    <button type="button" class="button primary" aria-live="polite" onClick={reload}>
      {unreachable ? t`Still no connection. Try again` : t`Try again`}
    </button>
  );
}
