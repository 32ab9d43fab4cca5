"""How the host changes a room's settings, and a seat's team or handicap."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from canfield_race.engine.game import Rules
from canfield_race.race import events
from canfield_race.race.events import Event
from canfield_race.race.hosting import check_host_is_member
from canfield_race.race.room import Room, Settings
from canfield_race.race.round import Deal
from canfield_race.race.seating import seat_of
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Configure, ConfigureSeat, RoomOptions
from canfield_race.wire.masking import without_code

_NOT_SETTINGS = {"seed", "deck", "second_chances", "variant"}
_CHANGEABLE_IN_A_ROUND = {"locked", "spectator_chat", "name"}
_TERMS_OF_A_MATCH = {"rounds", "format", "teams"}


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
    yield events.Configured(now, settings)
    if deal:
        yield events.DealChosen(now, deal)
    elif options.grade and room.deal and (room.deal.known or room.deal.grade != options.grade):
        yield events.DealChosen(now, None)
    elif room.deal and options.variant not in (None, room.settings.rules.variant):
        # A grade, a proof and the bots' runs hold for one variant only. A chosen deck stays.
        ungraded = dataclasses.replace(room.deal, grade=None, proof=None)
        yield events.DealChosen(now, ungraded if room.deal.known else None)


def _with_options(room: Room, options: Configure, given: dict[str, object]) -> Settings:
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
    yield events.SeatConfigured(now, seat.player, team or seat.team, handicap)
