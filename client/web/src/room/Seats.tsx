import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isWide } from "../browser/media";
import { cardCount, number, playerCount } from "../language/format";
import { inline } from "../language/inline";
import { fullName, shownName } from "../language/names";
import { peopleIn, type Seated } from "../net/seated";
import { rename } from "../net/session";
import { TeamTag } from "../parts/match/TeamTag";
import { PlayedBefore } from "../parts/player/SignIn";
import { RenameDialog } from "../parts/player/YourName";
import { headStartOf, PlayerName } from "../parts/standings/Standings";
import { Choices } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import { Fold } from "../widgets/Fold";
import { Icon, IconButton } from "../widgets/Icon";
import { Listed } from "../widgets/Listed";
import { Scroller } from "../widgets/Scroller";
import type { Lobby, Seat } from "../wire";
import { SeatDialog } from "./SeatDialog";

const STRENGTHS = ["novice", "regular", "expert"] as const;
const PACES = ["slow", "steady", "fast"] as const;

/** A flag, or one character with its marks and whatever is joined to it. */
const INITIAL = /^(\p{RI}{2}|.(\p{M}|\p{EMod}|[\u{e0020}-\u{e007f}]|\u200d.)*)/u;

const UNRANKED = Number.MAX_SAFE_INTEGER;
const DOLLARS: Intl.NumberFormatOptions = {
  style: "currency",
  currency: "USD",
  currencyDisplay: "narrowSymbol",
  minimumFractionDigits: 0,
  useGrouping: false,
};

const hasTally = ({ settings, seats }: Lobby): boolean =>
  !settings.rounds && seats.some(({ rounds }) => rounds);

const present = ({ seats }: Lobby): Seat[] => seats.filter(({ presence }) => presence !== "away");

/** Someone who has gone is listed only for the sake of the tally. */
function listed(seated: Seated): Seat[] {
  const { lobby } = seated;
  const [tally, here] = [hasTally(lobby), present(lobby)];
  return [...lobby.seats, ...lobby.former]
    .filter((seat) => here.includes(seat) || (tally && seat.rounds) || isRacing(seated, seat))
    .sort((a, b) => (tally ? (a.rank ?? UNRANKED) - (b.rank ?? UNRANKED) : 0));
}

/** Who is in the lobby. */
export function Seats({ children, ...seated }: Seated & { children?: ComponentChildren }) {
  return (
    <section class="panel stack" aria-label={t`Seats`}>
      <div class="row spread">
        <h2>{playerCount(present(seated.lobby).length)}</h2>
        <Watchers watchers={seated.lobby.watchers} />
        <AddBotButton {...seated} />
      </div>
      {children}
      <SeatList {...seated} />
    </section>
  );
}

/** Who is in the room once it has played. In an open evening, it is also the evening's table. */
export function SeatsFold(seated: Seated) {
  const { lobby } = seated;
  const title = hasTally(lobby)
    ? t({ message: "The evening", comment: "The ranking over all the rounds played in a room." })
    : playerCount(present(lobby).length);
  return (
    <Fold
      title={title}
      label={t`Seats`}
      tag={<Watchers watchers={lobby.watchers} />}
      open={isWide.value && peopleIn(lobby).length > 1}
    >
      <SeatList {...seated} />
      <AddBotButton {...seated} />
    </Fold>
  );
}

export function BankFold(seated: Seated) {
  if (!hasTally(seated.lobby)) return null;
  const played = listed(seated).filter(({ rounds }) => rounds);
  return (
    <Fold title={t({ message: "Bankroll", comment: "A balance of play money." })}>
      <ul class="listing plain-list figures">
        {played.map((seat) => (
          <Listed key={seat.player} heading={<PlayerName {...seat} />}>
            {seat.bankroll < 0 ? "−" : "+"}
            {number(Math.abs(seat.bankroll), DOLLARS)}
          </Listed>
        ))}
      </ul>
      <p class="muted small">{t`The bankroll is play money: a deal costs $50, and each card up pays $5.`}</p>
    </Fold>
  );
}

function AddBotButton(seated: Seated) {
  const { connection, room } = seated;
  const [open, setOpen] = useState(false);
  const between = room.phase === "lobby" || room.phase === "results";
  const bots = listed(seated).filter(({ bot }) => bot).length;
  if (!connection.isHost.value || !between || bots >= room.policy.bots) return null;
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        <Icon name="bot" />
        {t`Add a bot`}
      </button>
      {open && <AddBot {...seated} onClose={() => setOpen(false)} />}
    </>
  );
}

function SeatList(seated: Seated) {
  const { connection, lobby } = seated;
  const [tally, seats] = [hasTally(lobby), listed(seated)];
  return (
    <>
      <Scroller look="seats">
        {tally && (
          <p class="seat-columns seat-tally muted" aria-hidden="true">
            <span>{t`Points`}</span>
            <span>{t({ message: "Wins", comment: "Rounds won. Over a narrow column." })}</span>
          </p>
        )}
        <ul class="plain-list" data-tally={tally}>
          {seats.map((seat) => (
            <SeatRow key={seat.player} {...seated} seat={seat} tally={tally} />
          ))}
        </ul>
      </Scroller>
      {!connection.standing.value && (
        <PlayedBefore onReplace={() => connection.send({ type: "leave" })} />
      )}
      {tally && (
        <p class="muted small">
          {t`A round gives a point for each run that you beat, and one for sending any card up.`}
        </p>
      )}
    </>
  );
}

