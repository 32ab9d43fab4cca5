import { t } from "@lingui/core/macro";
import { IconButton } from "./Icon";

interface Props {
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

/**
 * Buttons for the previous and the next page. They are left out while one page holds everything.
 */
export function Pager({ offset, size, total, onChange }: Props) {
  if (total <= size && offset === 0) return null;
  const start = offset + 1;
  const end = Math.min(offset + size, total);
  return (
    <div class="row spread">
      <IconButton
        icon="left"
        label={t`Previous page`}
        disabled={offset === 0}
        onClick={() => onChange(offset - size)}
      />
      <span class="muted small figures">{t`${start}–${end} of ${total}`}</span>
      <IconButton
        icon="right"
        label={t`Next page`}
        disabled={end === total}
        onClick={() => onChange(offset + size)}
      />
    </div>
  );
}
