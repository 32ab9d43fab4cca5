// What the settings panel, the settings dialog and the race's menu share.
import { t } from "@lingui/core/macro";
import { configurer, type Seated } from "../net/seated";
import { Switch } from "../widgets/Choices";

export const secondChances = () =>
  t`A racer who is stuck may start the deal over. The clock runs on, and their score stands.`;
export const watchModes = () => ({
  fair: {
    name: t({ message: "Fair", context: "boards shown" }),
    note: t`Spectators see every board, but no reserve card until everyone still racing has turned it up.`,
  },
  live: {
    name: t({ message: "Live", context: "boards shown" }),
    note: t`Spectators see every move at once, even reserve cards that some racers have yet to turn up.`,
  },
  after: {
    name: t`After the round`,
    note: t`Until the round closes, spectators see only the counts.`,
  },
});

/** The switches that can also change while a round runs. */
export function AccessSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  return (
    <>
      <Switch
        label={t`Lock the seats`}
        note={
          seated.lobby.of_group ? t`Only the group's members can join.` : t`Nobody new can join.`
        }
        on={settings.locked}
        onChange={(locked) => configure({ locked })}
      />
      <Switch
        label={t`Spectators may chat`}
        on={settings.spectator_chat}
        onChange={(on) => configure({ spectator_chat: on })}
      />
      <Switch
        label={t`Allow reactions`}
        note={t`They float up on the big screen.`}
        on={settings.reactions}
        onChange={(reactions) => configure({ reactions })}
      />
    </>
  );
}
