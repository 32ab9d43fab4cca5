import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { toast } from "../browser/toast";
import { Icon } from "./Icon";

const CONFIRMED_MS = 2000;

interface Props {
  text: string;
  label: string;
  /** With this, a device that has a share sheet opens that instead, and the button says so. */
  share?: string;
  /** What the text is, unless it is a link. */
  what?: "Key" | "Result";
  /** The button's further classes. */
  look?: string;
}

export function CopyButton({ text, label, share, what, look = "" }: Props) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setCopied, CONFIRMED_MS, false);
    return () => clearTimeout(timer);
  }, [copied]);

  const sharing = share && "share" in navigator;
  async function onClick(): Promise<void> {
    if (sharing && (await openShareSheet(what ? { text } : { url: text }))) return;
    const done = await copy(text);
    setCopied(done);
    const confirmations = { Link: t`Link copied`, Key: t`Key copied`, Result: t`Result copied` };
    toast(done ? confirmations[what ?? "Link"] : t`This browser doesn't allow copying.`);
  }
  return (
    <button type="button" class={`button ${look}`} onClick={onClick}>
      <Icon name={copied ? "check" : what ? "cards" : "link"} />
      {sharing ? share : label}
    </button>
  );
}

/** Resolves to whether the sheet opened, even if the player then closed it. */
const openShareSheet = (data: ShareData): Promise<boolean> =>
  navigator.share(data).then(
    () => true,
    ({ name }: Error) => name === "AbortError",
  );

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelection(text);
  }
}

/** Over plain HTTP, as on a LAN, there is no clipboard API. */
function copySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "visually-hidden" });
  field.style.position = "fixed";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const done = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return done;
}
