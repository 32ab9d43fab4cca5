import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { toast } from "../../browser/toast";
import { fullName, type Tagged } from "../../language/names";
import { request } from "../../net/api";
import { Icon } from "../../widgets/Icon";
import type { Entry, Reacted } from "../../wire";
import { REACTIONS } from "../chat/ReactionBar";

type Emoji = Reacted["emoji"];

interface Props {
  group: string;
  day: string;
  entry: Tagged<Entry>;
  /** The result is the visitor's own, so they can't react to it. */
  own: boolean;
  /** The visitor's reaction, as the board has it. */
  given?: Emoji;
}

/** The end of a row on a group's board: its reactions, and the way to give one. */
export function Reactions({ group, day, entry, own, given }: Props) {
  const [choosing, setChoosing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  // The board shows a reaction a moment after it is stored. Until then, this has the latest choice.
  const [chosen, setChosen] = useState<Emoji | null | undefined>(given);
  useEffect(() => setChosen(given), [given]);

  function react(emoji: Emoji | null): void {
    setChoosing(false);
    setChosen(emoji);
    opener.current?.focus();
    const body = { player: entry.player, emoji };
    request("POST", "/api/groups/{group_id}/daily/{day}/reactions", {
      path: { group_id: group, day },
      body,
    }).catch((refusal: Error) => {
      setChosen(given);
      toast(refusal.message);
    });
  }
  const name = fullName(entry);
  return (
    <>
      {" "}
      {!own && (
        <button
          ref={opener}
          type="button"
          class="react"
          title={t({ message: "React", context: "verb" })}
          aria-label={t`React to ${name}`}
          aria-expanded={choosing}
          onClick={() => setChoosing(!choosing)}
        >
          <Icon name="smile" />
        </button>
      )}
      {choosing && (
        <div class="entry-reactions">
          {REACTIONS.map((emoji) => (
            <button
              key={emoji}
              type="button"
              class="button quiet"
              aria-pressed={emoji === chosen}
              onClick={() => react(emoji === chosen ? null : emoji)}
            >
              {emoji}
            </button>
          ))}
        </div>
      )}
      {entry.reactions.length > 0 && (
        <p class="entry-reactions small">
          {entry.reactions.map((reacted) => (
            <span
              key={reacted.emoji}
              class="reacted"
              data-own={reacted.emoji === given}
              title={givers(reacted)}
            >
              {reacted.emoji} {reacted.count > 2 ? reacted.count : givers(reacted)}
            </span>
          ))}
        </p>
      )}
    </>
  );
}

export function givers({ count, names }: Reacted): string {
  const named = names.map((name) => fullName({ name })).join(", ");
  return count > names.length ? `${named} +${count - names.length}` : named;
}
