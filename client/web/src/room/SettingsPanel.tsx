import { useId, useState } from "preact/hooks";
import { variantTag } from "../engine/variants";
import { MatchOptions } from "../match/lazily";
import { isUnderWay, termsOf } from "../match/words";
import { Choices, Switch } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { capitalised, clockTime } from "../ui/format";
import { toast } from "../ui/toast";
import { GradeChoice, typedDeal, VARIANT_NOTES, VariantChoice } from "./deals";
import { configurer, type Seated } from "./seated";

const TIME_LIMITS_S = [180, 300, 480, 900, 1800];
/** An open evening has no number of rounds, and is 0 here. */
const USUAL_ROUNDS = [0, 3, 5, 7];
const SECOND_CHANCES =
  "A racer who is stuck may start the deal over. The clock runs on, and their score stands.";
const WATCH = {
  fair: {
    name: "Fair",
    note: "Spectators see every board, but no reserve card until everyone still racing has turned it up.",
  },
  live: {
    name: "Live",
    note: "Spectators see every move at once, even reserve cards that some racers have yet to turn up.",
  },
  after: {
    name: "After the round",
    note: "Until the round closes, spectators see only the counts.",
  },
};

/** What the next round will be like. The host can change it. */
export function SettingsPanel(seated: Seated) {
  const { settings } = seated.lobby;
  const [open, setOpen] = useState(false);
  const host = seated.connection.isHost.value;
  const access = (settings.public ? "Public" : "Private") + (settings.locked ? ", locked" : "");
  const watch = WATCH[settings.watch];
  const facts = [
    ...(settings.rounds && !host ? [["Match", termsOf(settings)]] : []),
    settings.known_deal
      ? ["Deal", "Known", "The host chose this deal, and may have seen it."]
      : ["Deal", capitalised(settings.grade)],
    ...(settings.variant === "standard"
      ? []
      : [["Variant", variantTag(settings.variant), VARIANT_NOTES[settings.variant]]]),
    ["Time limit", settings.time_limit ? clockTime(settings.time_limit * 1000) : "None"],
    ...(access === "Private" ? [] : [["Room", access]]),
    // The host reads what the default means where they choose it.
    ["Boards shown", watch.name, host && settings.watch === "fair" ? "" : watch.note],
    ...(settings.second_chances ? [["Second chances", "On", SECOND_CHANCES]] : []),
  ];
  return (
    <section class="panel stack" aria-label="Settings">
      <div class="row spread">
        <h2>{seated.room.phase === "lobby" ? "The race" : "Next round"}</h2>
        {host && (
          <button type="button" class="button small" onClick={() => setOpen(true)}>
            Change settings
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
        <Dialog title="Room settings" onClose={() => setOpen(false)}>
          <RoomName {...seated} />
          <RoundSettings {...seated} />
          <DoorSettings {...seated} />
        </Dialog>
      )}
    </section>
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
    <div class="match-choice">
      {fixed ? (
        <p>A match of {termsOf(lobby.settings)}</p>
      ) : (
        <Choices
          label="Rounds"
          options={lengths.map(String)}
          value={String(rounds ?? 0)}
          describe={(length) => (length === "0" ? "Open" : length)}
          note={teams || format !== "points" ? termsOf(lobby.settings) : undefined}
          onChange={(length) => choose(Number(length))}
        />
      )}
      <button
        type="button"
        class="button quiet small"
        aria-label="More: knockout, teams and handicaps"
        onClick={() => setOpen(true)}
      >
        More
      </button>
      {open && (
        <Dialog title="The match" onClose={() => setOpen(false)}>
          <MatchOptions {...seated} />
        </Dialog>
      )}
    </div>
  );
}

function RoundSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  const [typed, setTyped] = useState("");
  const limits = [...new Set([...TIME_LIMITS_S, settings.time_limit ?? 480])].sort((a, b) => a - b);
  function onSubmit(event: Event): void {
    event.preventDefault();
    configure(typedDeal(typed));
  }
  return (
    <>
      <VariantChoice value={settings.variant} onChange={(variant) => configure({ variant })} />
      <GradeChoice
        value={settings.known_deal ? null : settings.grade}
        onChange={(grade) => configure({ grade })}
      />
      <form class="row" onSubmit={onSubmit}>
        <input
          class="input"
          aria-label="Seed or deck"
          placeholder="Or a seed or deck"
          autocomplete="off"
          required
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Use
        </button>
      </form>
      <Choices
        label="Time limit"
        options={limits.map(String)}
        value={String(settings.time_limit)}
        describe={(seconds) => clockTime(Number(seconds) * 1000)}
        onChange={(seconds) => configure({ time_limit: Number(seconds) })}
      />
      <Choices
        label="Boards shown to spectators"
        options={["fair", "live", "after"]}
        value={settings.watch}
        describe={(watch) => WATCH[watch].name}
        note={WATCH[settings.watch].note}
        onChange={(watch) => configure({ watch })}
      />
      <Switch
        label="Second chances"
        note={SECOND_CHANCES}
        on={settings.second_chances}
        onChange={(on) => configure({ second_chances: on })}
      />
      <Switch
        label="Public"
        note="Listed on the home page, for anyone to join."
        on={settings.public}
        onChange={(on) => configure({ public: on })}
      />
    </>
  );
}

/** The two switches that can also change while a round runs. */
export function DoorSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  return (
    <>
      <Switch
        label="Lock the seats"
        note={seated.lobby.of_group ? "Only the group's members can join." : "Nobody new can join."}
        on={settings.locked}
        onChange={(locked) => configure({ locked })}
      />
      <Switch
        label="Spectators may chat"
        on={settings.spectator_chat}
        onChange={(on) => configure({ spectator_chat: on })}
      />
    </>
  );
}

export function RoomName(seated: Seated) {
  const id = useId();
  const saved = seated.lobby.settings.name ?? "";
  const [typed, setTyped] = useState<string | null>(null);
  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (typed === null) return;
    if (await configurer(seated)(typed.trim() ? { name: typed } : { unset: ["name"] })) {
      setTyped(null);
      toast(typed.trim() ? "The room's name is saved." : "The room has no name now.");
    }
  }
  return (
    <form class="field" onSubmit={onSubmit}>
      <label for={id}>Room name</label>
      <div class="row">
        <input
          id={id}
          class="input"
          placeholder="None"
          autocomplete="off"
          dir="auto"
          value={typed ?? saved}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Save
        </button>
      </div>
    </form>
  );
}
