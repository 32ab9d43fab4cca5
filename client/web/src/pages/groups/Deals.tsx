import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { dayAndMonth, list } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { player as visitor } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { canStart, dealTitle, endOf } from "../../parts/deal/useDeal";
import { lazy } from "../../parts/frame/lazy";
import { Listed } from "../../widgets/Listed";
import type { GroupDeal } from "../../wire";

const REFRESH_MS = 20_000;
const DAY_MS = 86_400_000;

const PostDeal = lazy(async () => (await import("./PostDeal")).PostDeal);

/** The group's open deals and its last few, and the way to post one. */
export function Deals({ group, today }: { group: string; today: string }) {
  const [posting, setPosting] = useState(false);
  const { answer } = useAnswer(
    () => request("GET", "/api/groups/{group_id}/deals", { path: { group_id: group } }),
    [group],
    () => REFRESH_MS,
  );
  return (
    <section class="panel stack" aria-label={t`Group deals`}>
      <div class="row spread">
        <h2>{t`Group deals`}</h2>
        <button type="button" class="button small" onClick={() => setPosting(true)}>
          {t`Post a deal`}
        </button>
      </div>
      {answer?.deals.length === 0 && (
        <p class="muted small">{t`Everyone plays the same cards once, whenever they can. It counts in the season.`}</p>
      )}
      {!!answer?.deals.length && (
        <ul class="listing plain-list">
          {answer.deals.map((deal) => (
            <Row key={deal.id} deal={deal} />
          ))}
        </ul>
      )}
      <Yesterday group={group} today={today} />
      {posting && <PostDeal group={group} onClose={() => setPosting(false)} />}
    </section>
  );
}

/** Yesterday's daily as one race, once it has opened and if two or more played it. */
function Yesterday({ group, today }: { group: string; today: string }) {
  const day = new Date(Date.parse(today) - DAY_MS).toISOString().slice(0, 10);
  const { answer: raced } = useAnswer(async () => {
    const [path, query] = [{ day }, { group, limit: 1 }];
    if (!(await request("GET", "/api/daily/{day}", { path })).seed) return false;
    return (await request("GET", "/api/daily/{day}/leaderboard", { path, query })).total > 1;
  }, [group, day]);
  if (!raced) return null;
  return <a href={`/groups/${group}/daily/${day}`}>{t`Watch yesterday's daily as one race`}</a>;
}

function Row({ deal }: { deal: GroupDeal }) {
  const href = `/deals/${deal.id}`;
  const due = canStart(deal) && deal.yet_to_play.some((each) => each.player === visitor.value?.id);
  const heading = (
    <a class="name" href={href}>
      {dealTitle(deal)}
    </a>
  );
  return (
    <Listed heading={heading} note={howItStands(deal)}>
      {due && (
        <a class="button primary small" href={href}>
          {t`Play this deal`}
        </a>
      )}
    </Listed>
  );
}

function howItStands(deal: GroupDeal): string {
  const { closed_at, played, standings, yet_to_play } = deal;
  const [time, total] = [endOf(deal), played + yet_to_play.length];
  if (!closed_at) return `${t`Played: ${played} of ${total}`} · ${t`Until ${time}`}`;
  const first = toldApart(standings).filter(({ rank }) => rank === 1);
  const names = list(first.map(fullName));
  return `${dayAndMonth(closed_at)} · ${played ? t`First: ${names}` : t`Nobody played.`}`;
}
