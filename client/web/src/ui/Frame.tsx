import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import logo from "./logo.svg";
import { OptionsButton } from "./OptionsButton";
import "./frame.css";

const NAVIGATION = [{ path: "/rules", label: "Rules" }];

interface Props {
  title?: string;
  /** Use the window's whole width, as for many boards. */
  wide?: boolean;
  /** Goes at the end of the header. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Frame({ title, wide, actions, children }: Props) {
  useTitle(title);
  return (
    <div class="frame" data-wide={wide}>
      <header class="frame-header">
        <a class="brand" href="/" aria-label="Canfield Race, home">
          <img src={logo} alt="" width="30" height="30" />
          <span>Canfield Race</span>
        </a>
        <nav aria-label="Site">
          {NAVIGATION.map(({ path, label }) => (
            <a key={path} class="button quiet" href={path}>
              {label}
            </a>
          ))}
        </nav>
        <OptionsButton />
        {actions}
      </header>
      <main>{children}</main>
    </div>
  );
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Canfield Race` : "Canfield Race";
  }, [title]);
}
