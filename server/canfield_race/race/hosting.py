"""What only the host may do."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from canfield_race.engine.game import Rules
from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.room import BOT, Room, Seat, Settings
from canfield_race.race.round import Deal
from canfield_race.race.seating import end_run, take_seat
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import RoomOptions
from canfield_race.wire.views import Bot

_SETTINGS = {"grade", "time_limit", "watch", "public", "locked", "spectator_chat"}
_CHANGEABLE_IN_A_ROUND = {"locked", "spectator_chat"}


def start(room: Room, now: int) -> Iterator[Event]:
    if room.phase == "racing":
        raise Refusal("round_running", "A round is already running.", case="start")
    if room.one_round and room.phase == "results":
        raise Refusal("one_round", "This room has only one round.", case="room")
    if room.deal and (daily := room.deal.daily):
        if now >= daily.ends_at:
            raise Refusal("day_over", "This daily's day is over. There is a new one.")
        # The start would wait for the player's return, which could be after the seed has opened.
        if not room.connected:
            raise Refusal(
                "no_seat", "Connect to the room to start the daily.", case="not_connected"
            )
    if room.phase != "countdown":
        yield events.StartCalled(now, now)


def configure(room: Room, options: RoomOptions, deal: Deal | None, now: int) -> Iterator[Event]:
    asked = set(options.model_dump(exclude_none=True, include=set(RoomOptions.model_fields)))
    if room.open_round and asked - _CHANGEABLE_IN_A_ROUND:
        raise Refusal("round_running", "Settings can be changed between rounds.", case="configure")
    if fixed := sorted(asked - room.policy.options):
        raise Refusal(
            "fixed_setting",
            f"A {room.kind} room can't change {fixed[0]}.",
            kind=room.kind,
            option=fixed[0],
        )
    yield events.Configured(now, _with_options(room.settings, options))
    if deal:
        yield events.DealChosen(now, deal)
    elif options.grade and room.deal and (room.deal.known or room.deal.grade != options.grade):
        yield events.DealChosen(now, None)


def _with_options(settings: Settings, options: RoomOptions) -> Settings:
    if options.second_chances is not None:
        settings = replace(settings, rules=Rules(settings.rules.undo, options.second_chances))
    return replace(settings, **options.model_dump(include=_SETTINGS, exclude_none=True))


def add_bot(room: Room, bot: Bot, now: int) -> Iterator[Event]:
    if room.solo:
        raise Refusal("solo_room", "A solo game has no bots.", case="add_bot")
    if room.open_round:
        raise Refusal("round_running", "Bots can be added between rounds.", case="add_bot")
    if sum(seat.kind == "bot" for seat in room.seats.values()) >= limits.BOTS:
        raise Refusal("too_many_bots", f"A room has at most {limits.BOTS} bots.", limit=limits.BOTS)
    number = next(n for n in count(1) if f"{BOT}{n}" not in room.seats)
    name = f"{bot.strength.title()} bot {number}"
    seat = Seat(f"{BOT}{number}", name, "bot", Bot(strength=bot.strength, pace=bot.pace))
    yield from take_seat(room, seat, now)


def remove(room: Room, player: str, now: int) -> Iterator[Event]:
    seat = room.seats.get(player)
    if seat is None:
        raise Refusal("no_such_seat", "They have no seat in this room.", case="unseated")
    if refusal := why_not_remove(room, seat):
        raise refusal
    yield from end_run(room, player, now)
    yield events.Unseated(now, player, barred=seat.kind == "person")


def why_not_remove(room: Room, seat: Seat) -> Refusal | None:
    if seat.player in (room.creator, room.host) or room.solo or not room.policy.has_host:
        return Refusal(
            "cannot_remove", f"{seat.name} can't be removed from this room.", name=seat.name
        )
    if seat.bot and room.open_round:
        return Refusal("round_running", "Bots can be removed between rounds.", case="remove_bot")
    return None
