import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { CardFace } from "../../parts/table/CardFace";

export function Figure({ caption, children }: { caption: string; children: ComponentChildren }) {
  return (
    <figure class="figure felt on-felt">
      <div>{children}</div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Overlapping cards, such as "? 5D": `?` is face down and `_` is an empty place. */
export function CardRow({ cards, down }: { cards: string; down?: boolean }) {
  return (
    <div class="figure-cards" data-down={down}>
      {cards.split(" ").map((card, i) => {
        if (card === "?" || card === "_")
          return <div key={i} class={card === "?" ? "card-back" : "figure-gap"} />;
        return <CardFace key={card} card={card} />;
      })}
    </div>
  );
}

const opening = (): [name: string, piles: string[]][] => [
  [t`Foundations`, ["JH", "_", "_", "_"]],
  [t`Waste and stock`, ["4C", "?"]],
  [t`Columns`, ["9S", "2H", "KC", "8D"]],
  [t`Reserve`, ["? ? 5D"]],
];

export function Opening() {
  return (
    <div
      class="opening felt on-felt"
      role="img"
      aria-label={t`A deal: four foundations, four columns, the waste, the stock and the reserve`}
    >
      {opening().map(([name, piles]) => (
        <div key={name}>
          <div>
            {piles.map((cards, i) => (
              <CardRow key={i} cards={cards} />
            ))}
          </div>
          {name}
        </div>
      ))}
    </div>
  );
}

export function Rule(props: {
  id?: string;
  title: string;
  figure: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="rule" id={props.id}>
      <div>
        <h2>{props.title}</h2>
        <p>{props.children}</p>
      </div>
      {props.figure}
    </section>
  );
}
