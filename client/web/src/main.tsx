import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/sections.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { media } from "./media";
import { preferences } from "./preferences";

const systemIsDark = media("(prefers-color-scheme: dark)");

effect(() => {
  const system = systemIsDark.value ? "dark" : "light";
  const theme = preferences.theme.value;
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
});

render(<App />, document.getElementById("app") as HTMLElement);
