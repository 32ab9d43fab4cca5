"""Checking a record that was downloaded."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from canfield_race.engine.deals import deck_hash, shuffle
from canfield_race.engine.game import Game
from canfield_race.engine.moves import IllegalMove
from canfield_race.race.round import standings
from canfield_race.race.run import Run
from canfield_race.wire.records import Record, RecordedRun

# The fields of a standing that follow from its run.
_REPLAYED = ("name", "kind", "program", "rank", "cards", "time_ms", "reserve_count", "state")


def audit(record: Record, announced_hash: str | None = None) -> Iterator[str]:
    """Yields each way in which a record contradicts itself or the start of its announced hash."""
    if announced_hash and not record.deck_hash.startswith(announced_hash):
        yield "deck_hash: it is not the hash that was announced"
    if deck_hash(record.deck, record.salt) != record.deck_hash:
        yield "deck: with the salt, it doesn't give the announced hash"
    if record.seed and shuffle(record.seed) != record.deck:
        yield "seed: it doesn't give this deck"
    dealt = Game.deal(record.deck, record.rules)
    if record.proof and not dealt.replay(record.proof)[0].board.won:
        yield "proof: it doesn't win"

    if len({run.player for run in record.runs}) < len(record.runs):
        yield "runs: a player has more than one"

    runs = []
    for recorded in record.runs:
        try:
            runs.append(_replay(dealt, recorded, record.time_limit))
        except ValueError as fault:
            yield f"{recorded.name}'s run: {fault}"
    if len(runs) == len(record.runs):
        yield from _audit_standings(record, runs)


def audit_derived(record: Record, written: Mapping[str, object]) -> Iterator[str]:
    """Yields each computed field whose value in the file differs from the recomputed one."""
    derived = record.model_dump(mode="json", include=set(Record.model_computed_fields))
    for field, true in derived.items():
        if written.get(field, true) != true:
            yield f"{field}: it doesn't follow from the rest of the record"


def _replay(dealt: Game, recorded: RecordedRun, time_limit: int | None) -> Run:
    times = recorded.times_ms
    if len(times) != len(recorded.moves):
        raise ValueError(f"it has {len(recorded.moves)} moves and {len(times)} times")
    if any(earlier > later for earlier, later in pairwise((0, *times))):
        raise ValueError("its times run backwards")
    if times and time_limit and times[-1] > time_limit * 1000:
        raise ValueError("it goes on past the time limit")
    run = Run(recorded.player, recorded.name, recorded.kind, dealt, program=recorded.program)
    for index, (move, at_ms) in enumerate(zip(recorded.moves, times, strict=True)):
        try:
            run = run.play((move,), at_ms)
        except IllegalMove as illegal:
            raise ValueError(f"move {index} ({move}) is illegal. {illegal.reason}") from None
    return run.end(run.last_move_ms)


def _audit_standings(record: Record, runs: list[Run]) -> Iterator[str]:
    for_fun = {place.player for place in record.standings if place.for_fun}
    runs = [replace(run, for_fun=run.player in for_fun) for run in runs]
    replayed = {place.player: place for place in standings(runs)}
    if sorted(replayed) != sorted(place.player for place in record.standings):
        yield "standings: they don't list the same players as the runs"
        return
    moved = {run.player for run in runs if run.game.seq}
    for place in record.standings:
        if not place.started and place.player in moved:
            yield f"standings: {place.name} didn't start, but the run has moves"
        for field in _REPLAYED:
            stated, true = getattr(place, field), getattr(replayed[place.player], field)
            if stated != true:
                yield f"standings: {place.name} has {field} {stated}, but the run gives {true}"
    if any(a.rank > b.rank for a, b in pairwise(record.standings)):
        yield "standings: they are not in order of rank"
