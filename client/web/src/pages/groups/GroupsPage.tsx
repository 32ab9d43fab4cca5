import { plural, t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { asPlayer } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { ownGroups } from "../../parts/group/ownGroups";
import { PlayedBefore } from "../../parts/player/SignIn";
import { YourName } from "../../parts/player/YourName";
import { Failure, useAction } from "../../widgets/action";
import { Listed } from "../../widgets/Listed";
import type { GroupSummary } from "../../wire";

export function GroupsPage() {
  const { answer: groups, refusal } = useAnswer(ownGroups, []);
  return (
    <Frame title={t`Groups`}>
      <div class="room" data-solo="true">
        <section class="felt on-felt banner stack">
          <h1>{t`A club for your friends`}</h1>
          <p>
            {t`A group is private. It has its own room and game night, a season table, and leaderboards for the daily deal.`}
          </p>
          <NewGroup />
          <div class="who">
            <YourName />
            <PlayedBefore />
          </div>
        </section>
        <section class="panel stack">
          <h2>{t`Your groups`}</h2>
          {refusal && <p role="alert">{refusal.message}</p>}
          {groups?.length === 0 && (
            <p class="empty muted">{t`None yet. Make one, or open a friend's invitation link.`}</p>
          )}
          {!!groups?.length && (
            <ul class="listing plain-list">
              {groups.map(({ id, name, size }) => (
                <Listed
                  key={id}
                  heading={<bdi class="name">{name}</bdi>}
                  note={plural(size, { one: "# member", other: "# members" })}
                >
                  <a class="button" href={`/groups/${id}`} aria-label={t`Open ${name}`}>
                    {t({ message: "Open", context: "verb" })}
                  </a>
                </Listed>
              ))}
            </ul>
          )}
        </section>
      </div>
    </Frame>
  );
}

function NewGroup() {
  const [name, setName] = useState("");
  const lastTry = useRef<{ name: string; before: readonly GroupSummary[] } | null>(null);
  const making = useAction(async () => {
    // The last try may have made the group although its answer was lost.
    const groups = await ownGroups();
    const before = lastTry.current?.name === name ? lastTry.current.before : groups;
    const made = groups.find(({ id }) => !before.some((old) => old.id === id));
    lastTry.current = { name, before };
    const { id } = made ?? (await asPlayer("POST", "/api/groups", { body: { name } }));
    navigate(`/groups/${id}`);
  });
  return (
    <>
      <form class="row new-group" onSubmit={making.run}>
        <input
          class="input"
          aria-label={t`Group name`}
          placeholder={t`Group name`}
          autocomplete="off"
          dir="auto"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="button gold" aria-disabled={making.busy}>
          {t`Make a group`}
        </button>
      </form>
      <Failure of={making} />
    </>
  );
}
