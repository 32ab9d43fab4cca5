import { t } from "@lingui/core/macro";
import { useId } from "preact/hooks";
import { toast } from "../browser/toast";
import { type AfterWin, afterWinName, afterWinRule, type Grade } from "../language/deals";
import { clockTime } from "../language/format";
import { configurer, type Seated } from "../net/seated";
import { GradeChoice, typedDeal, VariantChoice } from "../parts/entry/DealChoices";
import { Choices, Switch } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import { draft, typingInto } from "../widgets/draft";
import { Fold } from "../widgets/Fold";
import { HeadStartsSwitch } from "./HeadStarts";
import { AccessSettings, secondChances, watchModes } from "./settings";

const TIME_LIMITS_S = [180, 300, 480, 900, 1800];

const asAfterWin = (choice: string) => (Number(choice) || choice) as AfterWin;

/**
 * The host's settings. Each takes effect at once, so closing the dialog also saves what was typed.
 * Text that the server refuses stays in its field.
 */
export function SettingsDialog({ onClose, ...seated }: Seated & { onClose: () => void }) {
  const betweenRounds = ["lobby", "results"].includes(seated.room.phase);
  const unsaved = !!(nameDraft(seated).value || dealDraft(seated).value);
  function close(): void {
    saveName(seated);
    if (betweenRounds) saveDeal(seated);
    onClose();
  }
  return (
    <Dialog title={t`Room settings`} onClose={close}>
      {betweenRounds ? (
        <>
          <RoundSettings {...seated} />
          <HeadStartsSwitch {...seated} />
          <Fold title={t`More settings`} open={unsaved}>
            <RarerSettings {...seated} />
            <AccessSettings {...seated} />
            <RoomName {...seated} />
          </Fold>
        </>
      ) : (
        <>
          <RoomName {...seated} />
          <AccessSettings {...seated} />
          <p class="muted small">{t`The rest can be changed between rounds.`}</p>
        </>
      )}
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

function RoundSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  const typed = dealDraft(seated);
  const limits = [...new Set([...TIME_LIMITS_S, settings.time_limit ?? 480])].sort((a, b) => a - b);
  function choose(grade: Grade): Promise<boolean> {
    typed.value = null;
    return configure({ grade });
  }
  return (
    <>
      <VariantChoice value={settings.variant} onChange={(variant) => configure({ variant })} />
      <GradeChoice value={settings.known_deal ? null : settings.grade} onChange={choose} />
      <Choices
        label={t`Time limit`}
        options={limits.map(String)}
        value={String(settings.time_limit)}
        describe={(seconds) => clockTime(Number(seconds) * 1000)}
        onChange={(seconds) => configure({ time_limit: Number(seconds) })}
      />
      <Choices
        label={t`Time after a win`}
        options={["60", "180", "all"]}
        value={String(settings.after_win)}
        describe={(wait) => afterWinName(asAfterWin(wait))}
        note={afterWinRule(settings.after_win)}
        onChange={(wait) => configure({ after_win: asAfterWin(wait) })}
      />
    </>
  );
}

function RarerSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  const typed = dealDraft(seated);
  function onSubmit(event: Event): void {
    event.preventDefault();
    saveDeal(seated);
  }
  return (
    <>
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
