import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { toast } from "../browser/toast";
import { type Grade, gradeName, variantTag } from "../language/deals";
import { clockTime } from "../language/format";
import { configurer, type Seated } from "../net/seated";
import { GradeChoice, typedDeal, VariantChoice, variantNotes } from "../parts/entry/deals";
import { lazy } from "../parts/frame/lazy";
import { isUnderWay, matchOf, termsOf } from "../parts/match/words";
import { Choices, Switch } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import { draft, typingInto } from "../widgets/draft";

const MatchOptions = lazy(async () => (await import("./MatchOptions")).MatchOptions);

const TIME_LIMITS_S = [180, 300, 480, 900, 1800];
/** An open evening has no number of rounds, and is 0 here. */
const USUAL_ROUNDS = [0, 3, 5, 7];
const secondChances = () =>
  t`A racer who is stuck may start the deal over. The clock runs on, and their score stands.`;
const watchModes = () => ({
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

/** What the next round will be like. The host can change it. */
export function SettingsPanel(seated: Seated) {
  const { settings } = seated.lobby;
  const [open, setOpen] = useState(false);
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
    ...(access ? [[t`Room`, access]] : []),
    // The host reads what the default means where they choose it.
    [t`Boards shown`, watch.name, host && settings.watch === "fair" ? "" : watch.note],
    ...(settings.second_chances
      ? [[t`Second chances`, t({ message: "On", context: "setting" }), secondChances()]]
      : []),
  ];
  return (
    <section class="panel stack" aria-label={t`Settings`}>
      <div class="row spread">
        <h2>{seated.room.phase === "lobby" ? t`The race` : t`Next round`}</h2>
        {host && (
          <button type="button" class="button small" onClick={() => setOpen(true)}>
            {t`Change settings`}
          </button>
        )}
      </div>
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
      {open && host && (
        <SettingsDialog {...seated} onClose={() => setOpen(false)}>
          <RoundSettings {...seated} />
          <AccessSettings {...seated} />
        </SettingsDialog>
      )}
    </section>
  );
}

/**
 * Every other control here takes effect at once, so closing the dialog also uses what was typed.
 * Text that the server refuses stays in its field.
 */
export function SettingsDialog({
  onClose,
  children,
  ...seated
}: Seated & { onClose: () => void; children: ComponentChildren }) {
  function close(): void {
    saveName(seated);
    // The deal can't be set while a round runs.
    if (["lobby", "results"].includes(seated.room.phase)) saveDeal(seated);
    onClose();
  }
  return (
    <Dialog title={t`Room settings`} onClose={close}>
      <RoomName {...seated} />
      {children}
    </Dialog>
  );
}

const nameDraft = ({ connection }: Seated) => draft(`name of ${connection.code}`);
const dealDraft = ({ connection }: Seated) => draft(`deal of ${connection.code}`);

async function saveName(seated: Seated): Promise<void> {
  const typed = nameDraft(seated);
  const name = typed.value;
  if (name === null) return;
  if (!(await configurer(seated)(name.trim() ? { name } : { unset: ["name"] }))) return;
  if (typed.value === name) typed.value = null;
  toast(name.trim() ? t`The room's name is saved.` : t`The room has no name now.`);
}

async function saveDeal(seated: Seated): Promise<void> {
  const typed = dealDraft(seated);
  const text = typed.value;
  if (!text?.trim() || !(await configurer(seated)(typedDeal(text)))) return;
  if (typed.value === text) typed.value = null;
  toast(t`The next round will use this deal.`);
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
    <div class="match-choice">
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

function RoundSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  const typed = dealDraft(seated);
  const limits = [...new Set([...TIME_LIMITS_S, settings.time_limit ?? 480])].sort((a, b) => a - b);
  function onSubmit(event: Event): void {
    event.preventDefault();
    saveDeal(seated);
  }
  function choose(grade: Grade): Promise<boolean> {
    typed.value = null;
    return configure({ grade });
  }
  return (
    <>
      <VariantChoice value={settings.variant} onChange={(variant) => configure({ variant })} />
      <GradeChoice value={settings.known_deal ? null : settings.grade} onChange={choose} />
      <form class="row" onSubmit={onSubmit}>
        <input
          class="input"
          aria-label={t`Seed or deck`}
          placeholder={t`Or a seed or deck`}
          autocomplete="off"
          required
          value={typed.value ?? ""}
          onInput={typingInto(typed)}
        />
        <button type="submit" class="button">
          {t({ message: "Use", comment: "Button: use the typed seed or deck." })}
        </button>
      </form>
      <Choices
        label={t`Time limit`}
        options={limits.map(String)}
        value={String(settings.time_limit)}
        describe={(seconds) => clockTime(Number(seconds) * 1000)}
        onChange={(seconds) => configure({ time_limit: Number(seconds) })}
      />
      <Choices
        label={t`Boards shown to spectators`}
        options={["fair", "live", "after"]}
        value={settings.watch}
        describe={(watch) => watchModes()[watch].name}
        note={watchModes()[settings.watch].note}
        onChange={(watch) => configure({ watch })}
      />
      <Switch
        label={t`Second chances`}
        note={secondChances()}
        on={settings.second_chances}
        onChange={(on) => configure({ second_chances: on })}
      />
      <Switch
        label={t({ message: "Public", context: "room" })}
        note={t`Listed on the home page, for anyone to join.`}
        on={settings.public}
        onChange={(on) => configure({ public: on })}
      />
    </>
  );
}

/** The two switches that can also change while a round runs. */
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
    </>
  );
}

function RoomName(seated: Seated) {
  const id = useId();
  const saved = seated.lobby.settings.name ?? "";
  const typed = nameDraft(seated);
  function onSubmit(event: Event): void {
    event.preventDefault();
    saveName(seated);
  }
  return (
    <form class="field" onSubmit={onSubmit}>
      <label for={id}>{t`Room name`}</label>
      <div class="row">
        <input
          id={id}
          class="input"
          placeholder={t({ message: "None", context: "room name" })}
          autocomplete="off"
          dir="auto"
          value={typed.value ?? saved}
          onInput={typingInto(typed)}
        />
        <button type="submit" class="button">
          {t`Save`}
        </button>
      </div>
    </form>
  );
}
