"""Keeping matched bots level with the person who races them, from one round to the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from canfield_race.room.room import Room, Seat
from canfield_race.room.round import Round
from canfield_race.solver import rivals
from canfield_race.wire.room import Bot


def matched(room: Room, bots: Iterable[str], ties: rivals.Ties) -> Room:
    """The room, with these bots playing at the pace that the ties call for."""
    seats = {who: _paced(room.seats[who], ties) for who in bots}
    return replace(room, seats=room.seats | seats)


def _paced(seat: Seat, ties: rivals.Ties) -> Seat:
    assert seat.bot
    bot = Bot(strength=seat.bot.strength, pace=rivals.nearest_pace(ties))
    return replace(seat, bot=bot, ties=ties)


def after(room: Room, round: Round) -> Room:
    """Match the bots again, if one person has raced them fairly in this closed round."""
    raced = (seat for seat in room.seats.values() if seat.player in round.runs)
    bots = {seat.player: seat.ties for seat in raced if seat.ties is not None}
    if not (bots and len(round.people) == 1 and round.time_limit):
        return room
    [run] = round.people
    helped = round.deal.known or any(each.head_start.moves for each in round.runs.values())
    if helped or round.cut_short_at or run.game.seq < rivals.FEWEST_MOVES:
        return room
    effort = rivals.Effort(
        round.deal.deck, round.rules.variant, run.game.best, run.scored_ms, round.time_limit * 1000
    )
    scripts = [script for bot in bots if (script := round.runs[bot].script)]
    ties = next(iter(bots.values()))
    return matched(room, bots, rivals.with_effort(ties, effort, scripts, rivals.slowness(ties)))
