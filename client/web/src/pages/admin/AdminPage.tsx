import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { Frame } from "../../parts/frame/Frame";
import { Door } from "./Door";
import { Log } from "./Log";
import { Reports } from "./Reports";
import { Row } from "./Section";
import { Server } from "./Server";

interface Listed {
  title: string;
  note: string;
  /** `id` is what follows the section's name in the path, or "". */
  Screen: ComponentType<{ id: string }>;
}

/** Each is at /admin/NAME. */
const sections = (): Record<string, Listed> => ({
  door: { title: t`The door`, note: t`Who came in lately, and how`, Screen: Door },
  reports: {
    title: t`Reports`,
    note: t`Names and results that players have reported`,
    Screen: Reports,
  },
  server: { title: t`The server`, note: t`Health, backups and who is online`, Screen: Server },
  log: { title: t`What admins did`, note: t`Who changed what, and when`, Screen: Log },
});

export function AdminPage({ id: place }: { id: string }) {
  const [name, id = ""] = place.split("/");
  const all = Object.entries(sections());
  const chosen = all.find(([each]) => each === name)?.[1];
  if (chosen) return <chosen.Screen id={id} />;
  return (
    <Frame title={t`Admin`}>
      <div class="admin stack">
        <h1>{t`Admin`}</h1>
        <ul class="panel admin-rows">
          {all.map(([each, { title, note }]) => (
            <Row key={each} href={`/admin/${each}`} heading={title} note={note} />
          ))}
        </ul>
        <p class="muted small">{t`Only admins see this page.`}</p>
      </div>
    </Frame>
  );
}
