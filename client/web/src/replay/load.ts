import { Refusal, request } from "../net/api";
import type { Record as RoundRecord } from "../wire";
import { Timeline } from "./timeline";

const RETRY_MS = 300;
const TRIES = 4;

let latest: Timeline | undefined;

/** A record never changes, so going between a replay and its reviews fetches it once. */
export async function loadTimeline(id: string): Promise<Timeline> {
  if (latest?.record.id !== id) latest = new Timeline(await fetchRecord(id));
  return latest;
}

/** A round's results are announced a moment before its record is stored. */
async function fetchRecord(id: string, tries = TRIES): Promise<RoundRecord> {
  try {
    return await request<RoundRecord>("GET", `/records/${id}`);
  } catch (error) {
    if (tries === 1 || !(error instanceof Refusal) || error.code !== "no_such_record") throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return fetchRecord(id, tries - 1);
  }
}
