// What is shown of a run to someone who may not see its deal yet.
import { t } from "@lingui/core/macro";
import { dayName, localTime } from "../../language/days";
import type { SealedRecord } from "../../wire";
import { Frame } from "../frame/Frame";
import { Standings } from "../standings/Standings";

const title = (): string => t`This replay is still sealed`;

export function whySealed(record: SealedRecord): string {
  if (record.deal) return t`Others can still play this deal. Its replays open when it closes.`;
  const [day, opening] = [dayName(record.day ?? ""), localTime(record.opens_at ?? 0)];
  return t`Others can still play the daily of ${day}, so its replay opens on ${opening}. Until then it is for the player, and for members of their groups who have finished.`;
}

/** A spectator sees this in place of the boards. */
export function SealedNote({ record }: { record: SealedRecord }) {
  return (
    <div class="stage">
      <section class="gathering felt on-felt">
        <h2>{title()}</h2>
        <p>{whySealed(record)}</p>
      </section>
    </div>
  );
}

export function SealedPage({ record }: { record: SealedRecord }) {
  return (
    <Frame title={t`A sealed replay`}>
      <div class="room" data-solo="true">
        <section class="panel stack">
          <h1>{title()}</h1>
          <Standings standings={record.standings} daily={record.day && record.id} />
          <p class="muted">{whySealed(record)}</p>
          <a class="button primary" href={record.deal ? `/deals/${record.deal}` : "/daily"}>
            {record.deal ? t`Back to the deal` : t`Go to the daily`}
          </a>
        </section>
      </div>
    </Frame>
  );
}
