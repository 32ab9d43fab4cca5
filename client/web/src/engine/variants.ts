// The variants of Canfield, read from the file that the server's engine reads.
import described from "../../../../server/canfield_race/engine/variants.json";
import type { Board } from "../wire";

export type VariantName = Board["variant"];

export interface Variant {
  /** How many cards a click on the stock turns. */
  draw: number;
  /** How many times a player may go through the stock, if there is a limit. */
  passes: number | null;
  /** Whether any tail of a column can move. If not, only its last card or all of it can. */
  splits_columns: boolean;
  /** Whether the move that empties a column also puts the reserve's top card there. */
  fills_gaps: boolean;
}

export const VARIANTS: Readonly<Record<VariantName, Readonly<Variant>>> = described;
