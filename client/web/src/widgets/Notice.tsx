import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Socket } from "../net/socket";

/** A page's whole content when there is nothing else to show. The children are its buttons. */
export function Notice(props: { title: string; text?: string; children?: ComponentChildren }) {
  return (
    <section class="notice">
      <Fan />
      <h1>{props.title}</h1>
      {props.text && <p class="muted">{props.text}</p>}
      <div class="row">
        {props.children}
        <a class="button" href="/">
          {t`Home`}
        </a>
      </div>
    </section>
  );
}

/** It fades in late, so that a quick load doesn't flash. */
export function Loading({ text = t`Loading…` }: { text?: string }) {
  return (
    <div class="notice loading" role="status">
      <Fan />
      <p class="muted">{text}</p>
    </div>
  );
}

export function Reconnecting({ socket, text = "" }: { socket: Socket; text?: string }) {
  const advice = socket.obstacle.value?.message ?? text;
  return (
    <div role="status">
      {socket.status.value === "reconnecting" && (
        <p class="reconnecting">
          {t`Reconnecting…`} {advice}
        </p>
      )}
    </div>
  );
}

export function Fan() {
  return (
    <div class="fan" aria-hidden="true">
      <i />
      <i />
      <i />
    </div>
  );
}
