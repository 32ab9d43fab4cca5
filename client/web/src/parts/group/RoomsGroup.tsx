import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { request } from "../../net/api";
import type { Seated } from "../../net/seated";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";

/** The panel polls, because no message says when the owner starts or stops letting guests join. */
const GUEST_REFRESH_MS = 10_000;

/** In a group's room: the way to the season for a member, and any offer to join for a guest. */
export function RoomsGroup({ connection, room, lobby }: Seated) {
  const path = { code: connection.code };
  const guest = lobby.seats.find(({ player }) => player === room.you)?.guest;
  const { answer: group } = useAnswer(
    () => request("GET", "/api/rooms/{code}/group", { path }),
    [guest],
    ({ id }) => (id ? null : GUEST_REFRESH_MS),
  );
  const joining = useAction(() => request("POST", "/api/rooms/{code}/group", { path }));
  if (!group) return null;
  const name = (
    <b>
      <bdi translate={false}>{group.name}</bdi>
    </b>
  );
  return (
    <section class="panel stack" aria-label={t`Group`}>
      <div class="row rooms-group">
        <p class="small" role="status">
          {group.id ? (
            <Trans>Races of two or more people here count for the season of {name}.</Trans>
          ) : group.may_join ? (
            <Trans>
              You are a guest of {name}. Join, and your races here count for its season.
            </Trans>
          ) : (
            <Trans>You are playing as a guest of {name}.</Trans>
          )}
        </p>
        {group.id && (
          <a class="button small" href={`/groups/${group.id}`}>
            {t`See the season`}
          </a>
        )}
        {group.may_join && (
          <button
            type="button"
            class="button small primary"
            aria-disabled={joining.busy}
            onClick={joining.run}
          >
            {t`Join the group`}
          </button>
        )}
      </div>
      <Failure of={joining} />
    </section>
  );
}
