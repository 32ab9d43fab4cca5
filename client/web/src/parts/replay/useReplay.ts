import { address } from "../../browser/router";
import { request } from "../../net/api";
import { type Answered, useAnswer } from "../../net/useAnswer";
import type { SealedRecord } from "../../wire";
import { Timeline } from "./timeline";

const SEALED_MS = 30_000;

/** A replay and its reviews share one fetch of the record. A sealed record is not cached. */
let latest: Timeline | undefined;
// The cache is dropped on leaving, because players may be renamed in the meantime.
address.subscribe((path) => {
  if (!path.startsWith("/replay/")) latest = undefined;
});

/** A round's timeline, or only its sealed record for as long as this viewer may not see the cards. */
export function useReplay(id: string): Answered<Timeline | SealedRecord> {
  return useAnswer(
    () => load(id),
    [id],
    (answer) => (answer instanceof Timeline ? null : SEALED_MS),
  );
}

async function load(id: string): Promise<Timeline | SealedRecord> {
  if (latest?.record.id === id && latest.record.deck) return latest;
  const replay = await fetchReplay(id);
  if (replay instanceof Timeline) latest = replay;
  return replay;
}

export async function fetchReplay(id: string): Promise<Timeline | SealedRecord> {
  const record = await request("GET", "/api/records/{record_id}", { path: { record_id: id } });
  if (record.deck) return new Timeline(record);
  return record.opening ? new Timeline({ ...record, opening: record.opening }) : record;
}
