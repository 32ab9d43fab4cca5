import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { address } from "../../browser/router";
import { isPrivate, siteName } from "../../browser/site";
import { inline } from "../../language/inline";
import { isAdmin, player } from "../../net/session";
import { announce } from "../../widgets/announce";
import { Icon, type IconName } from "../../widgets/Icon";
import logo from "./logo.svg";
import { OptionsButton } from "./Options";
import { Reporting, ReportsWaiting } from "./Reporting";

interface Props {
  title?: string;
  /** Use the window's whole width, as for many boards. */
  wide?: boolean;
  /** Goes at the end of the header, which then keeps only the link to the rules. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Frame({ title, wide, actions, children }: Props) {
  useTitle(title);
  const main = useRef<HTMLElement>(null);
  // The browser announces a page that it loads, but not one that takes another's place.
  useLayoutEffect(() => {
    if (history.state) announce(main.current?.querySelector("h1") ?? main.current);
  }, []);
  return (
    <div class="frame" data-wide={wide}>
      <header class="frame-header">
        <a class="brand" href="/" aria-label={t`${siteName}, home`}>
          <img src={logo} alt="" width="30" height="30" />
          <bdi translate={false}>{siteName}</bdi>
        </a>
        <nav aria-label={t`Site`}>
          {!actions && (player.value || !isPrivate) && (
            <>
              <Destination path="/daily" label={t`Daily`} icon="calendar" />
              <Destination path="/groups" label={t`Groups`} />
              <Destination path="/me" label={t`Profile`} icon="person" />
            </>
          )}
          <a class="button quiet" href="/rules">
            {t`Rules`}
          </a>
        </nav>
        <OptionsButton />
        {actions}
      </header>
      <main ref={main}>
        {isAdmin.value && !actions && !address.value.startsWith("/admin/") && <ReportsWaiting />}
        <Reporting>{children}</Reporting>
      </main>
    </div>
  );
}

/** A link in the header. On a narrow screen only its icon is shown. */
function Destination({ path, label, icon }: { path: string; label: string; icon?: IconName }) {
  const current = location.pathname.startsWith(path) ? "page" : undefined;
  return (
    <a
      class="button quiet destination"
      href={path}
      aria-label={label}
      aria-current={current}
      data-icon={icon}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </a>
  );
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${inline(title)} · ${inline(siteName)}` : siteName;
  }, [title]);
}
