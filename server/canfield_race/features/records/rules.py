"""A closed round's record, and the people in it."""

from collections.abc import Sequence

from msgspec import Struct

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import deck_hash
from canfield_race.engine.game import Game
from canfield_race.room.room import BOT, GHOST, Room
from canfield_race.room.round import standings
from canfield_race.room.scoring import Score, ranks_by
from canfield_race.wire.errors import Refusal
from canfield_race.wire.records import Record, RecordedRun, SealedRecord
from canfield_race.wire.room import Board, Bot


class StoredStanding(Struct, array_like=True):
    player: str
    rank: int
    cards: int
    time_ms: int
    reserve_count: int
    state: str
    kind: str
    program: bool
    mark: int
    started: bool
    for_fun: bool
    handicap: int
    head_start: int = 0
    start_cards: int = 1


def record_of(room: Room) -> Record:
    round = room.round
    assert round
    assert round.closed
    deal = round.deal
    return Record(
        id=deal.id,
        kind=room.kind,
        round=round.number,
        started_at=round.starts_at,
        closed_at=round.closed.at,
        time_limit=round.time_limit,
        rules=round.rules,
        grade=deal.grade,
        known=deal.known,
        day=deal.daily.day if deal.daily else None,
        deal=deal.posted.id if deal.posted else None,
        opens_at=deal.terms.opens_at if deal.terms else None,
        seed=deal.seed,
        deck=deal.deck,
        salt=deal.salt,
        deck_hash=deck_hash(deal.deck, deal.salt),
        proof=deal.proof,
        standings=standings(round.runs.values()),
        runs=tuple(
            RecordedRun(
                player=run.player,
                name=run.name,
                kind=run.kind,
                bot=run.bot and Bot.model_validate(run.bot, from_attributes=True),
                program=run.program,
                too_quick=run.too_quick,
                inherited=round.inherited_by(run),
                moves=run.game.moves,
                times_ms=tuple(run.times_ms),
            )
            for run in round.runs.values()
        ),
    )


def together(records: Sequence[Record]) -> Record:
    """Runs that were played alone on one deal, as if in one round. They come best first."""
    places = [record.standings[0] for record in records]
    ranks = ranks_by([Score(place.cards, place.time_ms).order for place in places])
    longest = max(record.closed_at - record.started_at for record in records)
    race = {
        "closed_at": records[0].started_at + longest,
        "runs": tuple(record.runs[0] for record in records),
        "standings": tuple(
            place.model_copy(update={"rank": rank, "mark": mark})
            for mark, (place, rank) in enumerate(zip(places, ranks, strict=True), start=1)
        ),
    }
    return records[0].model_copy(update=race)


def recorded_run(record: Record, player: str) -> RecordedRun:
    for run in record.runs:
        if run.player == player:
            return run
    raise Refusal("no_such_run", "That player has no run in this round.")


def had_head_start(run: RecordedRun) -> bool:
    """Whether it began with moves that took no time. So does practice that resumes such a run."""
    return run.inherited > 0 and run.times_ms[0] == 0


def person_behind(seat: str) -> str | None:
    """The player whose own seat or ghost has this id. None for a bot."""
    player = seat.removeprefix(GHOST)
    return None if player.startswith(BOT) else player


def people_named(record: Record) -> list[str]:
    """The ids of the people who raced, or whose ghosts did."""
    return sorted({person for run in record.runs if (person := person_behind(run.player))})


def is_open(record: Record, now: int) -> bool:
    """Whether the record's seed, salt and deck may be shown.

    Those of a daily or a group's deal stay secret while others can play it.
    """
    return record.opens_at is None or now >= record.opens_at


def sealed(record: Record, insider: bool) -> SealedRecord:
    """A record without its secrets.

    Moves give cards away too, so only the player and insiders get the run.
    """
    game, _ = Game.deal(record.deck, record.rules).replay(record.runs[0].moves)
    return SealedRecord(
        **record.model_dump(exclude={"seed", "deck", "salt", "proof", "runs"}),
        runs=record.runs if insider else (),
        opening=Board.of(lay_out(record.deck, record.rules.variant)) if insider else None,
        uncovered=game.uncovered if insider else (),
    )
