"""Challenges: a link to race the ghost of a recorded run."""

import hashlib
from contextlib import suppress
from typing import Literal

from canfield_race.live.rooms import Rooms
from canfield_race.race import openings
from canfield_race.race.records import recorded_run
from canfield_race.race.room import GHOST
from canfield_race.search.dealer import deal_again
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Attempt, Challenge, NewChallenge, Player, RoomCodes
from canfield_race.wire.records import Record


class NoSuchChallenge(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_challenge", "There is no such challenge, or it was withdrawn.")


async def offer(store: Store, run: NewChallenge, by: Player) -> Challenge:
    record = await store.records.get(run.record)
    recorded_run(record, run.player)  # Refuses a player who has no run in it.
    if record.kind == "practice":
        await store.records.keep(record.id)
        await store.histories.add_mention(run.player, record.id)
    challenge_id = _id_of(run.record, run.player)
    await store.challenges.save(challenge_id, run)
    await store.challenges.list_for(by.id, challenge_id, store.clock.now())
    await store.players.keep(by.id)
    return await show(store, challenge_id, by)


async def withdraw(store: Store, record_id: str, player_id: str) -> None:
    for run in (player_id, GHOST + player_id):
        await store.challenges.delete(_id_of(record_id, run))


async def show(store: Store, challenge_id: str, viewer: Player | None) -> Challenge:
    record, player = await _find(store, challenge_id)
    mark = next(place for place in record.standings if place.player == player)
    attempts = await store.challenges.attempts(challenge_id)
    knowing = {run.player for run in record.runs} | {attempt.player for attempt in attempts}
    if viewer is None or viewer.id not in knowing:
        attempts = [attempt.model_copy(update={"record": None}) for attempt in attempts]
    names = await store.players.names([attempt.player for attempt in attempts])
    named = (
        a.model_copy(update={"name": n or a.name}) for a, n in zip(attempts, names, strict=True)
    )
    return Challenge(
        id=challenge_id,
        player=player,
        name=mark.name,
        kind=mark.kind,
        cards=mark.cards,
        time_ms=mark.time_ms,
        time_limit=record.time_limit,
        grade=record.grade,
        practice=record.rules.undo == "unlimited",
        attempts=tuple(sorted(named, key=lambda attempt: -attempt.at)),
    )


async def latest(store: Store, player: Player, most: int | None = None) -> tuple[Challenge, ...]:
    found = []
    for challenge_id in (await store.challenges.latest(player.id))[:most]:
        with suppress(NoSuchChallenge):
            found.append(await show(store, challenge_id, player))
    return tuple(found)


async def attempt(store: Store, rooms: Rooms, challenge_id: str, player: Player) -> RoomCodes:
    record, ghost = await _find(store, challenge_id)
    run, now = recorded_run(record, ghost), store.clock.now()
    room = openings.against_ghost(player, challenge_id, record, run, deal_again(record), now)
    codes = await rooms.create(room)
    await store.histories.add_room(ghost.removeprefix(GHOST), codes.code, now)
    return codes


async def note_attempt(store: Store, challenge_id: str, record: Record) -> None:
    places = {place.kind: place for place in record.standings}
    own, ghost = places["person"], places["ghost"]
    outcome: Literal["won", "tied", "lost"] = (
        "tied" if own.rank == ghost.rank else "won" if own.rank < ghost.rank else "lost"
    )
    attempt = Attempt(
        player=own.player,
        name=own.name,
        cards=own.cards,
        time_ms=own.time_ms,
        outcome=outcome,
        at=record.started_at,
        record=record.id,
    )
    await store.challenges.list_for(own.player, challenge_id, record.closed_at)
    await store.challenges.add_attempt(challenge_id, attempt)


def _id_of(record_id: str, player_id: str) -> str:
    """One run has one link, and the link doesn't lead back to the record."""
    return hashlib.sha256(f"{record_id}:{player_id}".encode()).hexdigest()[:24]


async def _find(store: Store, challenge_id: str) -> tuple[Record, str]:
    if run := await store.challenges.get(challenge_id):
        with suppress(NoSuchRecord):
            record = await store.records.get(run.record)
            if any(each.player == run.player for each in record.runs):
                return record, run.player
    raise NoSuchChallenge
