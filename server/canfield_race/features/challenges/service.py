"""Challenges: a link to race the ghost of a recorded run."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import suppress

from canfield_race.features.challenges.store import ChallengeStore
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.service import CreateRoom, phase_of
from canfield_race.features.players.store import PlayerStore, VisitStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.rules import people_named, recorded_run
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.room import new_rooms
from canfield_race.room.policy import POLICIES
from canfield_race.room.room import GHOST
from canfield_race.search.dealer import deal_again
from canfield_race.storage.database import Database
from canfield_race.wire import limits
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


class NoSuchChallenge(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_challenge", "There is no such challenge, or it was withdrawn.")


async def offer(db: Database, run: NewChallenge, by: Player) -> Challenge:
    record = await RecordStore(db).get(run.record)
    recorded_run(record, run.player)  # Refuses a player who has no run in it.
    if not POLICIES[record.kind].counts:
        await RecordStore(db).persist(record.id)
        await HistoryStore(db).add_mention(run.player, record.id)
    challenge_id = _id_of(run.record, run.player)
    await ChallengeStore(db).save(challenge_id, run)
    await HistoryStore(db).note_deal(by.id, record.deck, record.id)
    await ChallengeStore(db).list_for(by.id, challenge_id, db.clock.now())
    await PlayerStore(db).persist(by.id)
    return await show(db, challenge_id, by)


async def withdraw(db: Database, record_id: str, player_id: str) -> None:
    for run in (player_id, GHOST + player_id):
        await ChallengeStore(db).delete(_id_of(record_id, run))


async def show(
    db: Database,
    challenge_id: str,
    viewer: Player | None,
    offset: int = 0,
    limit: int = limits.PAGE_ROWS,
) -> Challenge:
    """The challenge, with one page of its attempts."""
    record, player = await _find(db, challenge_id)
    mark = next(place for place in record.standings if place.player == player)
    knows_deal = viewer is not None and await deals.knows(db, viewer.id, record.deck)
    racers = people_named(record)
    (tried, beaten), page, by_racers, own = await asyncio.gather(
        ChallengeStore(db).totals(challenge_id),
        ChallengeStore(db).page(challenge_id, offset, limit),
        ChallengeStore(db).attempts_by(challenge_id, racers),
        ChallengeStore(db).attempts_by(challenge_id, [viewer.id] if viewer else []),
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
        variant=record.rules.variant,
        practice=record.rules.undo == "unlimited",
        knows_deal=knows_deal,
        tried=tried - len(by_racers),
        beaten=beaten - sum(attempt.outcome == "won" for attempt in by_racers),
        own=next(iter(await _listed(db, own, racers, knows_deal)), None),
        attempts=tuple(await _listed(db, page, racers, knows_deal)),
    )


async def all_attempts(db: Database, challenge: Challenge) -> AsyncIterator[list[Attempt]]:
    """Yield the attempts of every page of a challenge from ``show``, in batches."""
    with suppress(NoSuchChallenge):
        record, _ = await _find(db, challenge.id)
        async for batch in ChallengeStore(db).attempts(challenge.id):
            yield await _listed(db, batch, people_named(record), challenge.knows_deal)


async def view(
    db: Database, rooms: Rooms, challenge_id: str, viewer: Player | None, offset: int, limit: int
) -> ViewedChallenge:
    """The challenge, with the viewer's open attempt or their latest one."""
    codes = await ChallengeStore(db).room(challenge_id, viewer.id) if viewer else None
    phase = await phase_of(db, rooms, codes)  # This comes first: it records an overdue round.
    record_id = await RecordStore(db).filed(codes.code, 1) if codes else None
    challenge, unlisted = await show(db, challenge_id, viewer, offset, limit), None
    if record_id and not (challenge.own and challenge.own.record == record_id):
        with suppress(NoSuchRecord):
            unlisted = _attempt_in(await RecordStore(db).get(record_id))
    running = codes if phase == "racing" else None
    return ViewedChallenge(**dict(challenge), running=running, unlisted=unlisted)


async def view_latest(
    db: Database, rooms: Rooms, player: Player, limit: int
) -> tuple[ViewedChallenge, ...]:
    """The latest challenges that the player has made or tried, with ``limit`` attempts each."""
    found = []
    for challenge_id in await ChallengeStore(db).latest(player.id, LATEST):
        with suppress(NoSuchChallenge):
            found.append(await view(db, rooms, challenge_id, player, 0, limit))
    return tuple(found)


async def attempt(
    db: Database, rooms: Rooms, challenge_id: str, player: Player, create_room: CreateRoom
) -> RoomCodes:
    """The room of the player's open attempt, or a new one if the last has closed."""
    record, ghost = await _find(db, challenge_id)
    last = await ChallengeStore(db).room(challenge_id, player.id)
    if last and await phase_of(db, rooms, last) not in ("results", None):
        return last
    await deals.note_open_runs(db, rooms, player.id)
    run, now = recorded_run(record, ghost), db.clock.now()
    room = new_rooms.against_ghost(player, challenge_id, record, run, deal_again(record), now)
    codes = await create_room(room)
    await VisitStore(db).add(ghost.removeprefix(GHOST), codes.code)
    return await ChallengeStore(db).replace_room(challenge_id, player.id, last, codes)


async def note_attempt(db: Database, challenge_id: str, record: Record, *, first: bool) -> None:
    """An attempt is listed only if it was the ``first`` time that its player met the deal."""
    attempt = _attempt_in(record)
    with suppress(NoSuchChallenge):
        await _find(db, challenge_id)
        if first:
            await ChallengeStore(db).add_attempt(challenge_id, attempt)
        await ChallengeStore(db).list_for(attempt.player, challenge_id, record.closed_at)


async def _listed(
    db: Database, attempts: list[Attempt], racers: list[str], knows_deal: bool
) -> list[Attempt]:
    """The attempts as a viewer sees them: under current names, and without the round's racers."""
    attempts = [attempt for attempt in attempts if attempt.player not in racers]
    names = await PlayerStore(db).names([attempt.player for attempt in attempts])
    return [
        attempt.model_copy(
            update={"name": name or attempt.name, "record": attempt.record if knows_deal else None}
        )
        for attempt, name in zip(attempts, names, strict=True)
    ]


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
        program=own.program,
    )


def _id_of(record_id: str, player_id: str) -> str:
    """A run always gets the same id, and the record's id can't be derived from it."""
    return hashlib.sha256(f"{record_id}:{player_id}".encode()).hexdigest()[:24]


async def _find(db: Database, challenge_id: str) -> tuple[Record, str]:
    if run := await ChallengeStore(db).get(challenge_id):
        with suppress(NoSuchRecord):
            record = await RecordStore(db).get(run.record)
            if any(each.player == run.player for each in record.runs):
                return record, run.player
    raise NoSuchChallenge
