import { Refusal, request } from "../net/api";
import type { Record as OpenRecord, SealedRecord } from "../wire";
import { Timeline } from "./timeline";

/** The record is there, but this viewer may not see its cards yet. */
export class Sealed extends Refusal {
  constructor(readonly record: SealedRecord) {
    super("sealed", "This replay is still sealed.");
  }
}

let latest: Timeline | undefined;

/** Going between a replay and its reviews fetches the record once, unless it has yet to open. */
export async function loadTimeline(id: string): Promise<Timeline> {
  if (latest?.record.id !== id || !latest.record.deck) {
    latest = timelineOf(await request<OpenRecord | SealedRecord>("GET", `/records/${id}`));
  }
  return latest;
}

function timelineOf(record: OpenRecord | SealedRecord): Timeline {
  if (record.deck) return new Timeline(record);
  if (record.opening) return new Timeline({ ...record, opening: record.opening });
  throw new Sealed(record);
}
