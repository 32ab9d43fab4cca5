import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { address } from "../../browser/router";
import { useAnswer } from "../../net/useAnswer";
import { lastLeaderboard, ownGroups, rememberLeaderboard } from "../group/ownGroups";
import { DayLeaderboard, type Subject } from "./DayLeaderboard";

const EVERYONE = "everyone";

/**
 * The board of the group that a shared link names, if the visitor is in it. Otherwise it is the one
 * that they last chose, and until they choose, a group comes before the public.
 */
export function ChosenLeaderboard(subject: Omit<Subject, "group">) {
  const [choice, setChoice] = useState(lastLeaderboard);
  const [linked, setLinked] = useState(
    new URLSearchParams(address.value.split("?")[1]).get("group"),
  );
  const { answer, refusal } = useAnswer(ownGroups, []);
  if (!answer && !refusal) return <div class="panel leaderboard" aria-busy="true" />;
  const groups = answer ?? [];
  const own = (wanted?: string | null) => groups.find(({ id }) => id === wanted);
  const group = own(linked) ?? (choice === EVERYONE ? undefined : (own(choice) ?? groups[0]));

  function choose(id: string): void {
    setLinked(null);
    setChoice(id);
    rememberLeaderboard(id);
  }
  const picker = groups.length > 0 && (
    <select
      class="input"
      aria-label={t`Whose leaderboard`}
      value={group?.id ?? EVERYONE}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {groups.map(({ id, name }) => (
        <option key={id} value={id} translate={false}>
          {name}
        </option>
      ))}
      <option value={EVERYONE}>{t`Everyone`}</option>
    </select>
  );
  return (
    <DayLeaderboard {...subject} group={group?.id} picker={picker}>
      <p class="muted small">
        {group ? (
          <>
            <a href={`/groups/${group.id}`}>{t`Members and invitation`}</a> ·{" "}
            <a href="/groups">{t`Your groups`}</a>
          </>
        ) : (
          <Trans>
            Among friends, <a href="/groups">a group's board</a> is the one that counts.
          </Trans>
        )}
      </p>
    </DayLeaderboard>
  );
}
