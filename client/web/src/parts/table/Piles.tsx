// The felt's markings. In play each pile is a button, for the keyboard and for screen readers.
import { t } from "@lingui/core/macro";
import { type ComponentChildren, Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { SUITS, type Suit } from "../../engine/cards";
import { COLUMNS, FOUNDATION, RESERVE, WASTE } from "../../engine/moves";
import { language } from "../../language/i18n";
import type { Board } from "../../wire";
import { rankName } from "./cardNames";
import type { Box, Layout } from "./layout";
import { type Pile, STOCK, topOf } from "./placement";
import { RankShape, SuitShape } from "./shapes";
import { describeFoundation, describePile, describeStock, passOf, turnsOver } from "./speech";

export const boxStyle = ({ x, y, width, height }: Box) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

interface Props {
  board: Board;
  layout: Layout;
  /** It may be called after later draws, so it must read the newest game itself. */
  onPress?: (pile: Pile) => void;
}

export function Piles({ board, layout, onPress }: Props) {
  const Tag = onPress ? "button" : "div";
  const pile = (name: Pile, box: Box, label: string, content?: ComponentChildren, suit?: Suit) => (
    <Tag
      key={name + (suit ?? "")}
      class="pile"
      data-place={name}
      style={boxStyle(box)}
      aria-label={onPress && label}
      // A click with no pointer behind it comes from a key or a screen reader.
      onClick={onPress && ((event: MouseEvent) => event.detail || onPress(name))}
    >
      {content}
    </Tag>
  );
  const caption = (name: string, count?: number) => (
    <span class="pile-caption">
      <span>{name}</span> <b>{count}</b>
    </span>
  );
  const limit = passOf(board);
  const usedUp = !board.stock.length && board.passes_left === 0;
  const sign = turnsOver(board) ? TURN_OVER : usedUp && CROSS;
  const emptyStock = usedUp
    ? t({ message: "Used up", comment: "Under the empty stock. About 10 letters fit." })
    : t({
        message: "Turn over",
        comment: "Under the empty stock, to go through it again. About 10 letters fit.",
      });
  const stock = t({
    message: "Stock",
    comment: "The pile that cards are drawn from. About 8 letters fit.",
  });
  const reserve = t({ message: "Reserve", comment: "The pile of 13 cards. About 8 letters fit." });

  // A draw leaves the columns and foundations as they are.
  const built = useMemo(
    () => (
      <>
        {COLUMNS.map((column) => {
          const [lane, top] = [layout.columns[column], topOf(board, layout, column)];
          return (
            <Fragment key={column}>
              <div class="pile" style={boxStyle({ ...lane, height: top.y + top.height - lane.y })}>
                <Slot />
              </div>
              {pile(column, top, describePile(board, column))}
            </Fragment>
          );
        })}
        {SUITS.map((suit) =>
          pile(
            FOUNDATION,
            layout.foundations[suit],
            describeFoundation(board, suit),
            <Slot>
              <g data-rank={board.base}>
                <RankShape rank={board.base} x={50} y={46} size={36} />
              </g>
              <SuitShape suit={suit} x={50} y={98} size={38} />
            </Slot>,
            suit,
          ),
        )}
      </>
    ),
    [board.columns, board.foundations, layout, Tag, language()],
  );

  return (
    <>
      <div class="tray" style={boxStyle(layout.tray)} />
      <div class="base" style={boxStyle(layout.base)}>
        <span>
          {t({
            message: "Base",
            comment: "The rank that foundations start at. About 6 letters fit.",
          })}
        </span>
        <svg viewBox="0 0 40 36" role="img" aria-label={rankName(board.base)}>
          <RankShape rank={board.base} x={20} y={18} size={28} />
        </svg>
      </div>
      {pile(STOCK, layout.stock, describeStock(board), [
        <Slot key="slot">{sign && <path class="stock-sign" d={sign} />}</Slot>,
        sign ? caption(emptyStock) : caption(stock, board.stock.length),
        limit && (
          <span key="passes" class="passes" data-last={limit.pass === limit.of}>
            <span>
              {t({
                message: "Pass",
                comment: "A time through the stock, before 2/3. About 6 letters fit.",
              })}
            </span>{" "}
            {limit.pass}/{limit.of}
          </span>
        ),
      ])}
      {pile(WASTE, layout.waste, describePile(board, WASTE))}
      {pile(RESERVE, layout.reserve, describePile(board, RESERVE), [
        <Slot key="slot" />,
        caption(reserve, board.reserve_count),
      ])}
      {built}
    </>
  );
}

const TURN_OVER = "M73 78A24 24 0 1 1 68 54M70 39V56H53";
const CROSS = "M33 53 67 87M67 53 33 87";

function Slot({ children }: { children?: ComponentChildren }) {
  return (
    <svg class="slot" viewBox="0 0 100 140" aria-hidden="true">
      {children}
    </svg>
  );
}
