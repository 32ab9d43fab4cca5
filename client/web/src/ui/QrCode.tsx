import { useAnswer } from "../net/useAnswer";

export function QrCode({ text, label }: { text: string; label: string }) {
  const { answer: qr } = useAnswer(
    async () => (await import("uqr")).encode(text, { border: 3 }),
    [text],
  );
  const squares = qr?.data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={qr && `0 0 ${qr.size} ${qr.size}`} role="img" aria-label={label}>
      {/* Forced dark themes would darken a background colour. */}
      <rect width="100%" height="100%" fill="#fff" />
      <path d={squares?.join("")} />
    </svg>
  );
}
