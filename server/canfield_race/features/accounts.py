"""What all features do for one player: a new name, a ban, a strike, an export and a deletion."""

from collections.abc import AsyncIterator
from functools import partial

from pydantic_core import to_json

from canfield_race.features.duties import Erasure, Exporter, Sections
from canfield_race.features.players import service as players
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.sign_in_store import RevocationStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.profiles.store import ResultList
from canfield_race.features.records.store import RecordStore
from canfield_race.features.registry import FEATURES
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Ban
from canfield_race.storage import Database, finish_all
from canfield_race.wire.errors import Refusal
from canfield_race.wire.profiles import Result

ERASURE_WAIT_S = 0.05

_CHUNK_BYTES = 64 * 1024


async def rename(
    db: Database, rooms: Rooms, player_id: str, name: str, *, by_operator: bool = False
) -> None:
    """Rooms hold copies of the name. If this fails midway, calling it again updates them."""
    before = await PlayerStore(db).person(player_id)
    if by_operator:
        await PlayerStore(db).update(player_id, name=name)
    elif not await PlayerStore(db).choose(player_id, "name", name) and name != before.name:
        raise _name_kept()
    await _spread(db, rooms, player_id, changed=name != before.name, by_operator=by_operator)


async def set_emoji(db: Database, rooms: Rooms, player_id: str, emoji: str | None) -> None:
    if not await PlayerStore(db).choose(player_id, "emoji", emoji or ""):
        raise _name_kept()
    await _spread(db, rooms, player_id, changed=True)


def _name_kept() -> Refusal:
    return Refusal("name_kept", "Whoever runs this server chose your name. Ask them to change it.")


async def _spread(
    db: Database, rooms: Rooms, player_id: str, *, changed: bool, by_operator: bool = False
) -> None:
    """Tell the features and the player's rooms of their name and emoji."""
    if changed:
        for feature in FEATURES.values():
            await feature.rename(db, player_id)
    await rooms.tell(
        await VisitStore(db).rooms(player_id),
        lambda replica: players.tell_room(db, replica, player_id, by_operator=by_operator),
    )


async def set_banned(db: Database, rooms: Rooms, player_id: str, banned: bool) -> None:
    await players.account_of(db, player_id)
    async with db.journal.noting_moderation(player_id):
        await PlayerStore(db).update(player_id, banned=int(banned))
        await RevocationStore(db).add(player_id)
        for feature in FEATURES.values():
            await feature.ban(db, player_id)
        codes, news = await VisitStore(db).rooms(player_id), Ban(player_id, banned)
        await rooms.tell(codes, lambda replica: replica.submit(news))


async def set_struck(db: Database, rooms: Rooms, player_id: str, which: str, struck: bool) -> None:
    """``which`` is the result's day, record or time. A struck daily is still a spent attempt."""
    await players.account_of(db, player_id)
    result = (await _find_result(db, player_id, which)).model_copy(update={"struck": struck})
    async with db.journal.noting_moderation(player_id, result.record):
        for feature in FEATURES.values():
            await feature.strike(db, rooms, player_id, result)


async def _find_result(db: Database, player_id: str, which: str) -> Result:
    results = ResultList(db, player_id)
    fields = [which, str(await RecordStore(db).day(which)), *await results.fields_at(which)]
    for result in await results.get(fields):
        if result and which in (result.record, str(result.day), str(result.at)):
            return result
    raise Refusal(
        "no_such_record", f"That player has no result for {which}.", case="no_result", result=which
    )


async def export(db: Database, exporter: Exporter) -> AsyncIterator[bytes]:
    """The JSON of ``wire.profiles.Export``, made a batch at a time so that it is never held whole.

    The short sections are read at once, so that an early failure still gets an error status.
    """
    sections: Sections = {}
    for feature in FEATURES.values():
        sections |= await feature.export(db, exporter) or {}

    async def chunks() -> AsyncIterator[bytes]:
        chunk = bytearray()
        async for piece in _as_json(sections):
            chunk += piece
            if len(chunk) >= _CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk)

    return chunks()


async def _as_json(value: object) -> AsyncIterator[bytes]:
    comma = b""
    if isinstance(value, dict):
        yield b"{"
        for name, field in value.items():
            yield comma + to_json(name) + b":"
            comma = b","
            async for piece in _as_json(field):
                yield piece
        yield b"}"
    elif isinstance(value, AsyncIterator):
        yield b"["
        async for batch in value:
            for item in batch:
                yield comma
                comma = b","
                async for piece in _as_json(item):
                    yield piece
        yield b"]"
    else:
        yield to_json(value)


async def delete(db: Database, rooms: Rooms, player_id: str) -> None:
    """Close the account now. A long history is erased after this has returned."""
    job = Erasure(player_id)
    await db.jobs.add(job)
    await db.journal.note_erasure(player_id)
    await close_account(db, player_id)
    await db.jobs.run_now(job, lambda: erase(db, rooms, player_id), wait_s=ERASURE_WAIT_S)


async def close_account(db: Database, player_id: str) -> None:
    """Sign the player out everywhere, and make every look-up of their name say "Anonymous"."""
    await PlayerStore(db).mark_deleted(player_id)
    await RevocationStore(db).add(player_id)
    for feature in FEATURES.values():
        await feature.rename(db, player_id)


async def erase(db: Database, rooms: Rooms, player_id: str) -> None:
    """The job that removes a deleted player, and all who were merged into them."""
    if former := await MergeStore(db).former_ids(player_id):
        async with db.journal.held():  # A merge that is under way ends first, and no other begins.
            await close_account(db, player_id)
    for each in (*former, player_id):
        await _erase_id(db, rooms, each)
    await MergeStore(db).remove(*former)


async def _erase_id(db: Database, rooms: Rooms, player_id: str) -> None:
    """The player's runs stay in others' races, under an alias."""
    # The request may have died after queuing this job, and before closing the account.
    if not await PlayerStore(db).was_deleted(player_id) or await PlayerStore(db).get(player_id):
        await close_account(db, player_id)
    alias = await PlayerStore(db).alias(player_id)

    async def from_features() -> None:
        for feature in reversed(FEATURES.values()):
            await feature.erase(db, player_id, alias)

    leave = partial(players.erase_from_room, player_id, alias)
    await finish_all([players.leave_rooms(db, rooms, player_id, leave), from_features()])
