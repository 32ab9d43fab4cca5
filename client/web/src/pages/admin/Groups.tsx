import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { playerCount, timeAgo } from "../../language/format";
import { inline } from "../../language/inline";
import { fullName, type Tagged, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Ask } from "../../widgets/Ask";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { GroupFacts, MemberFacts } from "../../wire";
import { Announcements } from "./Announcements";
import { SearchField } from "./Players";
import { Loaded, Row, Section } from "./Section";
import { PAGE_ROWS, useSearch } from "./useQuery";

export function GroupsSection({ id }: { id: string }) {
  return id ? <Group id={id} /> : <Groups />;
}

function Groups() {
  const { q, search, offset, setOffset } = useSearch();
  const found = useAnswer(
    () => request("GET", "/api/admin/groups", { query: { q, offset, limit: PAGE_ROWS } }),
    [q, offset],
  );
  return (
    <Section title={t`Groups`}>
      <SearchField text={q} onChange={search} />
      <Loaded of={found}>
        {({ groups, total }) => (
          <>
            {total === 0 && <p role="status">{t`No group was found.`}</p>}
            {groups.length > 0 && (
              <ul class="panel admin-rows">
                {groups.map(({ id, name, size, owner: who }) => {
                  const owner = fullName(who);
                  return (
                    <Row
                      key={id}
                      href={`/admin/groups/${id}`}
                      heading={<bdi translate={false}>{name}</bdi>}
                      note={`${playerCount(size)} · ${t`Owner: ${owner}`}`}
                    />
                  );
                })}
              </ul>
            )}
            <Pager offset={offset} size={PAGE_ROWS} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Group({ id }: { id: string }) {
  const [changes, setChanges] = useState(0);
  const facts = useAnswer(
    () => request("GET", "/api/admin/groups/{group_id}", { path: { group_id: id } }),
    [changes],
  );
  const changed = () => setChanges((count) => count + 1);
  return (
    <Section title={facts.answer?.name ?? t`Group`} up={["/admin/groups", t`Groups`]}>
      <Loaded of={facts}>
        {(group) => (
          <section class="panel">
            <ul class="listing plain-list">
              {toldApart(group.members).map((who) => (
                <Member key={who.player} who={who} group={group} onDone={changed} />
              ))}
            </ul>
          </section>
        )}
      </Loaded>
      <Announcements group={id} />
    </Section>
  );
}

function Member(props: { who: Tagged<MemberFacts>; group: GroupFacts; onDone: () => void }) {
  const { who, group: facts, onDone } = props;
  const [asking, setAsking] = useState(false);
  const [name, group, owner] = [fullName(who), inline(facts.name), fullName(facts.owner)];
  const ago = timeAgo(facts.now - who.seen);
  const owns = who.player === facts.owner.player;
  const [path, body] = [{ group_id: facts.id }, { player: who.player }];
  const handOver = () => request("POST", "/api/admin/groups/{group_id}/owner", { path, body });
  return (
    <Listed
      heading={
        <>
          <a href={`/admin/players/${who.player}`} translate={false}>
            {name}
          </a>
          {owns && <span class="tag brass">{t`owner`}</span>}
          {who.banned && <span class="tag">{t`banned`}</span>}
        </>
      }
      note={who.seen ? t`Seen ${ago}` : undefined}
    >
      {!owns && !who.banned && (
        <button type="button" class="button" onClick={() => setAsking(true)}>
          {t`Make owner`}
        </button>
      )}
      {asking && (
        <Ask
          title={t`Make ${name} the owner?`}
          yes={t`Make owner`}
          onYes={() => handOver().then(onDone)}
          onClose={() => setAsking(false)}
        >
          {t`${name} will run ${group}, and ${owner} stays a member.`}
        </Ask>
      )}
    </Listed>
  );
}
