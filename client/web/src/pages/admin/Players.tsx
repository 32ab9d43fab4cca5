import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { timeAgo } from "../../language/format";
import { type Tagged, withTags } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Pager } from "../../widgets/Pager";
import type { PlayerFacts } from "../../wire";
import { Loaded, Row, Section } from "./Section";
import { PAGE_ROWS, useSearch } from "./useQuery";

const TYPING_PAUSE_MS = 250;

export function Players() {
  return (
    <Section title={t`Players`}>
      <PlayerSearch pathOf={({ player }) => `/admin/players/${player}`} />
    </Section>
  );
}

/** Each player who is found is a link to `pathOf` them. */
export function PlayerSearch(props: { pathOf: (who: PlayerFacts) => string; without?: string }) {
  const { pathOf, without } = props;
  const { q, search, offset, setOffset } = useSearch();
  const found = useAnswer(
    () => request("GET", "/api/admin/players", { query: { q, offset, limit: PAGE_ROWS } }),
    [q, offset],
  );
  return (
    <>
      <SearchField text={q} onChange={search} />
      <Loaded of={found}>
        {({ players, total, now }) => (
          <>
            {total === 0 && <p role="status">{t`Nobody has that name.`}</p>}
            {players.length > 0 && (
              <ul class="panel admin-rows">
                {withTags(players)
                  .filter((who) => who.player !== without)
                  .map((who) => (
                    <Row
                      key={who.player}
                      href={pathOf(who)}
                      heading={<NameAndMarks who={who} />}
                      note={inBrief(who, now)}
                    />
                  ))}
              </ul>
            )}
            <Pager offset={offset} size={PAGE_ROWS} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </>
  );
}

/** It calls `onChange` when the typing pauses. */
export function SearchField(props: { text: string; onChange: (text: string) => void }) {
  const [typed, setTyped] = useState(props.text);
  useEffect(() => {
    if (typed === props.text) return;
    const timer = setTimeout(props.onChange, TYPING_PAUSE_MS, typed);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      class="input"
      type="search"
      aria-label={t`Find by name`}
      placeholder={t`Find by name`}
      autocomplete="off"
      autocorrect="off"
      dir="auto"
      maxlength={200}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}

export function NameAndMarks({ who }: { who: Tagged<PlayerFacts> }) {
  return (
    <>
      <bdi translate={false}>{who.name}</bdi> <TagAndMarks who={who} />
    </>
  );
}

export function TagAndMarks({ who }: { who: Tagged<PlayerFacts> }) {
  return (
    <span>
      <span class="name-tag">#{who.tag}</span>{" "}
      {who.admin && <span class="tag brass">{t`admin`}</span>}
      {who.banned && <span class="tag">{t`banned`}</span>}
      {who.bot && <span class="tag">{t`bot`}</span>}
    </span>
  );
}

/** Enough to tell namesakes apart. */
function inBrief({ results, seen, groups }: PlayerFacts, now: number): string {
  const ago = timeAgo(now - seen);
  const count = plural(results, { one: "# result", other: "# results" });
  return [t`Seen ${ago}`, count, ...groups.slice(0, 2).map(({ name }) => name)].join(" · ");
}
