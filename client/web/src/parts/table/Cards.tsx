import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { drawSize } from "../../engine/board";
import { type Card, SUITS, suitOf } from "../../engine/cards";
import type { Game } from "../../engine/game";
import { WASTE } from "../../engine/moves";
import { CardFace, detailAt } from "./CardFace";
import type { Grip } from "./hand";
import type { Coordinates, Layout } from "./layout";
import { celebrate, deal, fly, shake } from "./motion";
import { type Placement, placeCards, STOCK } from "./placement";

interface Marks {
  held?: Grip;
  /** How far the held cards have been dragged. */
  drag?: Coordinates;
  /** The cards to shake. Each new object here shakes them again. */
  refused?: Grip;
  /** The first card of each of these grips is highlighted. */
  lit: Grip[];
  /** Cards that are highlighted wherever they show. */
  named?: readonly Card[];
}

interface Props {
  game: Game;
  layout: Layout;
  marks: Marks;
  /** Whether the deal and a win are animated. */
  festive: boolean;
  playable: boolean;
}

const within = ({ pile, depth }: Placement, grip?: Grip) =>
  pile === grip?.source && depth < grip.count;

/**
 * Each card keeps one element, and their order never changes, because moving an element stops its
 * animation.
 */
export function Cards({ game, layout, marks, festive, playable }: Props) {
  const places = useMemo(
    () => placeCards(game, layout).sort((a, b) => (a.key < b.key ? -1 : 1)),
    [game, layout],
  );
  // Preact skips an element that it has drawn before, and a move changes few of the 52.
  const drawn = useMemo(() => new Map<string, [state: string, view: VNode]>(), [layout]);

  function view(place: Placement): VNode {
    const held = within(place, marks.held);
    const props = {
      held,
      drag: held ? marks.drag : undefined,
      refused: within(place, marks.refused) ? marks.refused : undefined,
      lit:
        marks.lit.some((grip) => within(place, grip) && place.depth === grip.count - 1) ||
        !!marks.named?.includes(place.card as Card),
      dealt: festive && !game.seq && place.pile !== STOCK,
      won: festive && game.won,
      upNext: playable && place.pile === STOCK && place.depth < drawSize(game.board),
    };
    const { card, pile, index, x, y, look, squeeze, unseen } = place;
    const state = [
      card,
      pile,
      index,
      !place.depth,
      x,
      y,
      look,
      squeeze,
      unseen,
      held,
      props.lit,
      props.won,
      props.upNext,
    ].join();
    const before = drawn.get(place.key);
    if (before?.[0] === state && !props.drag && !props.refused) return before[1];
    const element = <CardView key={place.key} place={place} layout={layout} {...props} />;
    drawn.set(place.key, [props.drag ? "" : state, element]);
    return element;
  }

  return (
    <div class="cards" aria-hidden="true">
      {places.map(view)}
    </div>
  );
}

interface CardProps extends Pick<Marks, "drag" | "refused"> {
  place: Placement;
  layout: Layout;
  held: boolean;
  lit: boolean;
  dealt: boolean;
  won: boolean;
  /** This card is among those that the next draw turns up. */
  upNext: boolean;
}

function CardView({ place, layout, held, drag, refused, lit, dealt, won, upNext }: CardProps) {
  const { card, pile, index, look } = place;
  const covered = pile === WASTE && place.depth > 0;
  const element = useRef<HTMLDivElement>(null);
  const before = useRef({ pile, dragged: false, won, refused, mounted: false });

  useLayoutEffect(() => {
    const [node, was] = [element.current as HTMLDivElement, before.current];
    before.current = { pile, dragged: !!drag, won, refused: refused ?? was.refused, mounted: true };
    if (!was.mounted && dealt) deal(node, place, layout.stock, dealingOrder(place));
    if ((pile !== was.pile && !place.unseen) || (was.dragged && !drag)) fly(node);
    if (refused && refused !== was.refused) shake(node);
    if (won && !was.won && card) celebrate(node, place, layout, SUITS.indexOf(suitOf(card)));
  });

  // A face is drawn when it first shows, and kept so that it can be seen turning back over.
  const printed = useRef<Card | null>(null);
  // A face deep in the stock is dropped, since a later draw would otherwise lay it out before
  // painting.
  if (place.unseen && pile === STOCK) printed.current = null;
  if (card && (look === "face" || look === "edge" || won)) printed.current = card;
  // The next draw's cards are made ready after this one is painted, so that a tap has less to wait
  // for. One that was hidden stays so until then, as the stock looks the same without it.
  const hidden = useRef(false);
  hidden.current = place.unseen ? !won : hidden.current && upNext && !printed.current;
  const [, redraw] = useReducer((frame: number, _: null) => frame + 1, 0);
  useEffect(() => {
    if (!upNext || printed.current) return;
    printed.current = card;
    redraw(null);
  }, [upNext]);
  const detail = layout.largePrint ? "large" : detailAt(layout.card.width);
  const face = useMemo(
    () => printed.current && <CardFace card={printed.current} detail={detail} />,
    [printed.current, detail],
  );

  return (
    <div
      ref={element}
      class="card"
      hidden={hidden.current}
      data-card={card}
      data-pile={pile}
      data-index={index}
      // A change in either restyles the face's shapes, so each is set only where it has an effect.
      data-edgewise={covered && layout.waste.width > layout.card.width}
      data-small-index={covered && layout.largePrint}
      data-look={won ? "face" : look}
      data-state={drag ? "dragged" : held ? "held" : lit ? "lit" : undefined}
      style={{
        translate: `${place.x + (drag?.x ?? 0)}px ${place.y + (drag?.y ?? 0)}px`,
        "--squeeze": place.squeeze ?? 1,
        "--index": index,
      }}
    >
      <div class="card-side card-back" />
      {face}
    </div>
  );
}

function dealingOrder({ pile, index }: Placement): number {
  return pile === "r" ? index / 2 : 8 + 2 * "f0123".indexOf(pile);
}
