import { useState } from "preact/hooks";
import { Choices, Switch } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { capitalised, clockTime } from "../ui/format";
import type { Configure } from "../wire";
import { GradeChoice, typedDeal } from "./deals";
import type { Seated } from "./seated";

const TIME_LIMITS_S = [180, 300, 480, 900, 1800];
const SECOND_CHANCES =
  "Racers may restart with the clock running, which shows reserve cards early.";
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
  const facts = [
    settings.known_deal
      ? ["Deal", "Known", "The host chose this deal, and may have seen it."]
      : ["Deal", capitalised(settings.grade)],
    ["Time limit", settings.time_limit ? clockTime(settings.time_limit * 1000) : "None"],
    ["Room", (settings.public ? "Public" : "Private") + (settings.locked ? ", locked" : "")],
    ["Boards shown", WATCH[settings.watch].name, WATCH[settings.watch].note],
    ...(settings.second_chances ? [["Second chances", "On", SECOND_CHANCES]] : []),
  ];
  return (
    <section class="panel stack" aria-label="Settings">
      <div class="row spread">
        <h2>{seated.room.phase === "lobby" ? "The race" : "Next round"}</h2>
        {seated.connection.isHost.value && (
          <button type="button" class="button small" onClick={() => setOpen(true)}>
            Change settings
          </button>
        )}
      </div>
      <dl class="facts">
        {facts.map(([name, value, note]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
            {note && <dd class="muted small">{note}</dd>}
          </div>
        ))}
      </dl>
      {open && seated.connection.isHost.value && (
        <Dialog title="Room settings" onClose={() => setOpen(false)}>
          <RoundSettings {...seated} />
          <DoorSettings {...seated} />
        </Dialog>
      )}
    </section>
  );
}

const configurer =
  ({ connection }: Seated) =>
  (options: Omit<Configure, "type">) =>
    connection.send({ type: "configure", ...options });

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

/** The two settings that can also change while a round runs. */
export function DoorSettings(seated: Seated) {
  const { settings } = seated.lobby;
  const configure = configurer(seated);
  return (
    <>
      <Switch
        label="Lock the seats"
        note="Nobody new can join."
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
