import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { dateAndTime, number, timeAgo } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import type { BackupStatus, ServerStatus } from "../../wire";
import { Loaded, Row, Section } from "./Section";

const IDLE_MS = 5000;

function size(bytes: number): string {
  const [unit, each] =
    bytes >= 1e9 ? ["gigabyte", 1e9] : bytes >= 1e6 ? ["megabyte", 1e6] : ["kilobyte", 1e3];
  return number(bytes / each, { style: "unit", unit, maximumSignificantDigits: 2 });
}

function troubles({ can_store, disk_low, failing_jobs, backups }: ServerStatus): string[] {
  const ofBackups = {
    full: t`Backups are failing: their disk is nearly full.`,
    no_disk: t`Backups are failing: their disk is not connected.`,
    unwritable: t`Backups are failing: the server can't write to their folder.`,
    interrupted: t`The last backup was interrupted. The server will try again.`,
  };
  return [
    !can_store && t`The server can't save anything, so nobody can play. Its log says why.`,
    disk_low && t`The server's disk is nearly full.`,
    failing_jobs > 0 && t`Some results or deletions are stuck. The server keeps trying.`,
    backups?.trouble && ofBackups[backups.trouble],
    !backups && t`This server makes no backups. Whoever runs it can give it a folder for them.`,
  ].filter((each): each is string => Boolean(each));
}

export function Server() {
  const [taps, setTaps] = useState(0);
  const status = useAnswer(
    () => request("GET", "/api/admin/server"),
    [taps],
    ({ backups }) => (backups?.running ? 0 : IDLE_MS),
  );
  return (
    <Section title={t`The server`}>
      <Loaded of={status}>
        {(server) => (
          <>
            <Health server={server} />
            {server.backups && (
              <Backups of={server.backups} now={server.now} onAsked={() => setTaps(taps + 1)} />
            )}
            <Online server={server} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Health({ server }: { server: ServerStatus }) {
  const { version, free_bytes } = server;
  const found = troubles(server);
  const used = size(server.data_bytes);
  const free = free_bytes !== null && size(free_bytes);
  return (
    <section class="panel stack">
      <h2 aria-live="polite">{found.length ? t`Something needs attention` : t`All is well`}</h2>
      {found.map((trouble) => (
        <p key={trouble} class="failure">
          {trouble}
        </p>
      ))}
      <p class="muted">
        {free
          ? t`The data takes ${used}, and the disk has ${free} free.`
          : t`The data takes ${used}.`}
      </p>
      <p class="muted small">{t`Version ${version}`}</p>
    </section>
  );
}

function Backups({ of, now, onAsked }: { of: BackupStatus; now: number; onAsked: () => void }) {
  const backUp = useAction(() => request("POST", "/api/admin/backups").then(onAsked));
  const { latest } = of;
  const busy = of.running || backUp.busy;
  const when = latest && timeAgo(now - latest.at);
  return (
    <section class="panel stack">
      <h2>{t`Backups`}</h2>
      <div role="status">
        <p>{when ? t`Latest backup: ${when}` : t`There is no backup yet.`}</p>
        {latest && <p class="muted small">{`${dateAndTime(latest.at)} · ${size(latest.bytes)}`}</p>}
      </div>
      <p class="muted small">{t`One is made every day, and the last 14 are kept.`}</p>
      {latest && of.beside_data && (
        <p>{t`They are on the same disk as the data. Download a copy now and then, in case it dies.`}</p>
      )}
      <div class="row filled">
        <button type="button" class="button primary" disabled={busy} onClick={backUp.run}>
          {busy ? t`Backing up…` : t`Back up now`}
        </button>
        {latest?.can_download && !busy && (
          <a class="button" href="/api/admin/backups/latest" download>
            {t`Download a copy`}
          </a>
        )}
      </div>
      <Failure of={backUp} />
      {latest?.can_download && (
        <p class="muted small">
          {t`The copy leaves out rooms, and the deal and replays of today's daily. It has everything else, so keep it private.`}
        </p>
      )}
    </section>
  );
}

function Online({ server: { online, more_online } }: { server: ServerStatus }) {
  return (
    <section class="panel stack">
      <h2>{t`Online now`}</h2>
      {online.length === 0 && <p class="muted">{t`Nobody is playing or watching.`}</p>}
      {online.length > 0 && (
        <ul class="plain-list admin-rows">
          {toldApart(online).map((each) => (
            <Row
              key={each.player}
              href={`/admin/players/${each.player}`}
              heading={fullName(each)}
            />
          ))}
        </ul>
      )}
      {more_online > 0 && (
        <p class="muted">
          {plural(more_online, { one: "# more player", other: "# more players" })}
        </p>
      )}
    </section>
  );
}
