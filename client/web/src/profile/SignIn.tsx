import { useState } from "preact/hooks";
import { request } from "../net/api";
import { player } from "../net/session";
import { deviceName } from "./device";
import "./profile.css";

/** `secret` came in a link. Without it the visitor types one. Either way it waits for a tap. */
export function SignIn({ secret, to = "/me" }: { secret?: string; to?: string }) {
  const [typed, setTyped] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const typing = !secret || !!problem;
  const current = player.value;

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    setBusy(true);
    try {
      await request("POST", "/session", { secret: typed || secret, device: deviceName() });
      // A fresh page keeps nothing of the player who was here before.
      location.replace(to);
    } catch (refusal) {
      setProblem((refusal as Error).message);
      setBusy(false);
    }
  }
  return (
    <form class="stack" onSubmit={onSubmit}>
      {typing && (
        <label class="field">
          <span>Link code or recovery key</span>
          <input
            class="input"
            placeholder="XXX-XXX-XXX"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            required={!secret}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      {current && (
        <p class="caution small">
          This browser now plays as <bdi class="chat-name">{current.name}</bdi>, and signing in
          replaces that player. Results are not merged: to get them back you need their recovery key
          or another of their devices.
        </p>
      )}
      <button type="submit" class="button primary" disabled={busy}>
        {current ? "Replace and sign in" : "Sign in"}
      </button>
    </form>
  );
}
