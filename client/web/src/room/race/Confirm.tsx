import { Ask } from "../../ui/Ask";
import type { Seated } from "../seated";

export type Question = "finish" | "restart" | "redeal" | "leave";

interface Props extends Seated {
  question: Question;
  cards: string;
  onYes: () => void;
  onClose: () => void;
}

export function Confirm({ question, cards, onYes, onClose, connection, room }: Props) {
  const offline = connection.socket.status.value !== "open" && !connection.own.settled.value;
  const stands = offline ? "stands only if your last moves reach the server in time" : "stands";
  const playingOn = connection.standings.value.filter(
    ({ kind, state }) => kind !== "person" && state === "racing",
  );
  const who = playingOn.length > 1 ? "The bots" : `The ${playingOn[0]?.kind}`;
  const rivals = playingOn.length
    ? ` ${who} will play on to the time limit, and may pass you.`
    : "";
  const forBests =
    room.kind === "race" && !room.deal?.known ? " A restarted run can't be a personal best." : "";
  const [title, text, yes] = {
    finish: [
      `Finish with ${cards}?`,
      `You can make no more moves, and your score ${stands}.${rivals}`,
      "Finish",
    ],
    restart: [
      room.deal?.inherited ? "Go back to where you took over?" : "Restart this deal?",
      `The clock runs on, and your best of ${cards} stands.${forBests}`,
      "Restart",
    ],
    redeal: ["Take a new deal?", `This game ends with ${cards}.`, "New deal"],
    leave: [
      "Leave the room?",
      `Your run ends, and your score of ${cards} ${stands}.${rivals}`,
      "Leave",
    ],
  }[question] as [string, string, string];
  return (
    <Ask title={title} yes={yes} no="Keep playing" onYes={onYes} onClose={onClose}>
      {text}
    </Ask>
  );
}
