import type { ComponentChildren } from "preact";
import type { Size } from "../table/layout";
import { useSize } from "../ui/useSize";
import { type Fit, fitItems } from "./fit";

interface Props {
  count: number;
  /** The room that one item needs, in ems. */
  item: Size;
  /** The largest font size, in rems. */
  largest: number;
  children: (fit: Fit) => ComponentChildren;
}

/** Fills its place with text that is as large as it can be without scrolling. */
export function Fitted({ count, item, largest, children }: Props) {
  const [box, size] = useSize();
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fit = size && fitItems(count, size, item, largest * rem);
  return (
    <div ref={box} class="fitted" style={fit ? { fontSize: `${fit.font}px` } : {}}>
      {fit && children(fit)}
    </div>
  );
}
