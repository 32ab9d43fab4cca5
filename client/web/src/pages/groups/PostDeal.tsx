import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { navigate } from "../../browser/router";
import { gradeName } from "../../language/deals";
import { asPlayer } from "../../net/session";
import { Failure, useAction } from "../../widgets/action";
import { Choices } from "../../widgets/Choices";
import { Dialog } from "../../widgets/Dialog";

const DAYS = ["1", "2", "7"] as const;
const GRADES = ["easy", "medium", "hard"] as const;

export function PostDeal({ group, onClose }: { group: string; onClose: () => void }) {
  const [days, setDays] = useState<(typeof DAYS)[number]>("2");
  const [grade, setGrade] = useState<(typeof GRADES)[number]>("easy");
  const post = useAction(async () => {
    const [path, body] = [{ group_id: group }, { hours: Number(days) * 24, grade }];
    const { id } = await asPlayer("POST", "/api/groups/{group_id}/deals", { path, body });
    navigate(`/deals/${id}`);
  });
  return (
    <Dialog title={t`Post a deal`} onClose={onClose}>
      <p class="muted">{t`Everyone plays the same cards once, whenever they can. It counts in the season.`}</p>
      <Choices
        label={t`Open for`}
        options={DAYS}
        describe={(option) => lasting(Number(option))}
        value={days}
        onChange={setDays}
      />
      <Choices
        label={t({ message: "Deal", context: "noun" })}
        options={GRADES}
        describe={gradeName}
        value={grade}
        onChange={setGrade}
      />
      <button type="button" class="button primary" disabled={post.busy} onClick={post.run}>
        {t`Post it`}
      </button>
      <Failure of={post} />
    </Dialog>
  );
}

const lasting = (days: number): string => plural(days, { one: "# day", other: "# days" });
