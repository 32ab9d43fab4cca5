import { useState } from "preact/hooks";
import { asPlayer, lockout } from "../net/session";
import { Ask } from "../ui/Ask";

export function OwnData() {
  const [asking, setAsking] = useState(false);
  async function erase(): Promise<void> {
    await asPlayer("DELETE", "/players/me");
    lockout.value = "deleted";
  }
  return (
    <section class="panel stack" aria-label="Your data">
      <h2>Your data</h2>
      <p class="muted small">The export is one file, with your profile and every run.</p>
      <div class="row spread">
        <a class="button" href="/api/players/me/export" download>
          Export
        </a>
        <button type="button" class="button danger" onClick={() => setAsking(true)}>
          Delete me
        </button>
      </div>
      {asking && (
        <Ask
          title="Delete yourself?"
          yes="Delete for good"
          look="danger"
          onYes={erase}
          onClose={() => setAsking(false)}
        >
          Your name, streak, profile, chat lines and challenges are erased, you leave your groups,
          and every device is signed out. Your runs stay in replays and on leaderboards as
          "Anonymous". This can't be undone.
        </Ask>
      )}
    </section>
  );
}
