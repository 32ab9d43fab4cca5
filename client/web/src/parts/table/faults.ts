// Why a move is against the rules. The English is the same as the server's.
import { t } from "@lingui/core/macro";
import { isRed, rankAbove, rankOf } from "../../engine/cards";
import type { IllegalMove } from "../../engine/moves";
import { cardName, rankName } from "./cardNames";

export function whyIllegal({ fault, card: subject }: IllegalMove): string {
  const card = subject && cardName(subject);
  switch (fault) {
    case "bad_notation":
      return t`That is not a move. Moves look like d, rf, w2 or 03:4.`;
    case "card_unknown":
      return t`That card is still turning over.`;
    case "column_order": {
      const rank = rankName(rankAbove(rankOf(subject), -1));
      return isRed(subject)
        ? t({
            message: `The ${card} takes a black ${rank}.`,
            comment:
              "Only such a card can go on it. The rank is a number, Ace, Jack, Queen or King.",
          })
        : t`The ${card} takes a red ${rank}.`;
    }
    case "empty_stock":
      return t`The stock and the waste are empty.`;
    case "foundation_order.first":
      return t`That foundation starts with the ${card}.`;
    case "foundation_order.next":
      return t`That foundation needs the ${card}.`;
    case "game_won":
      return t`The game is already won.`;
    case "gap_needs_reserve":
      return t`Only the reserve's top card can fill a gap.`;
    case "no_card.column":
      return t`That column doesn't have that many cards.`;
    case "no_card.reserve":
      return t`The reserve is empty.`;
    case "no_card.waste":
      return t`The waste is empty.`;
    case "no_passes":
      return t`That was the last pass through the stock.`;
    case "no_restart":
      return t`This game has no second chances.`;
    case "no_undo.reserve":
      return t`A move that took a reserve card can't be undone.`;
    case "no_undo.start":
      return t`There is nothing to undo.`;
    case "one_card.source":
      return t`Only the top card of that pile can be played.`;
    case "one_card.target":
      return t`Foundations take one card at a time.`;
    case "part_of_column":
      return t`Move one card, or the whole column.`;
    case "same_pile":
      return t`The card is already there.`;
  }
}
