import { t } from "@lingui/core/macro";
import { type Card, rankOf, suitOf } from "../../engine/cards";

export function rankName(rank: string): string {
  const names: Record<string, string> = {
    A: t({ message: "Ace", context: "card rank" }),
    T: "10",
    J: t({ message: "Jack", context: "card rank" }),
    Q: t({ message: "Queen", context: "card rank" }),
    K: t({ message: "King", context: "card rank" }),
  };
  return names[rank] ?? rank;
}

export function cardName(card: Card): string {
  const rank = rankName(rankOf(card));
  return {
    S: t({
      message: `${rank} of spades`,
      comment: "A card's name, without an article. Sentences that take it must suit any gender.",
    }),
    H: t`${rank} of hearts`,
    D: t`${rank} of diamonds`,
    C: t`${rank} of clubs`,
  }[suitOf(card)];
}
