"""Comparing a record that was downloaded with the copy that its server has now."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from canfield_race.race.room import ANONYMOUS
from canfield_race.wire.fields import Model
from canfield_race.wire.records import Record, RecordedRun
from canfield_race.wire.views import Standing


class Comparison(NamedTuple):
    edits: list[str]
    """Differences in what a server never changes."""
    names: list[str]
    """Differences in names. A server changes those when a player is renamed or deleted."""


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
            for difference in _differing_fields(entry, true, "player", "name"):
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
