import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { Frame } from "../../parts/frame/Frame";
import { DeliveryFailures } from "./Announcements";
import { Door } from "./Door";
import { GroupsSection } from "./Groups";
import { Log } from "./Log";
import { PlayersSection } from "./Player";
import { Reports } from "./Reports";
import { Row } from "./Section";
import { Server } from "./Server";

interface Listed {
  title: string;
  note: string;
  /** The path is /admin/NAME/ID/PART, and what it leaves out is "". */
  Screen: ComponentType<{ id: string; part: string }>;
}

const sections = (): Record<string, Listed> => ({
  players: {
    title: t`Players`,
    note: t`Help someone back in, rename or ban`,
    Screen: PlayersSection,
  },
  groups: {
    title: t`Groups`,
    note: t`See who is in them, or change an owner`,
    Screen: GroupsSection,
  },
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
  const [name, id = "", part = ""] = place.split("/");
  const all = Object.entries(sections());
  const chosen = all.find(([each]) => each === name)?.[1];
  if (chosen) return <chosen.Screen id={id} part={part} />;
  return (
    <Frame title={t`Admin`}>
      <div class="admin stack">
        <h1>{t`Admin`}</h1>
        <DeliveryFailures />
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