const isRacing = ({ connection }: Seated, seat: Seat): boolean =>
  connection.standings.value.some(({ player }) => player === seat.player);

export function Watchers({ watchers }: { watchers: number }) {
  if (!watchers) return null;
  const label = plural(watchers, { one: "# watching", other: "# watching" });
  return (
    <span class="watchers muted small" title={label} role="img" aria-label={label}>
      <Icon name="eye" /> {watchers}
    </span>
  );
}

function SeatRow({ seat, tally, ...seated }: Seated & { seat: Seat; tally: boolean }) {
  const { connection, room, lobby } = seated;
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const { player, bot, presence, handicap, head_start } = seat;
  const name = fullName(seat);
  const you = player === room.you;
  const former = lobby.former.includes(seat);
  const facts = [
    player === lobby.host && t`host`,
    bot && { slow: t`slow pace`, steady: t`steady pace`, fast: t`fast pace` }[bot.pace],
    former
      ? t`no longer in the room`
      : { here: "", reconnecting: t`reconnecting`, away: t`away` }[presence],
    seat.sitting_out && t`sitting out`,
    lobby.muted.includes(player) &&
      t({ message: "muted", comment: "A player who may not write in the chat." }),
  ];
  const remove = () => connection.send({ type: "remove", player });
  const host = connection.isHost.value;
  const managed = !you && !bot && !former && (host || !lobby.host);
  return (
    <li data-presence={presence} data-you={you}>
      {tally ? (
        <span class="avatar figures" aria-hidden={!seat.rank}>
          {seat.rank ?? "–"}
        </span>
      ) : (
        <span class="avatar" aria-hidden="true" data-emoji={!!seat.emoji}>
          {bot ? (
            <Icon name="bot" />
          ) : (
            inline(seat.emoji ?? INITIAL.exec(shownName(seat))?.[0] ?? "")
          )}
        </span>
      )}
      <span class="seat-who">
        <span>
          <PlayerName {...seat} you={you} emoji={tally ? seat.emoji : null} />
        </span>
        <span class="muted small">
          {facts.filter(Boolean).join(" · ")}
          <TeamTag team={seat.team} />
          {head_start > 0 && <span class="tag brass">{headStartOf(head_start)}</span>}
          {handicap > 0 && <span class="tag brass">+{cardCount(handicap)}</span>}
          {seat.ready && !bot && <span class="tag good">{t`ready`}</span>}
        </span>
      </span>
      {tally && <Tally {...seat} />}
      <span class="seat-action">
        {you && (
          <IconButton
            icon="pencil"
            label={t`Change your name or emoji`}
            onClick={() => setOpen(true)}
          />
        )}
        {bot && host && seat.removable && (
          <IconButton icon="close" label={t`Remove ${name}`} onClick={remove} />
        )}
        {managed && (
          <IconButton
            icon="more"
            label={host ? t`Manage ${name}` : t`Hide the chat of ${name}`}
            onClick={() => setOpen(true)}
          />
        )}
      </span>
      {open && you && <RenameDialog name={seat.name} onClose={close} save={rename} />}
      {open && managed && <SeatDialog {...seated} seat={seat} onClose={close} />}
    </li>
  );
}

/** Someone who has never played has no figures. */
function Tally({ rounds, points, wins }: Seat) {
  if (!rounds) return null;
  return (
    <span class="seat-tally figures">
      <b>
        {points}
        <span class="visually-hidden">
          {" "}
          {t({
            message: plural(points, { one: "point", other: "points" }),
            comment: "Read aloud after the number.",
          })}
          {", "}
        </span>
      </b>
      <span>
        {wins}
        <span class="visually-hidden">
          {" "}
          {t({
            message: plural(wins, { one: "win", other: "wins" }),
            comment: "Read aloud after the number.",
          })}
        </span>
      </span>
    </span>
  );
}

function AddBot({ connection, onClose }: Seated & { onClose: () => void }) {
  const [strength, setStrength] = useState<(typeof STRENGTHS)[number]>("regular");
  const [pace, setPace] = useState<(typeof PACES)[number]>("steady");
  const strengths = {
    novice: t`Novice`,
    regular: t({ message: "Regular", context: "bot strength" }),
    expert: t`Expert`,
  };
  const paces = {
    slow: t`Slow`,
    steady: t({ message: "Steady", comment: "The middle pace of a bot." }),
    fast: t`Fast`,
  };
  function add(): void {
    connection.send({ type: "add_bot", strength, pace });
    onClose();
  }
  return (
    <Dialog title={t`Add a bot`} onClose={onClose}>
      <p class="muted">{t`A bot sees only the cards that you would see.`}</p>
      <Choices
        label={t({ message: "Strength", comment: "How well a bot plays." })}
        options={STRENGTHS}
        value={strength}
        describe={(one) => strengths[one]}
        onChange={setStrength}
      />
      <Choices
        label={t({ message: "Pace", comment: "How fast a bot plays." })}
        options={PACES}
        value={pace}
        describe={(one) => paces[one]}
        onChange={setPace}
      />
      <button type="button" class="button primary" onClick={add}>
        {t`Add`}
      </button>
    </Dialog>
  );
}
