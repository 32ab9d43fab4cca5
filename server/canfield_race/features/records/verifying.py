"""Checking a downloaded record against itself, and against the copy that its server has now."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from pydantic_core import to_json

from canfield_race.engine.deals import deck_hash, shuffle
from canfield_race.engine.game import Game
from canfield_race.engine.moves import IllegalMove
from canfield_race.room import head_starts
from canfield_race.room.room import ANONYMOUS
from canfield_race.room.round import standings
from canfield_race.room.run import Run
from canfield_race.wire.fields import Model
from canfield_race.wire.records import Record, RecordedRun
from canfield_race.wire.room import Standing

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
        yield from _audit_head_starts(record, dealt)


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
    no_shows = {place.player for place in record.standings if not place.started}
    moved = {run.player for run in record.runs if len(run.moves) > run.inherited}
    runs = [
        replace(run, for_fun=run.player in for_fun, started=run.player not in no_shows - moved)
        for run in runs
    ]
    replayed = {place.player: place for place in standings(runs)}
    if sorted(replayed) != sorted(place.player for place in record.standings):
        yield "standings: they don't list the same players as the runs"
        return
    for place in record.standings:
        if not place.started and place.player in moved:
            yield f"standings: {place.name} didn't start, but the run has moves"
        for field in _REPLAYED:
            stated, true = getattr(place, field), getattr(replayed[place.player], field)
            if stated != true:
                yield f"standings: {place.name} has {field} {stated}, but the run gives {true}"
    if any(a.rank > b.rank for a, b in pairwise(record.standings)):
        yield "standings: they are not in order of rank"


def _audit_head_starts(record: Record, dealt: Game) -> Iterator[str]:
    """Practice inherits its moves from another run. In a race they are the start of the proof."""
    runs = {run.player: run for run in record.runs}
    for place in record.standings:
        if (run := runs.get(place.player)) and record.kind != "practice":
            given = head_starts.moves_of(record.proof, place.head_start)
            if run.inherited != len(given) or run.moves[: len(given)] != given:
                yield f"{run.name}'s run: it doesn't begin with a head start of {place.head_start}%"
            elif (cards := dealt.replay(given)[0].best) != place.start_cards:
                yield f"standings: {run.name} began with {cards} cards, not {place.start_cards}"


class Comparison(NamedTuple):
    edits: list[str]
    """Differences in what a server never changes."""
    names: list[str]
    """Differences in names. Those change when a player is renamed, is deleted or expires."""


def compare(file: Record, served: Record) -> Comparison:
    former_ids = _former_ids(file, served)
    names_now = {former_ids.get(run.player, run.player): run.name for run in served.runs}
    return Comparison(
        edits=[
            *_differing_fields(file, served, "runs", "standings"),
            *_differing_entries("run", file.runs, served.runs, former_ids),
            *_differing_entries("standing", file.standings, served.standings, former_ids),
        ],
        names=[
            f'player {run.player} is "{run.name}" in the file and "{now}" on the server'
            for run in file.runs
            if (now := names_now.get(run.player, run.name)) != run.name
        ],
    )


def _former_ids(file: Record, served: Record) -> dict[str, str]:
    """A deleted player's run has a new id on the server. This maps it to the one in the file."""
    in_both = {run.player for run in file.runs} & {run.player for run in served.runs}
    before = [run.player for run in file.runs if run.player not in in_both]
    after = [run.player for run in served.runs if run.player not in in_both]
    deleted = {run.player for run in served.runs if run.name == ANONYMOUS}
    return {new: old for new, old in zip(after, before, strict=False) if new in deleted}


def _differing_entries(
    noun: str,
    stated: Sequence[RecordedRun | Standing],
    served: Sequence[RecordedRun | Standing],
    former_ids: dict[str, str],
) -> Iterator[str]:
    unmatched = {former_ids.get(entry.player, entry.player): entry for entry in served}
    for entry in stated:
        if true := unmatched.pop(entry.player, None):
            for difference in _differing_fields(entry, true, "player", "name", "emoji"):
                yield f"{entry.name}'s {noun}: {difference}"
        else:
            yield f"{entry.name}'s {noun}: the server's copy doesn't have it"
    for entry in unmatched.values():
        yield f"{entry.name}'s {noun}: it is missing from the file"


def _differing_fields(stated: Model, served: Model, *but: str) -> Iterator[str]:
    for field, value in stated:
        true = getattr(served, field)
        if field in but or value == true:
            continue
        if isinstance(value, tuple) or isinstance(true, tuple):
            yield f"the server's copy differs in {field}"
        else:
            was, now = to_json(value).decode(), to_json(true).decode()
            yield f"{field} is {was} in the file and {now} on the server"
