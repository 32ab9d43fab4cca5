"""The first state of each kind of room. Its codes are filled in when it is stored."""

from msgspec.structs import replace

from canfield_race.engine.game import PRACTICE_RULES, Rules
from canfield_race.engine.moves import Script
from canfield_race.room import matched_bots
from canfield_race.room.commands import FromSeat
from canfield_race.room.decide import decide
from canfield_race.room.room import GHOST, Room, RoomSettings, Seat
from canfield_race.room.round import Deal
from canfield_race.solver.rivals import Trio
from canfield_race.wire import limits
from canfield_race.wire.fields import RoomKind
from canfield_race.wire.from_client import AddBot, ClientMessage, Configure, RoomOptions, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record, RecordedRun

_NEW_RACE = RoomSettings(rules=Rules(restart=True), restart_while_private=True)
"""A new race is private, so it has second chances."""


def as_requested(
    host: Player,
    request: NewRoom,
    deal: Deal | None,
    inherited: Script | None,
    now: int,
    rivals: Trio | None = None,
) -> Room:
    """A race or practice, set up by the same rules as if its host had asked from the lobby."""
    if request.practice:
        room = _room("practice", host, RoomSettings(time_limit=None, rules=PRACTICE_RULES), now)
    else:
        room = _room("race", host, _NEW_RACE, now)
    options = request.model_dump(include=set(RoomOptions.model_fields))
    messages: list[ClientMessage] = [Configure(**options)]
    messages += [AddBot(strength=bot.strength, pace=bot.pace) for bot in request.bots]
    messages += [AddBot(strength=strength) for strength in rivals.strengths] if rivals else []
    if request.start or request.practice:
        messages.append(Start())
    for message in messages:
        decision = decide(room, FromSeat(host.id, message, deal), now)
        if decision.refusal:
            raise decision.refusal
        room = decision.room
    if rivals:
        room = matched_bots.matched(room, list(room.seats)[-len(rivals.strengths) :], rivals.ties)
    moves, times_ms = inherited or ((), ())
    return replace(room, inherited=moves, inherited_ms=times_ms)


def quick_race(host: Player, now: int) -> Room:
    return _room("quick", host, RoomSettings(public=True), now)


def for_group(host: Player, group_id: str, name: str, last: RoomSettings | None, now: int) -> Room:
    """A room with the settings of the group's last, except that it is private and unlocked."""
    settings = replace(last or replace(_NEW_RACE, name=name), public=False, locked=False)
    if settings.restart_while_private:
        settings = replace(settings, rules=Rules(restart=True, variant=settings.rules.variant))
    room = _room("race", host, settings, now)
    # The host is away until they connect, so that nobody waits for one who never does.
    return replace(room.with_seat(replace(room.seats[host.id], away=True)), group=group_id)


def daily(player: Player, deal: Deal, now: int) -> Room:
    assert deal.grade
    settings = RoomSettings(deal.grade, limits.DAILY_TIME_LIMIT_S, watch="after")
    return replace(_room("daily", player, settings, now), deal=deal)


def group_deal(player: Player, deal: Deal, now: int) -> Room:
    """A group's deal is played by the daily's rules."""
    return replace(daily(player, deal, now), kind="deal")


def against_ghost(
    host: Player, challenge: str, record: Record, run: RecordedRun, deal: Deal, now: int
) -> Room:
    """A room for the ghost's deal, with the time limit and the rules that the ghost had."""
    settings = RoomSettings(record.grade or "random", attempt_time_limit(record, run), record.rules)
    ghost = Seat(GHOST + run.player.removeprefix(GHOST), run.name, "ghost")
    room = _room("challenge", host, settings, now).with_seat(ghost)
    scripts = {ghost.player: Script(run.moves, run.times_ms)}
    return replace(room, challenge=challenge, deal=deal, scripts=scripts, start_at=now)


def attempt_time_limit(record: Record, run: RecordedRun) -> int:
    """Practice has no limit, but a race against its ghost needs one to be recorded if abandoned."""
    ghost_needs = max(run.times_ms, default=0) // 1000 + 1
    return record.time_limit or max(limits.MAX_TIME_LIMIT_S, ghost_needs)


def _room(kind: RoomKind, host: Player, settings: RoomSettings, now: int) -> Room:
    seats = {host.id: Seat(host.id, host.name, left_at=now, program=host.bot)}
    return Room("", "", kind, owner=host.id, at=now, seats=seats, settings=settings)
