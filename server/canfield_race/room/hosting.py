"""What a host can do: start and end rounds, change settings, and give or take away seats."""

import dataclasses
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from canfield_race.engine.game import Rules
from canfield_race.room import events, head_starts
from canfield_race.room.events import Event
from canfield_race.room.room import BOT, Room, RoomSettings, Seat
from canfield_race.room.round import HOST_WARNING_MS, Deal
from canfield_race.room.seating import end_run, seat_of, take_seat
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Configure, ConfigureSeat, RoomOptions
from canfield_race.wire.masking import without_code
from canfield_race.wire.room import Bot, bot_name

_NOT_SETTINGS = {"seed", "deck", "second_chances", "variant"}

_CHANGEABLE_IN_A_ROUND = {"locked", "spectator_chat", "reactions", "name"}

_TERMS_OF_A_MATCH = {"rounds", "format", "teams"}


def start(room: Room, now: int) -> Iterator[Event]:
    if room.phase == "racing":
        raise Refusal("round_running", "A round is already running.", case="start")
    if room.one_round and room.phase == "results":
        raise Refusal("one_round", "This room has only one round.", case="room")
    if room.deal and (terms := room.deal.terms):
        if now >= terms.ends_at and room.deal.posted:
            raise Refusal("deal_over", "This deal can't be started any more.")
        if now >= terms.ends_at:
            raise Refusal("day_over", "This daily's day is over. There is a new one.")
        # The start would wait for the player's return, which could be after the seed has opened.
        if not room.connected:
            raise Refusal("no_seat", "Connect to the room to start.", case="not_connected")
    if room.present and all(seat.sitting_out for seat in room.present):
        raise Refusal("nobody_racing", "Everyone is sitting out, so there is nobody to deal to.")
    if room.phase != "countdown":
        yield events.StartCalled(now, now)


def hold_pause(room: Room, now: int) -> Iterator[Event]:
    _require_pause(room)
    yield events.PauseHeld(now)


def end_match(room: Room, now: int) -> Iterator[Event]:
    _require_pause(room)
    yield events.MatchEnded(now)


def _require_pause(room: Room) -> None:
    if room.open_round:
        raise Refusal("round_running", "That has to wait until this round is over.", case="pause")
    if not room.mid_match:
        raise Refusal("no_match", "No match is under way.")


def end_round(room: Room, now: int) -> Iterator[Event]:
    round = room.open_round
    if round is None or not round.dealt:
        raise Refusal("no_round", "No round is running.")
    if room.solo:
        raise Refusal("solo_room", "To end a solo game, finish your run.", case="end_round")
    ends_at = now + HOST_WARNING_MS
    if round.limit is None or ends_at < round.limit.at:
        yield events.CutShort(now, ends_at)


def check_host_is_member(room: Room) -> None:
    """Refuse a guest who is hosting a group's room. They may run its races, but nothing more."""
    if room.is_guest(room.host):
        raise Refusal("members_only", "Only a member of the group can do that.")


def hand_over(room: Room, player: str, now: int) -> Iterator[Event]:
    seat = seat_of(room, player)
    if seat not in room.present or seat.program:
        raise Refusal(
            "cannot_host", f"{seat.name} is not a person who is here now.", name=seat.name
        )
    if room.is_guest(player):
        check_host_is_member(room)
    yield events.HandedOver(now, player)


def add_bot(room: Room, bot: Bot, now: int) -> Iterator[Event]:
    if room.solo:
        raise Refusal("solo_room", "A solo game has no bots.", case="add_bot")
    if room.open_round:
        raise Refusal("round_running", "Bots can be added between rounds.", case="add_bot")
    if sum(seat.kind == "bot" for seat in room.seats.values()) >= limits.BOTS:
        raise Refusal("too_many_bots", f"A room has at most {limits.BOTS} bots.", limit=limits.BOTS)
    # A new bot must not inherit the points of one that was removed during the match.
    used = {*room.seats, *(match.entrants if (match := room.next_match) else ())}
    number = next(n for n in count(1) if f"{BOT}{n}" not in used)
    name = bot_name(bot.strength, number)
    seat = Seat(f"{BOT}{number}", name, "bot", Bot(strength=bot.strength, pace=bot.pace))
    yield from take_seat(room, seat, now)


