import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { isWide } from "../browser/media";
import { afterWinName, afterWinRule, gradeName, variantTag } from "../language/deals";
import { clockTime } from "../language/format";
import { configurer, type Seated } from "../net/seated";
import { variantNotes } from "../parts/entry/DealChoices";
import { lazy } from "../parts/frame/lazy";
import { isUnderWay, matchOf, termsOf } from "../parts/match/words";
import { Choices } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import { Fold } from "../widgets/Fold";
import { secondChances, watchModes } from "./settings";

const SettingsDialog = lazy(async () => (await import("./SettingsDialog")).SettingsDialog);
const MatchOptions = lazy(async () => (await import("./MatchOptions")).MatchOptions);

/** An open evening has no number of rounds, and is 0 here. */
const USUAL_ROUNDS = [0, 3, 5, 7];
/** What the next round will be like. The host can change it. */
export function SettingsFold(seated: Seated) {
  const { settings } = seated.lobby;
  const host = seated.connection.isHost.value;
  const access = settings.locked
    ? settings.public
      ? t`Public, locked`
      : t`Private, locked`
    : settings.public && t({ message: "Public", context: "room" });
  const watch = watchModes()[settings.watch];
  const facts = [
    ...(settings.rounds && !host
      ? [[t({ message: "Match", comment: "A series of rounds." }), termsOf(settings)]]
      : []),
    settings.known_deal
      ? [
          t({ message: "Deal", context: "noun" }),
          t({ message: "Known", context: "deal" }),
          t`The host chose this deal, and may have seen it.`,
        ]
      : [t({ message: "Deal", context: "noun" }), gradeName(settings.grade)],
    ...(settings.variant === "standard"
      ? []
      : [[t`Variant`, variantTag(settings.variant), variantNotes()[settings.variant]]]),
    [
      t`Time limit`,
      settings.time_limit
        ? clockTime(settings.time_limit * 1000)
        : t({ message: "None", context: "time limit" }),
    ],
    [t`Time after a win`, afterWinName(settings.after_win)],
    ...(settings.head_starts
      ? [
          [
            t`Head starts`,
            t({ message: "On", context: "setting" }),
            t`Slower players begin further along the same deal.`,
          ],
        ]
      : []),
    ...(access ? [[t`Room`, access]] : []),
    // The host needs no note on the default, because the settings dialog explains it.
    [t`Boards shown`, watch.name, host && settings.watch === "fair" ? "" : watch.note],
    ...(settings.second_chances
      ? [[t`Second chances`, t({ message: "On", context: "setting" }), secondChances()]]
      : []),
  ];
  const first = seated.room.phase === "lobby";
  const gist = [
    settings.rounds && termsOf(settings),
    settings.known_deal ? t`Known deal` : gradeName(settings.grade),
    variantTag(settings.variant),
    settings.time_limit && clockTime(settings.time_limit * 1000),
    settings.after_win !== 60 && afterWinRule(settings.after_win),
  ];
  return (
    <Fold
      title={first ? t`The race` : t`Next round`}
      label={t`Settings`}
      note={gist.filter(Boolean).join(" · ")}
      open={first && isWide.value}
    >
      {host && <MatchChoice {...seated} />}
      <dl class="facts">
        {facts.map(([name, value, note]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
            {note && <dd class="muted small">{note}</dd>}
          </div>
        ))}
      </dl>
      {host && <SettingsButton {...seated} label={t`Change settings`} />}
    </Fold>
  );
}

/** Only a host is shown this, so only a host's browser fetches the dialog. */
export function SettingsButton({ label, ...seated }: Seated & { label: string }) {
  const [open, setOpen] = useState(false);
  useEffect(() => void SettingsDialog.preload(), []);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <SettingsDialog {...seated} onClose={() => setOpen(false)} />}
    </>
  );
}

/** One tap makes a match. The rest of its choices are behind "More". */
function MatchChoice(seated: Seated) {
  const { connection, lobby } = seated;
  const { rounds, format, teams } = lobby.settings;
  const [open, setOpen] = useState(false);
  const lengths = [...new Set([...USUAL_ROUNDS, rounds ?? 0])].sort((a, b) => a - b);
  const fixed = isUnderWay(connection.match.value);
  const choose = (rounds: number) =>
    configurer(seated)(rounds ? { rounds } : { unset: ["rounds"] });
  return (
    <div class="with-more">
      {fixed ? (
        <p>{matchOf(lobby.settings)}</p>
      ) : (
        <Choices
          label={t`Rounds`}
          options={lengths.map(String)}
          value={String(rounds ?? 0)}
          describe={(length) =>
            length === "0" ? t({ message: "Open", context: "number of rounds" }) : length
          }
          note={teams || format !== "points" ? termsOf(lobby.settings) : undefined}
          onChange={(length) => choose(Number(length))}
        />
      )}
      <button
        type="button"
        class="button quiet small"
        aria-label={t`More: knockout, teams and handicaps`}
        onClick={() => setOpen(true)}
      >
        {t`More`}
      </button>
      {open && (
        <Dialog title={t`The match`} onClose={() => setOpen(false)}>
          <MatchOptions {...seated} />
        </Dialog>
      )}
    </div>
  );
}
