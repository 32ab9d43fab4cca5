import { t } from "@lingui/core/macro";
import { sentences } from "../language/format";
import { configurer, type Seated } from "../net/seated";
import { HeadStartLine } from "../parts/match/LineUp";
import { Switch } from "../widgets/Choices";
import type { Settings } from "../wire";

/** Only a graded deal has a winning line to start along. */
export const isGraded = ({ grade, known_deal }: Settings): boolean =>
  grade !== "random" && !known_deal;

export function HeadStartsSwitch(seated: Seated) {
  const { settings, seats, head_starts_suggested } = seated.lobby;
  const unmeasured = settings.head_starts && !seats.some(({ head_start }) => head_start);
  const note = isGraded(settings)
    ? sentences(
        head_starts_suggested && t`That round was lopsided.`,
        t`Slower players begin further along the same deal.`,
        unmeasured && t`Nobody needs one yet. They go by everybody's pace in earlier rounds.`,
      )
    : t`Head starts need an easy, medium or hard deal.`;
  return (
    <Switch
      label={t`Head starts`}
      note={note}
      on={settings.head_starts}
      onChange={(head_starts) => configurer(seated)({ head_starts })}
    />
  );
}

/** Under a result: who will start where, and the host's switch. */
export function NextHeadStarts(seated: Seated) {
  const racers = seated.lobby.seats.filter((seat) => seat.presence !== "away" && !seat.sitting_out);
  return (
    <section class="panel stack" aria-label={t`Head starts`}>
      {seated.connection.isHost.value && <HeadStartsSwitch {...seated} />}
      <HeadStartLine of={racers} label={t`Head starts next round`} />
    </section>
  );
}
