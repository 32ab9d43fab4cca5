import { plural } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";

/** A bare count of cards, which a screen reader hears with its unit. */
export function CardFigure({ cards }: { cards: number }) {
  const unit = plural(cards, { one: "card", other: "cards" });
  return (
    <Trans>
      {cards}
      <span class="visually-hidden"> {unit}</span>
    </Trans>
  );
}
