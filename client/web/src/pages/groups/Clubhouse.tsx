import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { fullName, toldApart } from "../../language/names";
import { asPlayer } from "../../net/session";
import { EnterButton } from "../../parts/entry/EnterButton";
import { Icon } from "../../widgets/Icon";
import type { Group, GroupRoom } from "../../wire";
import { Night } from "./Night";

const MOST_NAMES = 6;

/** The top of a group's page: the way to its room, who is there, and its next game night. */
export function Clubhouse({ group, onChange }: { group: Group; onChange: () => void }) {
  const { id, name, room } = group;
  return (
    <section class="felt on-felt banner stack clubhouse" aria-label={t`The group's room`}>
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <p role="status">
        {room ? (
          <Present {...room} />
        ) : (
          <span class="muted">{t`Nobody is in the room right now.`}</span>
        )}
      </p>
      <div class="row filled">
        <EnterButton
          label={t`Race now`}
          ask={() => asPlayer("POST", "/api/groups/{group_id}/room", { path: { group_id: id } })}
        />
        {room?.phase === "racing" && (
          <a class="button large" href={`/watch/${room.watch_code}`}>
            <Icon name="eye" />
            {t`Watch the race`}
          </a>
        )}
      </div>
      <Night group={group} onChange={onChange} />
    </section>
  );
}

function Present({ phase, people }: GroupRoom) {
  const names = toldApart(people).slice(0, MOST_NAMES).map(fullName);
  const others = people.length - MOST_NAMES;
  if (others > 0) names.push(plural(others, { one: "# other", other: "# others" }));
  const who = names.join(", ");
  return phase === "racing" ? (
    <Trans>
      <b>A race is on. In the room:</b> {who}
    </Trans>
  ) : (
    <Trans>
      <b>In the room:</b> {who}
    </Trans>
  );
}
