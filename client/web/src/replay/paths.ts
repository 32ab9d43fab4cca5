/** What a replay's address can ask for. */
export interface ReplayQuery {
  /** The player whose board is shown, and the one to show beside it. */
  run?: string;
  versus?: string;
  /** The playhead, in milliseconds from the deal. */
  t?: string;
  /** In place of `t`, for two runs side by side: both after this many moves. */
  moves?: string;
  /** The player whose run is reviewed. */
  review?: string;
  line?: "winning";
}

export function replayPath(record: string, query: ReplayQuery = {}): string {
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value)));
  return `/replay/${record}${search && "?"}${search}`;
}

export const namesMoment = ({ t, moves }: ReplayQuery): boolean => !!(t || moves);

export const replayQuery = (): ReplayQuery =>
  Object.fromEntries(new URLSearchParams(location.search));