def remove(room: Room, player: str, now: int) -> Iterator[Event]:
    seat = seat_of(room, player)
    if refusal := why_not_remove(room, seat):
        raise refusal
    yield from end_run(room, player, now)
    yield events.Unseated(now, player, barred=seat.kind == "person")


def why_not_remove(room: Room, seat: Seat) -> Refusal | None:
    player = seat.player
    protected = room.keeps_seat(player) or player == room.host or player in room.members
    if protected or room.solo or not room.policy.has_host:
        return Refusal(
            "cannot_remove", f"{seat.name} can't be removed from this room.", name=seat.name
        )
    if seat.bot and room.open_round:
        return Refusal("round_running", "Bots can be removed between rounds.", case="remove_bot")
    return None


def configure(room: Room, options: Configure, deal: Deal | None, now: int) -> Iterator[Event]:
    given = options.model_dump(exclude_none=True, include=set(RoomOptions.model_fields))
    asked = set(given) | options.unset
    if room.open_round and asked - _CHANGEABLE_IN_A_ROUND:
        raise Refusal("round_running", "Settings can be changed between rounds.", case="configure")
    if fixed := sorted(asked - room.policy.options):
        raise Refusal(
            "fixed_setting",
            f"A {room.kind} room can't change {fixed[0]}.",
            kind=room.kind,
            option=fixed[0],
        )
    if room.mid_match and asked & _TERMS_OF_A_MATCH:
        raise Refusal("match_running", "That can be changed once this match is over.", case="terms")
    settings = _with_options(room, options, given)
    if (settings.public, settings.locked) != (room.settings.public, room.settings.locked):
        check_host_is_member(room)
    if options.head_starts:
        kept = None if options.grade else room.deal
        _require_line(replace(room, settings=settings, deal=deal or kept))
    yield events.Configured(now, settings)
    if deal:
        yield events.DealChosen(now, deal)
    elif options.grade and room.deal and (room.deal.known or room.deal.grade != options.grade):
        yield events.DealChosen(now, None)
    elif room.deal and options.variant not in (None, room.settings.rules.variant):
        # A grade, a proof and the bots' runs hold for one variant only. A chosen deck stays.
        ungraded = dataclasses.replace(room.deal, grade=None, proof=None)
        yield events.DealChosen(now, ungraded if room.deal.known else None)


def _require_line(room: Room) -> None:
    if not head_starts.has_line(room):
        raise Refusal("needs_grade", "Head starts need an easy, medium or hard deal.")


def _with_options(room: Room, options: Configure, given: dict[str, object]) -> RoomSettings:
    settings = replace(room.settings, **dict.fromkeys(options.unset))
    if settings.rounds is None:
        settings = replace(settings, format="points", teams=None)
    settings = replace(settings, **{k: v for k, v in given.items() if k not in _NOT_SETTINGS})
    if settings.rounds is None and (settings.teams or settings.format != "points"):
        raise Refusal("needs_rounds", "Teams and knockouts need a number of rounds.")
    rules = settings.rules
    if options.second_chances is not None:
        settings, restart = replace(settings, restart_while_private=False), options.second_chances
    else:
        restart = not settings.public if settings.restart_while_private else rules.restart
    settings = replace(settings, rules=Rules(rules.undo, restart, options.variant or rules.variant))
    return replace(settings, name=settings.name and without_code(settings.name, room.code))


def configure_seat(room: Room, message: ConfigureSeat, now: int) -> Iterator[Event]:
    seat, match = seat_of(room, message.player), room.next_match
    if room.solo:
        raise Refusal("solo_room", "A solo game has no teams or handicaps.", case="configure_seat")
    if room.open_round:
        raise Refusal("round_running", "Settings can be changed between rounds.", case="configure")
    if team := message.team:
        if match is None or team > (match.teams or 0):
            raise Refusal("no_such_team", f"This room has no team {team}.", team=team)
        if (entrant := match.entrants.get(seat.player)) and entrant.team != team:
            raise Refusal(
                "match_running", "Whoever has played for a team stays in it.", case="team"
            )
    handicap = seat.handicap if message.handicap is None else message.handicap
    if message.head_start:
        _require_line(room)
    kept = None if "head_start" in message.unset else seat.head_start
    head_start = kept if message.head_start is None else message.head_start
    yield events.SeatConfigured(now, seat.player, team or seat.team, handicap, head_start)
