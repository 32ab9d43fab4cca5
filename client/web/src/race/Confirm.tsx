import { plural, t } from "@lingui/core/macro";
import { sentences } from "../language/format";
import type { Seated } from "../net/seated";
import { Ask } from "../widgets/Ask";
import type { Standing } from "../wire";

export type Question = "finish" | "restart" | "redeal" | "leave";

interface Props extends Seated {
  question: Question;
  cards: number;
  onYes: () => void;
  onClose: () => void;
}

export function Confirm({ question, cards, onYes, onClose, connection, room }: Props) {
  const offline = connection.socket.status.value !== "open" && !connection.own.settled.value;
  const playingOn = connection.standings.value.filter(
    ({ kind, state }) => kind !== "person" && state === "racing",
  );
  const rivals = warningOf(playingOn);
  const forBests =
    room.kind === "race" && !room.deal?.known && t`A restarted run can't be a personal best.`;
  const ahead = !!connection.standing.value?.head_start;
  const { title, text, yes } = {
    finish: {
      title: t`Finish with ${plural(cards, { one: "# card", other: "# cards" })}?`,
      text: sentences(
        offline
          ? t`You can make no more moves, and your score stands only if your last moves reach the server in time.`
          : t`You can make no more moves, and your score stands.`,
        rivals,
      ),
      yes: t({ message: "Finish", context: "verb" }),
    },
    restart: {
      title: room.deal?.inherited ? t`Go back to where you took over?` : t`Restart this deal?`,
      text: sentences(
        t`The clock runs on, and your best of ${plural(cards, { one: "# card", other: "# cards" })} stands.`,
        ahead ? t`You keep your head start.` : forBests,
      ),
      yes: t({ message: "Restart", comment: "Button: start the same deal over." }),
    },
    redeal: {
      title: t`Take a new deal?`,
      text: t`This game ends with ${plural(cards, { one: "# card", other: "# cards" })}.`,
      yes: t`New deal`,
    },
    leave: {
      title: t`Leave the room?`,
      text: sentences(
        offline
          ? t`Your run ends, and your score of ${plural(cards, { one: "# card", other: "# cards" })} stands only if your last moves reach the server in time.`
          : t`Your run ends, and your score of ${plural(cards, { one: "# card", other: "# cards" })} stands.`,
        rivals,
      ),
      yes: t({ message: "Leave", comment: "Button: leave the room." }),
    },
  }[question];
  return (
    <Ask title={title} yes={yes} no={t`Keep playing`} onYes={onYes} onClose={onClose}>
      {text}
    </Ask>
  );
}

function warningOf([first, second]: readonly Standing[]): string {
  if (!first) return "";
  if (second) return t`The bots will play on to the time limit, and may pass you.`;
  return first.kind === "ghost"
    ? t`The ghost will play on to the time limit, and may pass you.`
    : t`The bot will play on to the time limit, and may pass you.`;
}
