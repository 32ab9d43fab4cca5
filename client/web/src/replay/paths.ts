/** What a replay's address can ask for. */
interface ReplayQuery {
  /** The player whose board is shown, and the one to show beside it. */
  run?: string;
  versus?: string;
  /** The playhead, in milliseconds from the deal. */
  t?: string;
  /** The player whose run is reviewed. */
  review?: string;
  line?: "winning";
}

export function replayPath(record: string, query: ReplayQuery = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `/replay/${record}${search && "?"}${search}`;
}

export const replayQuery = (): ReplayQuery =>
  Object.fromEntries(new URLSearchParams(location.search));
