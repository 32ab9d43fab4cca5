/** A card is its rank and its suit, as text: `AS`, `TD`, `7H`. */
export type Card = string;

export const RANKS = "A23456789TJQK";
export const SUITS = ["S", "H", "D", "C"] as const;
export type Suit = (typeof SUITS)[number];
export const DECK_SIZE = 52;

export const rankOf = (card: Card): string => card.charAt(0);
export const suitOf = (card: Card): Suit => card.charAt(1) as Suit;
export const isRed = (card: Card): boolean => "HD".includes(suitOf(card));

/** Ranks form a circle: the Ace is above the King. */
export function rankAbove(rank: string, steps = 1): string {
  return RANKS.charAt((RANKS.indexOf(rank) + steps + RANKS.length) % RANKS.length);
}

/** Columns build down in alternating colours. */
export function buildsOn(card: Card, parent: Card): boolean {
  return isRed(card) !== isRed(parent) && rankAbove(rankOf(card)) === rankOf(parent);
}
