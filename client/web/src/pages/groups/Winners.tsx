import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { shortDayName } from "../../language/days";
import { cardCount } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Fold } from "../../widgets/Fold";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { WonWeek } from "../../wire";

const PAGE_ROWS = 5;
const REFRESH_MS = 60_000;

/** A group's past weekly winners. `size` changes when somebody joins or leaves. */
export function Winners({ group, size }: { group: string; size: number }) {
  const [offset, setOffset] = useState(0);
  const { answer, refusal } = useAnswer(
    () =>
      request("GET", "/api/groups/{group_id}/winners", {
        path: { group_id: group },
        query: { offset, limit: PAGE_ROWS },
      }),
    [group, size, offset],
    () => REFRESH_MS,
  );
  if (!answer?.total && !refusal) return null;
  const everyone = answer?.weeks.flatMap(({ winners }) => winners) ?? [];
  return (
    <Fold title={t`Weekly winners`}>
      {!answer && <p role="alert">{refusal?.message}</p>}
      {!!answer?.total && (
        <>
          <ul class="listing plain-list figures">
            {answer.weeks.map((week) => (
              <Listed
                key={week.first_day}
                heading={<b>{toldApart(week.winners, everyone).map(fullName).join(", ")}</b>}
                note={`${weekName(week)} · ${cardCount(week.cards)}`}
              />
            ))}
          </ul>
          <Pager offset={offset} size={PAGE_ROWS} total={answer.total} onChange={setOffset} />
        </>
      )}
    </Fold>
  );
}

function weekName({ first_day, last_day }: WonWeek): string {
  const [first, last, year] = [
    shortDayName(first_day),
    shortDayName(last_day),
    last_day.slice(0, 4),
  ];
  return t({ message: `${first} to ${last} ${year}`, comment: "A week: 4 Jan to 10 Jan 2027." });
}
