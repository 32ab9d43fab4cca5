import { t } from "@lingui/core/macro";
import type { ComponentChildren, ComponentType } from "preact";
import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { toast } from "../../browser/toast";
import { dateAndTime, number } from "../../language/format";
import { fullName, withTags } from "../../language/names";
import { request } from "../../net/api";
import { player } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import type { PlayerFacts } from "../../wire";
import { arrivalInWords } from "./arrival";
import {
  AskAppoint,
  AskBan,
  AskDelete,
  type DialogProps,
  RenameAsAdmin,
  SignInLink,
} from "./dialogs";
import { Merge } from "./Merge";
import { Players, TagAndMarks } from "./Players";
import { Results } from "./Results";
import { Loaded, Row, Section } from "./Section";

/** /admin/players, /admin/players/ID, and below that results, merge and merge-ID. */
export function PlayersSection({ id, part }: { id: string; part: string }) {
  return id ? <Player id={id} part={part} /> : <Players />;
}

function Player({ id, part }: { id: string; part: string }) {
  const [changes, setChanges] = useState(0);
  const facts = useAnswer(
    () => request("GET", "/api/admin/players/{player_id}", { path: { player_id: id } }),
    [changes],
    ({ merging }) => (merging ? 0 : null),
  );
  const { answer } = facts;
  if (answer && part === "results") return <Results who={answer} />;
  const [job, into = ""] = part.split("-");
  if (answer && job === "merge") return <Merge who={answer} into={into} />;
  return (
    <Section
      title={answer?.name ?? t`Player`}
      besideTitle={withTags(answer ? [answer] : []).map((who) => (
        <TagAndMarks key={who.player} who={who} />
      ))}
      up={["/admin/players", t`Players`]}
    >
      <Loaded of={facts}>
        {(who) => (
          <>
            {who.merging && (
              <p class="caution" role="status">
                {t`The merge hasn't finished yet, and may have to wait for a backup. It goes on by itself, so you can leave this page.`}
              </p>
            )}
            <Facts who={who} />
            <Jobs who={who} onDone={() => setChanges((count) => count + 1)} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Facts({ who }: { who: PlayerFacts }) {
  const groups = who.groups.map(({ id, name }) => (
    <p key={id}>
      <a href={`/admin/groups/${id}`}>
        <bdi translate={false}>{name}</bdi>
      </a>
    </p>
  ));
  const devices = who.devices.map(({ name, since }) => (
    <Dated key={since} text={name === "A device" ? t`A device` : name} at={since} />
  ));
  const rows: [string, ComponentChildren][] = [
    [t`Came`, who.arrival && <Dated text={arrivalInWords(who.arrival)} at={who.arrival.at} />],
    [t`Last seen`, who.seen > 0 && dateAndTime(who.seen)],
    [t`Results`, number(who.results)],
    [t`Groups`, groups.length > 0 && groups],
    [t`Devices`, devices.length > 0 && devices],
  ];
  return (
    <section class="panel">
      <dl>
        {rows.map(([label, value]) => (
          <div key={label} class="admin-fact">
            <dt class="muted">{label}</dt>
            <dd>{value || "–"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Dated({ text, at }: { text: string; at: number }) {
  return (
    <p>
      <bdi>{text}</bdi>
      <br />
      <span class="muted small">{dateAndTime(at)}</span>
    </p>
  );
}

function Jobs({ who, onDone }: { who: PlayerFacts; onDone: () => void }) {
  const path = { player_id: who.player };
  const other = who.player !== player.value?.id;
  function deleted(): void {
    const name = fullName(who);
    toast(t`${name} is deleted.`);
    navigate("/admin/players", { replace: true });
  }
  const given = { who, onDone };
  return (
    <ul class="panel admin-rows">
      {!who.banned && (
        <Asking
          {...given}
          Dialog={SignInLink}
          title={t`Sign-in link`}
          note={t`For a new or lost phone`}
        />
      )}
      <Asking
        {...given}
        Dialog={RenameAsAdmin}
        title={t`Rename`}
        note={who.name_kept ? t`They can't change this name` : undefined}
      />
      {who.results > 0 && (
        <Row href={`/admin/players/${who.player}/results`} heading={t`Strike a result`} />
      )}
      {!who.banned && (
        <Row
          href={`/admin/players/${who.player}/merge`}
          heading={t`Merge`}
          note={t`If one person has two players`}
        />
      )}
      {!who.admin && !who.banned && (
        <Asking {...given} Dialog={AskAppoint} title={t`Make an admin`} />
      )}
      {who.admin && other && (
        <Doing
          title={t`Remove as admin`}
          act={() =>
            request("DELETE", "/api/admin/players/{player_id}/admin", { path }).then(onDone)
          }
        />
      )}
      {!who.banned && other && <Asking {...given} Dialog={AskBan} title={t`Ban`} />}
      {who.banned && (
        <Doing
          title={t`Lift the ban`}
          act={() => request("DELETE", "/api/admin/players/{player_id}/ban", { path }).then(onDone)}
        />
      )}
      {other && <Asking who={who} onDone={deleted} Dialog={AskDelete} title={t`Delete`} />}
    </ul>
  );
}

interface AskingProps extends Omit<DialogProps<PlayerFacts>, "onClose"> {
  Dialog: ComponentType<DialogProps<PlayerFacts>>;
  title: string;
  note?: string;
}

/** A job that opens a dialog. */
function Asking({ Dialog, title, note, ...given }: AskingProps) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <button type="button" onClick={() => setOpen(true)}>
        <div>
          <p>{title}</p>
          {note && <p class="muted small">{note}</p>}
        </div>
      </button>
      {open && <Dialog {...given} onClose={() => setOpen(false)} />}
    </li>
  );
}

/** A job that only undoes another, and so needn't ask. */
function Doing({ title, act }: { title: string; act: () => Promise<void> }) {
  const doing = useAction(act);
  return (
    <li>
      <button type="button" aria-disabled={doing.busy} onClick={doing.run}>
        <div>
          <p>{title}</p>
        </div>
      </button>
      <Failure of={doing} />
    </li>
  );
}
