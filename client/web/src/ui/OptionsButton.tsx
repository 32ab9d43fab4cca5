import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { isTaken } from "../table/keys";
import { shortcutFor } from "../table/shortcuts";
import { IconButton } from "./Icon";
import { Options, Shortcuts } from "./Options";

/** Opens the options. While it is on the page, `?` opens the shortcuts. */
export function OptionsButton() {
  const [open, setOpen] = useState<"options" | "shortcuts" | null>(null);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!isTaken(event) && shortcutFor(event, { "?": true })) setOpen("shortcuts");
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const close = () => setOpen(null);
  return (
    <>
      <IconButton icon="sliders" label={t`Options`} onClick={() => setOpen("options")} />
      {open === "options" && <Options onClose={close} onShortcuts={() => setOpen("shortcuts")} />}
      {open === "shortcuts" && <Shortcuts onClose={close} />}
    </>
  );
}
