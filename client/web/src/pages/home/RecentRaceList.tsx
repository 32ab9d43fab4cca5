import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { replayPath } from "../../browser/paths";
import { variantTag } from "../../language/deals";
import { botCount, playerCount, timeAgo } from "../../language/format";
import { toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { lazy } from "../../parts/frame/lazy";
import { outcome, starters } from "../../parts/standings/verdict";
import { Listed } from "../../widgets/Listed";
import type { RecentRace } from "../../wire";

const REFRESH_MS = 30_000;

const Rerun = lazy(async () => (await import("./Rerun")).Rerun, "extra");

/** Plays the latest public races one after another, and lists them. */
export function RecentRaceList() {
  const { answer } = useAnswer(
    () => request("GET", "/api/races"),
    [],
    () => REFRESH_MS,
  );
  const [wanted, setWanted] = useState<string>();
  const races = answer?.races ?? [];
  const playing = races.find(({ record }) => record === wanted) ?? races[0];
  if (!playing) return null;
  // Remembering the race keeps a newer one from interrupting it.
  if (playing.record !== wanted) setWanted(playing.record);
  const next = races[races.indexOf(playing) + 1] ?? races[0];
  return (
    <section class="panel stack" aria-label={t`Recent races`}>
      <h2>{t`Recent races`}</h2>
      <div class="list-with-preview">
        <Screen race={playing} onEnd={() => setWanted(next?.record)} />
        <ul class="listing plain-list">
          {races.map((race) => (
            <Race key={race.record} {...race} now={answer?.now ?? 0} />
          ))}
        </ul>
      </div>
    </section>
  );
}

/** Nothing is fetched or drawn until the visitor has scrolled this far. */
function Screen(props: { race: RecentRace; onEnd: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  const [inView, setInView] = useState(false);
  const [reached, setReached] = useState(false);
  if (inView && !reached) setReached(true);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInView(!!changes.at(-1)?.isIntersecting),
    );
    observer.observe(box.current as HTMLDivElement);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="preview rerun">
      {reached && <Rerun {...props} inView={inView} />}
    </div>
  );
}

function Race({
  record,
  closed_at,
  grade,
  variant,
  standings,
  winners,
  now,
}: RecentRace & { now: number }) {
  const bots = standings.filter(({ kind }) => kind === "bot").length;
  const deals = {
    easy: t`easy deal`,
    medium: t`medium deal`,
    hard: t`hard deal`,
    random: t`random deal`,
  };
  const facts = [
    playerCount(starters(standings).length - bots),
    bots && botCount(bots),
    grade && deals[grade],
    variantTag(variant),
    timeAgo(now - closed_at),
  ];
  return (
    <Listed
      heading={<b class="race-outcome">{outcome(toldApart(standings), winners)}</b>}
      note={facts.filter(Boolean).join(" · ")}
    >
      <a class="button small" href={replayPath(record)}>
        {t`Replay`}
      </a>
    </Listed>
  );
}
