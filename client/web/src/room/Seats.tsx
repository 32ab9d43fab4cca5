import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { rename } from "../net/session";
import { PlayedBefore } from "../profile/PlayedBefore";
import { Ask } from "../ui/Ask";
import { Choices, Switch } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { fullName } from "../ui/namesakes";
import { Rename } from "../ui/Rename";
import { PlayerName } from "../ui/Standings";
import type { Seat } from "../wire";
import { MOST_BOTS, PACES, STRENGTHS } from "./bots";
import type { Seated } from "./seated";

/** A flag, or one character with its marks and whatever is joined to it. */
const INITIAL = /^(\p{RI}{2}|.(\p{M}|\p{EMod}|[\u{e0020}-\u{e007f}]|\u200d.)*)/u;

/** Who is in the room. After the first round it is also the evening's tally. */
export function Seats({ children, ...seated }: Seated & { children?: ComponentChildren }) {
  const { connection, room, lobby } = seated;
  const [addingBot, setAddingBot] = useState(false);
  const tally = lobby.seats.some(({ rounds }) => rounds);
  const here = lobby.seats.filter(({ presence }) => presence !== "away");
  // Someone who has gone is listed only for the sake of the tally.
  const seats = [...lobby.seats, ...lobby.former]
    .filter((seat) => here.includes(seat) || seat.rounds || isRacing(seated, seat))
    .sort((a, b) => b.wins - a.wins || b.bankroll - a.bankroll);
  const between = room.phase === "lobby" || room.phase === "results";
  const canAddBot =
    connection.isHost.value && between && seats.filter(({ bot }) => bot).length < MOST_BOTS;
  return (
    <section class="panel stack" aria-label="Seats">
      <div class="row spread">
        <h2>{tally ? "The evening" : count(here.length, "player")}</h2>
        <Watchers watchers={lobby.watchers} />
        {canAddBot && (
          <button type="button" class="button small" onClick={() => setAddingBot(true)}>
            <Icon name="bot" />
            Add a bot
          </button>
        )}
      </div>
      {children}
      <ul class="seats plain-list">
        {seats.map((seat) => (
          <SeatRow key={seat.player} {...seated} seat={seat} tally={tally} />
        ))}
      </ul>
      {!connection.standing.value && (
        <PlayedBefore onReplace={() => connection.send({ type: "leave" })} />
      )}
      {tally && (
        <p class="muted small">As at Canfield's casino, a deck costs $50 and each card pays $5.</p>
      )}
      {addingBot && <AddBot {...seated} onClose={() => setAddingBot(false)} />}
    </section>
  );
}

const isRacing = ({ connection }: Seated, seat: Seat): boolean =>
  connection.standings.value.some(({ player }) => player === seat.player);

export function Watchers({ watchers }: { watchers: number }) {
  if (!watchers) return null;
  return (
    <span class="watchers muted small" title={`${watchers} watching`}>
      <Icon name="eye" /> {watchers}
      <span class="visually-hidden"> watching</span>
    </span>
  );
}

function SeatRow({
  connection,
  room,
  lobby,
  seat,
  tally,
}: Seated & { seat: Seat; tally: boolean }) {
  const [open, setOpen] = useState(false);
  const [removing, setRemoving] = useState(false);
  const close = () => setOpen(false);
  const { player, name, bot, presence } = seat;
  const you = player === room.you;
  const former = lobby.former.includes(seat);
  const facts = [
    player === lobby.host && "host",
    bot && `${bot.pace} pace`,
    former ? "no longer in the room" : presence !== "here" && presence,
    lobby.muted.includes(player) && "muted",
  ];
  const remove = () => connection.send({ type: "remove", player });
  const host = connection.isHost.value;
  const offer = !host ? "Hide the chat of" : seat.removable ? "Mute or remove" : "Mute";
  return (
    <li data-presence={presence}>
      <span class="avatar" aria-hidden="true">
        {bot ? <Icon name="bot" /> : INITIAL.exec(name)?.[0]}
      </span>
      <span class="seat-who">
        <span>
          <PlayerName {...seat} you={you} />
        </span>
        <span class="muted small">
          {facts.filter(Boolean).join(" · ")}
          {seat.ready && !bot && <span class="tag good">ready</span>}
        </span>
      </span>
      {tally && (
        <span class="seat-tally figures">
          <b>{count(seat.wins, "win")}</b>
          <span class="muted small">
            {seat.bankroll < 0 ? "−" : "+"}${Math.abs(seat.bankroll)}
          </span>
        </span>
      )}
      <span class="seat-action">
        {you && <IconButton icon="pencil" label="Change your name" onClick={() => setOpen(true)} />}
        {bot && host && seat.removable && (
          <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />
        )}
        {!you && !bot && !former && (host || !lobby.host) && (
          <IconButton
            icon="more"
            label={`${offer} ${fullName(seat)}`}
            onClick={() => setOpen(true)}
          />
        )}
      </span>
      {open && you && <Rename name={name} onClose={close} save={rename} />}
      {open && !you && !former && (
        <Dialog title={fullName(seat)} onClose={close}>
          <Silence connection={connection} lobby={lobby} player={player} />
          {host && seat.removable && (
            <button type="button" class="button danger" onClick={() => setRemoving(true)}>
              Remove from the room for good
            </button>
          )}
        </Dialog>
      )}
      {removing && !former && (
        <Ask
          title={`Remove ${fullName(seat)}?`}
          yes="Remove"
          look="danger"
          onYes={remove}
          onClose={() => setRemoving(false)}
        >
          They can't come back to this room.
        </Ask>
      )}
    </li>
  );
}

/** The host mutes someone for everybody. Where there is no host, each does so for themselves. */
function Silence({ connection, lobby, player }: Omit<Seated, "room"> & { player: string }) {
  return connection.isHost.value ? (
    <Switch
      label="Muted"
      note="They can read the chat, but not write in it."
      on={lobby.muted.includes(player)}
      onChange={(muted) => connection.send({ type: "mute", player, muted })}
    />
  ) : (
    <Switch
      label="Hide their chat"
      note="Only for you. They are not told."
      on={connection.ignored.value.includes(player)}
      onChange={(hidden) => connection.ignore(player, hidden)}
    />
  );
}

function AddBot({ connection, onClose }: Seated & { onClose: () => void }) {
  const [strength, setStrength] = useState<(typeof STRENGTHS)[number]>("regular");
  const [pace, setPace] = useState<(typeof PACES)[number]>("steady");
  function add(): void {
    connection.send({ type: "add_bot", strength, pace });
    onClose();
  }
  return (
    <Dialog title="Add a bot" onClose={onClose}>
      <p class="muted">A bot sees only the cards that you would see.</p>
      <Choices label="Strength" options={STRENGTHS} value={strength} onChange={setStrength} />
      <Choices label="Pace" options={PACES} value={pace} onChange={setPace} />
      <button type="button" class="button primary" onClick={add}>
        Add
      </button>
    </Dialog>
  );
}
