"""Keeping each player's history, and the records that it lists."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from canfield_race.features.duties import Credit, Cutoff, Exporter, Sections, nothing
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles import service as profiles
from canfield_race.features.profiles.store import (
    BATCH,
    MENTIONS,
    HistoryStore,
    ResultList,
    field_of,
)
from canfield_race.features.records.rules import recorded_run
from canfield_race.features.records.service import shown
from canfield_race.features.records.store import RECORD, NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.room.policy import POLICIES
from canfield_race.storage import Database, in_batches
from canfield_race.wire.profiles import Result
from canfield_race.wire.records import Record, SealedRecord

_MERGED_AT_ONCE = 10


async def credit(db: Database, part: Credit) -> None:
    record, player, result, _ = part
    if result is None:
        await HistoryStore(db).add_mention(player, record.id)
    elif POLICIES[record.kind].counts:
        await HistoryStore(db).add(player, result)
    else:
        await _note_practice(db, record, player, result)
    await PlayerStore(db).update_expiry(player)


async def _note_practice(db: Database, record: Record, player: str, result: Result) -> None:
    await HistoryStore(db).add_practice(player, record.id, record.closed_at)
    run = recorded_run(record, player)
    if len(run.moves) > run.inherited:  # A deal that was only looked at says nothing of skill.
        ids = await MergeStore(db).chain(player)  # A merge may have moved the hint already.
        hinted = any([await HistoryStore(db).had_hint(each, record.id) for each in ids])
        await ResultList(db, player, practice=True).add(
            result.model_copy(update={"hinted": hinted})
        )


async def export(db: Database, exporter: Exporter) -> Sections:
    player = exporter.player
    results = HistoryStore(db).results(player.id)
    return {
        "results": (await profiles.with_rivals(db, player.id, batch) async for batch in results),
        "practice": ResultList(db, player.id, practice=True).newest_first(),
        "records": _records(db, player.id),
    }


async def _records(db: Database, player_id: str) -> AsyncIterator[list[Record | SealedRecord]]:
    """Yield the records of the player's own runs, newest first."""
    history = HistoryStore(db)
    closed_at = await history.practice(player_id)
    async for results in history.results(player_id):
        closed_at |= {result.record: result.at for result in results}
    # Old practice that was made a challenge is only among the mentions.
    mentions = await history.mentions(player_id) - closed_at.keys()
    async for records in _own_records(db, player_id, list(mentions)):
        closed_at |= {record.id: record.closed_at for record in records}
    newest_first = sorted(closed_at, key=lambda each: (closed_at[each], each), reverse=True)
    async for records in _own_records(db, player_id, newest_first):
        yield records


async def _own_records(
    db: Database, player_id: str, record_ids: Sequence[str]
) -> AsyncIterator[list[Record | SealedRecord]]:
    async def read(record_id: str) -> Record | SealedRecord | None:
        with suppress(NoSuchRecord):
            record = await shown(db, record_id, player_id)
            if any(run.player == player_id for run in record.runs):
                return record
        return None

    async for batch in RecordStore(db).in_batches(record_ids):
        yield list(filter(None, await asyncio.gather(*map(read, batch))))


async def strike(db: Database, _rooms: Rooms, player_id: str, result: Result) -> None:
    await ResultList(db, player_id).amend(result)


async def merge(db: Database, old: str, into: str) -> None:
    """An entry is copied, its record is changed, and only then does it leave the old history."""
    history = HistoryStore(db)
    for practice in (False, True):
        source, target = (ResultList(db, each, practice=practice) for each in (old, into))
        async for batch in source.newest_first():
            await in_batches(partial(_add_earlier, db, into, target), batch, _MERGED_AT_ONCE)
            await in_batches(lambda r: _give_run(db, r.record, old, into), batch, _MERGED_AT_ONCE)
            await source.remove(batch)
    practised, mentions = await history.practice(old), await history.mentions(old)
    for record_id in sorted(mentions | practised.keys()):
        if record_id in practised:
            await history.add_practice(into, record_id, practised[record_id])
        if record_id in mentions:
            await history.add_mention(into, record_id)
        await _give_run(db, record_id, old, into)
        await history.forget_records(old, [record_id])
    await history.move_hints(old, into)


async def _add_earlier(db: Database, player_id: str, results: ResultList, new: Result) -> None:
    """Of two attempts at a daily, the one that began later keeps only its replay."""
    [own] = await results.get([field_of(new)])
    if own and own.record != new.record:
        began = {each.record: each.at for each in (own, new)}
        for record_id in began:
            with suppress(NoSuchRecord):
                began[record_id] = (await RecordStore(db).as_stored(record_id)).started_at
        later = own if began[new.record] < began[own.record] else new
        await HistoryStore(db).add_mention(player_id, later.record)
        if later is own:
            await results.remove([own])
    await results.add(new)


async def _give_run(db: Database, record_id: str, old: str, into: str) -> None:
    """Nobody has two runs in a round. If both raced, the old player's stays as Anonymous."""
    records, players, heir = RecordStore(db), PlayerStore(db), into
    started = {place.player: place.started for place in await records.standings(record_id)}
    if old in started and into in started:
        if started[old] and not started[into]:
            await records.reassign(record_id, into, await players.alias(old + into))
        else:
            heir = await players.alias(old)
    for rival in await records.reassign(record_id, old, heir):
        await HistoryStore(db).forget_summary(rival)


async def erase(db: Database, player_id: str, alias: str) -> None:
    """An entry leaves the history only after its record is changed, so a second try carries on."""
    history, records, results = HistoryStore(db), RecordStore(db), ResultList(db, player_id)

    async def anonymise(record_ids: Sequence[str]) -> None:
        async for batch in records.in_batches(record_ids):
            found = await asyncio.gather(*(records.reassign(i, player_id, alias) for i in batch))
            rivals = set(chain.from_iterable(found))
            await asyncio.gather(*(history.anonymise_rival(r, player_id, alias) for r in rivals))

    async for batch in results.newest_first():
        await anonymise([result.record for result in batch])
        await results.remove(batch)
    others = [*await history.mentions(player_id), *await history.practice(player_id)]
    for start in range(0, len(others), BATCH):
        await anonymise(others[start : start + BATCH])
        await history.forget_records(player_id, others[start : start + BATCH])
    await history.delete_the_rest(player_id)


async def prune(db: Database, cutoff: Cutoff) -> None:
    async for player_id in PlayerStore(db).everyone():
        for results in (ResultList(db, player_id), ResultList(db, player_id, practice=True)):
            async for batch in results.newest_first():
                await results.remove([each for each in batch if cutoff.drops(each.at, each.day)])
    await db.keyspace.unlist_missing(MENTIONS, RECORD)


round_closed = rename = ban = nothing
