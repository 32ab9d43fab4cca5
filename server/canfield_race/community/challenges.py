"""Challenges: a link to race the ghost of a recorded run."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from canfield_race.community.attempts import phase_of
from canfield_race.live.rooms import Rooms
from canfield_race.race import new_rooms
from canfield_race.race.records import people_named, recorded_run
from canfield_race.race.room import GHOST
from canfield_race.search.dealer import deal_again
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import (
    Attempt,
    Challenge,
    NewChallenge,
    Player,
    RoomCodes,
    ViewedChallenge,
)
from canfield_race.wire.records import Record

LATEST = 10

Shown = TypeVar("Shown", bound=Challenge)


class NoSuchChallenge(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_challenge", "There is no such challenge, or it was withdrawn.")


async def offer(store: Store, run: NewChallenge, by: Player) -> Challenge:
    record = await store.records.get(run.record)
    recorded_run(record, run.player)  # Refuses a player who has no run in it.
    if record.kind == "practice":
        await store.records.persist(record.id)
        await store.histories.add_mention(run.player, record.id)
    challenge_id = _id_of(run.record, run.player)
    await store.challenges.save(challenge_id, run)
    await store.challenges.list_for(by.id, challenge_id, store.clock.now())
    await store.players.persist(by.id)
    return await show(store, challenge_id, by)


async def withdraw(store: Store, record_id: str, player_id: str) -> None:
    for run in (player_id, GHOST + player_id):
        await store.challenges.delete(_id_of(record_id, run))


async def show(store: Store, challenge_id: str, viewer: Player | None) -> Challenge:
    record, player = await _find(store, challenge_id)
    mark = next(place for place in record.standings if place.player == player)
    knows_deal = viewer is not None and await _knows_deal(store, record, viewer.id)
    racers = people_named(record)
    attempts = [a for a in await store.challenges.attempts(challenge_id) if a.player not in racers]
    if not knows_deal:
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
        time_limit=new_rooms.attempt_time_limit(record, recorded_run(record, player)),
        grade=record.grade,
        practice=record.rules.undo == "unlimited",
        knows_deal=knows_deal,
        attempts=tuple(sorted(named, key=lambda attempt: -attempt.at)),
    )


async def view(
    store: Store, rooms: Rooms, challenge_id: str, viewer: Player | None
) -> ViewedChallenge:
    """The challenge, with the viewer's open attempt or their latest one."""
    codes = await store.challenges.room(challenge_id, viewer.id) if viewer else None
    phase = await phase_of(store, rooms, codes)  # This comes first: it records an overdue round.
    record_id = await store.records.filed(codes.code, 1) if codes else None
    challenge, unlisted = await show(store, challenge_id, viewer), None
    if record_id and record_id not in (attempt.record for attempt in challenge.attempts):
        with suppress(NoSuchRecord):
            unlisted = _attempt_in(await store.records.get(record_id))
    running = codes if phase == "racing" else None
    return ViewedChallenge(**dict(challenge), running=running, unlisted=unlisted)


async def latest(store: Store, player: Player) -> tuple[Challenge, ...]:
    """All that the player has made or tried, newest first."""
    ids = await store.challenges.latest(player.id)
    return await _not_withdrawn(ids, lambda each: show(store, each, player))


async def view_latest(store: Store, rooms: Rooms, player: Player) -> tuple[ViewedChallenge, ...]:
    ids = (await store.challenges.latest(player.id))[:LATEST]
    return await _not_withdrawn(ids, lambda each: view(store, rooms, each, player))


async def attempt(store: Store, rooms: Rooms, challenge_id: str, player: Player) -> RoomCodes:
    """The room of the player's open attempt, or a new one if the last has closed."""
    record, ghost = await _find(store, challenge_id)
    last = await store.challenges.room(challenge_id, player.id)
    if last and await phase_of(store, rooms, last) not in ("results", None):
        return last
    run, now = recorded_run(record, ghost), store.clock.now()
    room = new_rooms.against_ghost(player, challenge_id, record, run, deal_again(record), now)
    codes = await rooms.create(room)
    await store.histories.add_room(ghost.removeprefix(GHOST), codes.code, now)
    return await store.challenges.replace_room(challenge_id, player.id, last, codes)


async def note_attempt(store: Store, challenge_id: str, record: Record) -> None:
    attempt = _attempt_in(record)
    with suppress(NoSuchChallenge):
        source, _ = await _find(store, challenge_id)
        if not await _knows_deal(store, source, attempt.player):
            await store.challenges.add_attempt(challenge_id, attempt)
        # This comes last, because from here on the player is taken to know the deal.
        await store.challenges.list_for(attempt.player, challenge_id, record.closed_at)


async def _knows_deal(store: Store, record: Record, player_id: str) -> bool:
    """Whether they played this round or this daily, or made or tried a challenge from the round."""
    if player_id in people_named(record):
        return True
    if record.day and any(await store.histories.dailies(player_id, [record.day])):
        return True
    from_this_round = [_id_of(record.id, run.player) for run in record.runs]
    return await store.challenges.any_listed_for(player_id, from_this_round)


async def _not_withdrawn(
    ids: list[str], read: Callable[[str], Awaitable[Shown]]
) -> tuple[Shown, ...]:
    found = []
    for challenge_id in ids:
        with suppress(NoSuchChallenge):
            found.append(await read(challenge_id))
    return tuple(found)


def _attempt_in(record: Record) -> Attempt:
    places = {place.kind: place for place in record.standings}
    own, ghost = places["person"], places["ghost"]
    return Attempt(
        player=own.player,
        name=own.name,
        cards=own.cards,
        time_ms=own.time_ms,
        outcome="tied" if own.rank == ghost.rank else "won" if own.rank < ghost.rank else "lost",
        at=record.started_at,
        record=record.id,
    )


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
