// What is shown of a daily's run to someone who may not see the day's deal yet.
import { dayName, localTime } from "../daily/days";
import { Frame } from "../ui/Frame";
import { Standings } from "../ui/Standings";
import type { SealedRecord } from "../wire";
import "../watch/watch.css";

const TITLE = "This replay is still sealed";

const reason = ({ day, opens_at }: SealedRecord): string =>
  `Others can still play the daily of ${dayName(day ?? "")}, so its replay opens on ` +
  `${localTime(opens_at ?? 0)}. Until then it is for the player, and for members of their ` +
  "groups who have finished.";

/** A spectator sees this in place of the boards. */
export function SealedNote({ record }: { record: SealedRecord }) {
  return (
    <div class="stage">
      <section class="gathering felt on-felt">
        <h2>{TITLE}</h2>
        <p>{reason(record)}</p>
      </section>
    </div>
  );
}

export function SealedPage({ record }: { record: SealedRecord }) {
  return (
    <Frame title="A sealed replay">
      <div class="room" data-solo="true">
        <section class="panel stack">
          <h1>{TITLE}</h1>
          <Standings standings={record.standings} />
          <p class="muted">{reason(record)}</p>
          <a class="button primary" href="/daily">
            Go to the daily
          </a>
        </section>
      </div>
    </Frame>
  );
}
