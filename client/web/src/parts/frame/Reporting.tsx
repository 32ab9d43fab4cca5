// Another player's name is a button, which offers to report it to the admins.
import { plural, t } from "@lingui/core/macro";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { toast } from "../../browser/toast";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { player as visitor } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import { Dialog } from "../../widgets/Dialog";

interface Subject {
  player: string;
  name: string;
  tag?: string;
  /** The record of the daily that the name stands beside. */
  daily?: string | null;
}

/** The ids of bots, ghosts and deleted players have other forms. */
const PERSON = /^[0-9a-f]{24}$/;

const REFRESH_MS = 60_000;

const Offer = createContext<((subject: Subject) => void) | null>(null);

/** Holds the dialog, so that it stays open while the rows of a live list come and go. */
export function Reporting({ children }: { children: ComponentChildren }) {
  const [subject, setSubject] = useState<Subject | null>(null);
  return (
    <Offer.Provider value={setSubject}>
      {children}
      {subject && <ReportDialog {...subject} onClose={() => setSubject(null)} />}
    </Offer.Provider>
  );
}

type NameProps = Subject & { look: string; title?: string; children: string };

/** A name as `children` shows it. It is only text in a race, and if the visitor can't report it. */
export function Reportable({ look, title, children, ...subject }: NameProps) {
  const offer = useContext(Offer);
  const you = visitor.value?.id;
  if (offer && you && you !== subject.player && PERSON.test(subject.player)) {
    return (
      <button
        type="button"
        class={`reportable ${look}`}
        title={title}
        aria-haspopup="dialog"
        onClick={() => offer(subject)}
      >
        <bdi>{children}</bdi>
      </button>
    );
  }
  return (
    <bdi class={look} title={title}>
      {children}
    </bdi>
  );
}

function ReportDialog({ onClose, daily, ...who }: Subject & { onClose: () => void }) {
  async function send(record?: string | null): Promise<void> {
    await request("POST", "/api/reports", { body: { player: who.player, record } });
    onClose();
    toast(t`Thank you. Your report has been sent.`);
  }
  const [name, result] = [useAction(() => send()), useAction(() => send(daily))];
  return (
    <Dialog title={fullName(who)} onClose={onClose}>
      <p class="muted">
        {t`A report goes to whoever looks after this server. It doesn't say who sent it.`}
      </p>
      <button type="button" class="button" aria-disabled={name.busy} onClick={name.run}>
        {t`Report this name`}
      </button>
      {daily && (
        <button type="button" class="button" aria-disabled={result.busy} onClick={result.run}>
          {t`Report this result`}
        </button>
      )}
      <Failure of={result.problem ? result : name} />
    </Dialog>
  );
}

/** An admin sees this at the top of the page. */
export function ReportsWaiting() {
  const { answer } = useAnswer(
    () => request("GET", "/api/admin/reports"),
    [],
    () => REFRESH_MS,
  );
  const count = answer?.reports.length;
  if (!count) return null;
  return (
    <a class="button gold reports-waiting" href="/admin/reports">
      {plural(count, { one: "# report is waiting", other: "# reports are waiting" })}
    </a>
  );
}
