import { Ask } from "../../ui/Ask";

export type Question = "finish" | "restart" | "redeal" | "leave";

const wording = (cards: string): Record<Question, [title: string, text: string, yes: string]> => ({
  finish: [`Finish with ${cards}?`, "Your score stands, and you can make no more moves.", "Finish"],
  restart: [
    "Restart this deal?",
    `The clock runs on, and your best of ${cards} stands.`,
    "Restart",
  ],
  redeal: ["Take a new deal?", `This game ends with ${cards}.`, "New deal"],
  leave: ["Leave the room?", `Your run ends, and your score of ${cards} stands.`, "Leave"],
});

interface Props {
  question: Question;
  cards: string;
  onYes: () => void;
  onClose: () => void;
}

export function Confirm({ question, cards, onYes, onClose }: Props) {
  const [title, text, yes] = wording(cards)[question];
  return (
    <Ask title={title} yes={yes} no="Keep playing" onYes={onYes} onClose={onClose}>
      {text}
    </Ask>
  );
}
