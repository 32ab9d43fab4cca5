import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { preferences } from "./preferences";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.onchange = () => {
  systemIsDark.value = darkQuery.matches;
};

effect(() => {
  const system = systemIsDark.value ? "dark" : "light";
  const theme = preferences.theme.value;
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
});

render(<App />, document.getElementById("app") as HTMLElement);
