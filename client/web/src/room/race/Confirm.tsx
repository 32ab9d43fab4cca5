import { Dialog } from "../../ui/Dialog";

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

/** Asks before whatever can't be undone. */
export function Confirm({ question, cards, onYes, onClose }: Props) {
  const [title, text, yes] = wording(cards)[question];
  function confirm(): void {
    onClose();
    onYes();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="row spread">
        <button type="button" class="button" onClick={onClose}>
          Keep playing
        </button>
        <button type="button" class="button primary" onClick={confirm}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
