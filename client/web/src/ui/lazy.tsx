// Loads a page, or a large part of one, when it is first shown. build.js makes a file of each
// module that is named in an `import()`.
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { checkForUpgrade, upgraded } from "../upgrade";
import { Frame } from "./Frame";
import { Loading, Notice } from "./Notice";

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
 * Don't use it for anything that a racer needs between the deal and the result, when their link
 * may be down.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  kind: keyof typeof STAND_INS = "part",
): ComponentType<Props> {
  const { Waiting, Failed }: StandIn = STAND_INS[kind];
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const [outcome, setOutcome] = useState<"loaded" | "failed">();
    useEffect(() => {
      if (Loaded) return setOutcome("loaded");
      load().then(
        (component) => {
          Loaded = component;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return outcome === "failed" ? <Failed /> : <Waiting />;
  };
}

function PageFailed() {
  // An upgraded server no longer has this build's files. Between pages, a reload loses nothing.
  useEffect(() => {
    checkForUpgrade();
    return upgraded.subscribe((now) => now && location.reload());
  }, []);
  const title = "This page didn't load";
  return (
    <Frame title={title}>
      <Notice title={title} text="Check your connection, and try again.">
        <TryAgain />
      </Notice>
    </Frame>
  );
}

function PartLoading() {
  return (
    <p class="muted loading" role="status">
      Loading…
    </p>
  );
}

function PartFailed() {
  return (
    <div class="caution row spread">
      <p role="alert">This part of the page didn't load.</p>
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
      {unreachable ? "Still no connection. Try again" : "Try again"}
    </button>
  );
}
