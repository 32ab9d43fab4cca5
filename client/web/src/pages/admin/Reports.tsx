import { plural, t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { complain } from "../../browser/toast";
import { dayName } from "../../language/days";
import { dateAndTime } from "../../language/format";
import { fullName, type Tagged, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { ReplayStage } from "../../parts/replay/ReplayStage";
import { whySealed } from "../../parts/replay/Sealed";
import { Timeline } from "../../parts/replay/timeline";
import { useReplay } from "../../parts/replay/useReplay";
import { Viewing } from "../../parts/replay/viewing";
import { Standings } from "../../parts/standings/Standings";
import { Ask } from "../../widgets/Ask";
import type { Report } from "../../wire";
import { AskBan, AskStrike, RenameAsAdmin } from "./dialogs";
import { Loaded, Row, Section } from "./Section";

function subjectOf(report: Report): string {
  const day = report.day && dayName(report.day);
  return day ? t`Their result in the daily of ${day}` : t`Their name`;
}

const howMany = ({ reporters }: Report): string =>
  plural(reporters, { one: "Reported by # player", other: "Reported by # players" });

/** The list, or the report that `id` names while that is still waiting. */
export function Reports({ id }: { id: string }) {
  const list = useAnswer(() => request("GET", "/api/admin/reports"), [id]);
  const reports = toldApart(list.answer?.reports ?? []);
  const chosen = reports.find((each) => each.id === id);
  if (chosen) return <OneReport key={id} report={chosen} />;
  return (
    <Section title={t`Reports`}>
      <Loaded of={list}>
        {() =>
          reports.length ? (
            <ul class="panel admin-rows">
              {reports.map((each) => (
                <Row
                  key={each.id}
                  href={`/admin/reports/${each.id}`}
                  heading={fullName(each)}
                  note={`${subjectOf(each)} · ${howMany(each)}`}
                />
              ))}
            </ul>
          ) : (
            <p class="empty muted">{t`No reports are waiting. A player makes one by tapping a name.`}</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function OneReport({ report }: { report: Tagged<Report> }) {
  const [asking, setAsking] = useState<"answer" | "ban" | "dismiss" | null>(null);
  const leave = () => navigate("/admin/reports", { replace: true });
  const close = () =>
    request("DELETE", "/api/admin/reports/{report_id}", { path: { report_id: report.id } }).then(
      leave,
    );
  const dialog = { who: report, onDone: leave, onClose: () => setAsking(null) };
  return (
    <Section title={fullName(report)} up={["/admin/reports", t`Reports`]}>
      <div>
        <p>
          <b>{subjectOf(report)}</b>
        </p>
        <p class="muted small">{`${howMany(report)} · ${dateAndTime(report.at)}`}</p>
        {report.renamed && <p>{t`The name has been changed since it was reported.`}</p>}
      </div>
      {report.record && <Replay id={report.record} />}
      <button type="button" class="button primary" onClick={() => setAsking("answer")}>
        {report.day ? t`Strike the result` : t`Rename`}
      </button>
      <button type="button" class="button" onClick={() => setAsking("dismiss")}>
        {t`Dismiss the report`}
      </button>
      <button type="button" class="button danger" onClick={() => setAsking("ban")}>
        {t`Ban`}
      </button>
      <a class="button quiet" href={`/admin/players/${report.player}`}>
        {t`More about this player`}
      </a>
      {asking === "answer" &&
        (report.day ? (
          <AskStrike {...dialog} result={report.day} />
        ) : (
          <RenameAsAdmin {...dialog} onDone={() => close().catch(complain)} />
        ))}
      {asking === "ban" && <AskBan {...dialog} />}
      {asking === "dismiss" && (
        <Ask
          title={t`Dismiss the report?`}
          yes={t`Dismiss the report`}
          onYes={close}
          onClose={dialog.onClose}
        >
          {t`It is removed. Nothing happens to the player, and nobody is told.`}
        </Ask>
      )}
    </Section>
  );
}

/** The record comes by the players' own route, so an admin is shown no more of it than they are. */
function Replay({ id }: { id: string }) {
  return (
    <Loaded of={useReplay(id)}>
      {(replay) => (
        <>
          <section class="panel stack">
            <Standings
              standings={(replay instanceof Timeline ? replay.record : replay).standings}
            />
            {!(replay instanceof Timeline) && <p class="muted small">{whySealed(replay)}</p>}
          </section>
          {replay instanceof Timeline && <Run timeline={replay} />}
        </>
      )}
    </Loaded>
  );
}

function Run({ timeline }: { timeline: Timeline }) {
  const viewing = useMemo(() => new Viewing(timeline), [timeline]);
  return (
    <div class="admin-replay">
      <ReplayStage viewing={viewing} />
    </div>
  );
}
