import { useMemo } from "preact/hooks";
import { encode } from "uqr";

export function QrCode({ text, label }: { text: string; label: string }) {
  const { size, squares } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    const rows = data.map((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { size, squares: rows.flat().join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      {/* Forced dark themes would darken a background colour. */}
      <rect width="100%" height="100%" fill="#fff" />
      <path d={squares} />
    </svg>
  );
}
