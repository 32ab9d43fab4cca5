// A group's runs on one deal, which were played apart, shown as one race.
import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import { dayName } from "../../language/days";
import { request } from "../../net/api";
import { player as visitor } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { ReplayStage } from "../../parts/replay/ReplayStage";
import { Timeline } from "../../parts/replay/timeline";
import { Viewing } from "../../parts/replay/viewing";
import { Standings } from "../../parts/standings/Standings";
import { Loading } from "../../widgets/Notice";
import { Scroller } from "../../widgets/Scroller";
import type { Record as Race } from "../../wire";

export function DealRacePage({ id }: { id: string }) {
  const ask = () => request("GET", "/api/deals/{deal_id}/race", { path: { deal_id: id } });
  return <Together key={id} ask={ask} back={`/deals/${id}`} />;
}

/** `id` is the group's id, then "/daily/" and the day. */
export function DailyRacePage({ id }: { id: string }) {
  const [group_id = "", day = ""] = id.split("/daily/");
  const ask = () =>
    request("GET", "/api/groups/{group_id}/daily/{day}/race", { path: { group_id, day } });
  return <Together key={id} ask={ask} back={`/groups/${group_id}`} />;
}

function Together({ ask, back }: { ask: () => Promise<Race>; back: string }) {
  const { answer: race, refusal } = useAnswer(ask, []);
  const viewing = useMemo(() => race && new Viewing(new Timeline(race)), [race]);
  useEffect(() => viewing?.playBriskly(), [viewing]);
  if (!(race && viewing)) {
    if (refusal) return <Unavailable what="replay" refusal={refusal} />;
    return <Loading text={t`Fetching the replay…`} />;
  }
  const you = visitor.value?.id;
  const day = race.day && dayName(race.day);
  const title = day ? t`Daily of ${day}` : t`Group deal`;
  return (
    <Frame title={t`Replay: ${title}`} wide>
      <div class="theatre replay">
        <div class="screen">
          <ReplayStage viewing={viewing} you={you} />
        </div>
        <div class="sidelines">
          <section class="panel">
            <h1>{title}</h1>
            <StandingsNow viewing={viewing} you={you} />
            <a class="button" href={back}>
              {day ? t`Back to the group` : t`Back to the deal`}
            </a>
          </section>
        </div>
      </div>
    </Frame>
  );
}

/** Only this is drawn again as the playhead moves. */
function StandingsNow({ viewing, you }: { viewing: Viewing; you?: string }) {
  return (
    <Scroller look="many-standings">
      <Standings standings={viewing.standings.value} you={you} winners={viewing.winners.value} />
    </Scroller>
  );
}
