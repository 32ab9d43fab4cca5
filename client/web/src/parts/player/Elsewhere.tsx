import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { inChatApp } from "../../browser/device";
import { Icon } from "../../widgets/Icon";
import { lazy } from "../frame/lazy";

const LinkDialog = lazy(async () => (await import("./LinkDialog")).LinkDialog);

interface Props {
  /** The page on which the other browser carries on. */
  to: string;
  label?: string;
  look?: string;
}

export function ElsewhereButton({
  to,
  label = t`Continue on another device or browser`,
  look = "",
}: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={`button elsewhere ${look}`} onClick={() => setOpen(true)}>
        <Icon name="devices" />
        {label}
      </button>
      {open && <LinkDialog to={to} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Offers to move out of a chat app's browser. Other browsers show nothing. */
export function ChatAppNotice({ to }: { to: string }) {
  if (!inChatApp()) return null;
  return (
    <aside class="chat-app row spread">
      <p class="small">{t`This looks like a chat app's browser, which may forget who you are.`}</p>
      <ElsewhereButton to={to} label={t`Move to your own browser`} look="primary small" />
    </aside>
  );
}
