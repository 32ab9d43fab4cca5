import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Answered } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Icon } from "../../widgets/Icon";

interface Props {
  title: string;
  besideTitle?: ComponentChildren;
  /** The screen above this one, if that is not the admin's first. */
  up?: [path: string, title: string];
  children: ComponentChildren;
}

/** One screen of the admin's page. */
export function Section({ title, besideTitle, up = ["/admin", t`Admin`], children }: Props) {
  return (
    <Frame title={title}>
      <div class="admin stack">
        <a class="button quiet admin-up" href={up[0]}>
          <Icon name="left" />
          {up[1]}
        </a>
        <div class="admin-title">
          <h1>
            <bdi>{title}</bdi>
          </h1>
          {besideTitle}
        </div>
        {children}
      </div>
    </Frame>
  );
}

/** Shows an answer once it has come, and until then that it is loading or why it failed. */
export function Loaded<T>(props: { of: Answered<T>; children: (answer: T) => ComponentChildren }) {
  const { answer, refusal } = props.of;
  return (
    <>
      {refusal && (
        <p class="failure" role="alert">
          {refusal.message}
        </p>
      )}
      {answer !== undefined && props.children(answer)}
      {answer === undefined && !refusal && (
        <p class="muted loading" role="status">
          {t`Loading…`}
        </p>
      )}
    </>
  );
}

/** A row of an `admin-rows` list. The whole of it is a link. */
export function Row(props: { href: string; heading: ComponentChildren; note?: string }) {
  return (
    <li>
      <a href={props.href}>
        <div>
          <p>{props.heading}</p>
          {props.note && <p class="muted small">{props.note}</p>}
        </div>
        <Icon name="right" />
      </a>
    </li>
  );
}
