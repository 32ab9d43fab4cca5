import { cardsIn } from "../../engine/board";
import { suitOf } from "../../engine/cards";
import {
  DRAW,
  FOUNDATION,
  type Move,
  notation,
  parseTransfer,
  type Target,
  UNDO,
} from "../../engine/moves";
import type { Board } from "../../wire";
import { type Grip, type Intent, targetsOf } from "./hand";
import type { Box, Layout } from "./layout";
import { boxStyle } from "./Piles";
import { topOf } from "./placement";

interface Props {
  board: Board;
  layout: Layout;
  intent: Intent;
  /** The target that a drop would go to now. */
  over?: Target | null;
  highlight?: Move | null;
}

/** Rings round the places that the held cards can go to, or that a highlighted move points at. */
export function Lights({ board, layout, intent: { held, aim }, over, highlight }: Props) {
  function landing(target: Target, grip?: Grip): Box | undefined {
    if (target !== FOUNDATION) return topOf(board, layout, target);
    const card = grip && cardsIn(board, grip.source).at(-1);
    return card ? layout.foundations[suitOf(card)] : undefined;
  }
  const light = (name: string, kind: string, box?: Box) =>
    box && (
      <div key={name} class="light" data-light={name} data-kind={kind} style={boxStyle(box)} />
    );

  if (held) {
    return targetsOf(board, held).map((target) => {
      const kind = notation({ ...held, target }) === highlight ? "hint" : "legal";
      return light(target, target === over ? "over" : kind, landing(target, held));
    });
  }
  if (aim) return light(aim, "over", landing(aim));
  if (highlight === DRAW) return light(DRAW, "hint", layout.stock);
  if (highlight === UNDO) return light(UNDO, "hint", layout.undo);
  const transfer = parseTransfer(highlight ?? "");
  return transfer && light(transfer.target, "hint", landing(transfer.target, transfer));
}
