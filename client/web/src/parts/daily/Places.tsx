import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { fullName, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Listed } from "../../widgets/Listed";
import type { Place } from "../../wire";
import { placeAmong } from "../standings/verdict";
import { GroupShare, shareWith } from "./GroupShare";
import type { Shared } from "./Score";

const REFRESH_MS = 5000;
const FIRST_SHOWN = 4;

interface Props extends Shared {
  /** The day is over, so nobody else can start it. */
  over: boolean;
  /** Its last run has ended too. */
  settled: boolean;
}

/** A player's result in each of their groups. */
export function Places({ over, settled, ...shared }: Props) {
  const { answer } = useAnswer(
    () => request("GET", "/api/daily/{day}/places", { path: { day: shared.day } }),
    [shared.day, settled],
    ({ places }) => (places.length && !settled ? REFRESH_MS : null),
  );
  const [all, setAll] = useState(false);
  const [sharing, setSharing] = useState<Place | null>(null);
  const places = answer?.places ?? [];
  const total = places.length;
  if (!total) return null;
  return (
    <section class="panel stack" aria-label={t`In your groups`}>
      <h2>{t`In your groups`}</h2>
      <ul class="listing places plain-list figures">
        {places.slice(0, all ? undefined : FIRST_SHOWN).map((place) => (
          <Listed
            key={place.id}
            heading={
              <>
                <a class="name" href={`/groups/${place.id}`} title={place.name}>
                  <bdi>{place.name}</bdi>
                </a>
                {place.rank && <b>{placeAmong(place.rank, place.total)}</b>}
              </>
            }
            note={over ? undefined : whoIsLeft(place)}
          >
            <button
              type="button"
              class="button small"
              aria-label={shareWith(place)}
              onClick={() => setSharing(place)}
            >
              {t({ message: "Share", context: "verb" })}
            </button>
          </Listed>
        ))}
      </ul>
      {places.length > FIRST_SHOWN && (
        <button type="button" class="button small" onClick={() => setAll(!all)}>
          {all
            ? t`Show fewer`
            : t`Show all ${plural(total, { one: "# group", other: "# groups" })}`}
        </button>
      )}
      {sharing && <GroupShare {...shared} group={sharing} onClose={() => setSharing(null)} />}
    </section>
  );
}

function whoIsLeft({ size, waiting, waiting_for }: Place): string {
  if (!waiting) return size > 1 ? t`Everyone has played.` : t`You are the only member so far.`;
  const names = toldApart(waiting_for).map(fullName).join(", ");
  const unnamed = waiting - waiting_for.length;
  return unnamed
    ? t`Yet to play: ${names} and ${plural(unnamed, { one: "# other", other: "# others" })}`
    : t`Yet to play: ${names}`;
}
