import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const LONGEST = 12;
const TOP = 8;

/**
 * Cuts a long ranking down to its top, and the viewer with their two neighbours. It gives those
 * rows, and a button that shows the rest.
 */
export function useShortlist<Row extends { player: string }>(
  rows: readonly Row[],
  you?: string | null,
): [shown: readonly Row[], button: ComponentChildren] {
  const [whole, setWhole] = useState(false);
  if (rows.length <= LONGEST) return [rows, null];
  const total = rows.length;
  const own = rows.findIndex(({ player }) => player === you);
  return [
    whole ? rows : rows.filter((_, i) => i < TOP || Math.abs(i - own) <= 1),
    <button key="all" type="button" class="button small" onClick={() => setWhole(!whole)}>
      {whole ? t`Show fewer` : t`Show all ${total}`}
    </button>,
  ];
}
