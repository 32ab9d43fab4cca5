"""Challenges: a link to race the ghost of a recorded run."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec.structs import asdict

from canfield_race.features.challenges.store import ChallengeStore, StoredChallenge
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.service import CreateRoom, SharedDeal
from canfield_race.features.deals.store import AttemptStore, KnownDealStore, StoredAttempt
from canfield_race.features.players import service as players
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.rules import (
    had_head_start,
    people_named,
    person_behind,
    recorded_run,
)
from canfield_race.features.records.store import NoSuchRecord, RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.room import new_rooms
from canfield_race.room.policy import POLICIES
from canfield_race.room.room import GHOST, Room
from canfield_race.search.dealer import deal_again
from canfield_race.storage import Database
from canfield_race.wire import limits
from canfield_race.wire.challenges import Attempt, Challenge, NewChallenge, ViewedChallenge
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record

LATEST = 10


class NoSuchChallenge(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_challenge", "There is no such challenge, or it was withdrawn.")


async def offer(db: Database, run: NewChallenge, by: Player) -> Challenge:
    record = await RecordStore(db).get(run.record)
    if had_head_start(recorded_run(record, run.player)):
        raise Refusal("had_head_start", "A run with a head start can't be a challenge.")
    if not POLICIES[record.kind].counts:
        await RecordStore(db).persist(record.id)
        await HistoryStore(db).add_mention(run.player, record.id)
    challenge_id = _id_of(run.record, run.player)
    await ChallengeStore(db).save(challenge_id, StoredChallenge(run.record, run.player))
    await note_maker(db, by.id, record)
    await ChallengeStore(db).list_for(by.id, challenge_id, db.clock.now())
    await PlayerStore(db).update_expiry(by.id)
    return await show(db, challenge_id, by)


async def note_maker(db: Database, player_id: str, record: Record) -> None:
    """Whoever makes a challenge knows its deal for good, even if they only watched the round."""
    if player_id not in people_named(record):
        await HistoryStore(db).add_mention(player_id, record.id)
    await KnownDealStore(db).note(player_id, record.deck, record.id)


async def withdraw(db: Database, record_id: str, *player_ids: str) -> None:
    for run in (*player_ids, *(GHOST + each for each in player_ids)):
        await ChallengeStore(db).delete(_id_of(record_id, run))


async def attempt(
    db: Database, rooms: Rooms, challenge_id: str, player: Player, create_room: CreateRoom
) -> RoomCodes:
    record, ghost = await find(db, challenge_id)

    def room_for(player: Player) -> Room:
        run, deal, now = recorded_run(record, ghost), deal_again(record), db.clock.now()
        return new_rooms.against_ghost(player, challenge_id, record, run, deal, now)

    deal = SharedDeal(challenge_id, record.deck, opens_at=0, room_for=room_for)
    codes = await deals.attempt(db, rooms, deal, player, create_room)
    if person := person_behind(ghost):
        await players.note_named(db, codes.code, person)
    return codes


async def note_attempt(
    db: Database, challenge_id: str, player_id: str, record: Record, *, ranked: bool
) -> None:
    if await ChallengeStore(db).get(challenge_id):
        # A ban or a deletion finds the attempt through the player's list, so that comes first.
        await ChallengeStore(db).list_for(player_id, challenge_id, record.closed_at)
        if ranked:
            await AttemptStore(db).add(challenge_id, player_id, _attempt_in(record))
            await deals.relist(db, challenge_id, player_id)


async def show(
    db: Database,
    challenge_id: str,
    viewer: Player | None,
    offset: int = 0,
    limit: int = limits.PAGE_ROWS,
) -> Challenge:
    """The challenge, with one page of its attempts."""
    record, player = await find(db, challenge_id)
    mark = next(place for place in record.standings if place.player == player)
    knows_deal = viewer is not None and await deals.knows(db, viewer.id, record.deck)
    attempts = AttemptStore(db)
    (tried, beaten), page = await asyncio.gather(
        attempts.totals(challenge_id), attempts.page(challenge_id, offset, limit)
    )
    own = await attempts.listed_by(challenge_id, viewer.id) if viewer else {}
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
        tried=tried,
        beaten=beaten,
        own=next(iter(await _shown(db, own, knows_deal)), None),
        attempts=await _shown(db, page, knows_deal),
    )


async def all_attempts(db: Database, challenge: Challenge) -> AsyncIterator[tuple[Attempt, ...]]:
    """Yield the attempts of every page of a challenge from ``show``, in batches."""
    async for batch in AttemptStore(db).all_listed(challenge.id):
        yield await _shown(db, batch, challenge.knows_deal)


async def view(
    db: Database, rooms: Rooms, challenge_id: str, viewer: Player | None, offset: int, limit: int
) -> ViewedChallenge:
    """The challenge, with the viewer's open attempt or their latest one."""
    codes = phase = unlisted = None
    if viewer:  # This comes first, because it records an overdue round.
        codes, phase = await deals.latest_room(db, rooms, challenge_id, viewer.id)
    record_id = await RecordStore(db).filed(codes.code, 1) if codes else None
    challenge = await show(db, challenge_id, viewer, offset, limit)
    if viewer and record_id and not (challenge.own and challenge.own.record == record_id):
        with suppress(NoSuchRecord):
            latest = _attempt_in(await RecordStore(db).as_stored(record_id))
            [unlisted] = await _shown(db, {viewer.id: latest}, knows_deal=True)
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


async def _shown(
    db: Database, attempts: dict[str, StoredAttempt], knows_deal: bool
) -> tuple[Attempt, ...]:
    """A replay would spoil the deal, so only a viewer who knows it is given the records."""
    people, hidden = await PlayerStore(db).look_up(attempts), {} if knows_deal else {"record": None}
    return tuple(
        Attempt(
            player=player,
            name=people[player].name,
            emoji=people[player].emoji,
            **asdict(attempt) | hidden,
        )
        for player, attempt in attempts.items()
    )


def _attempt_in(record: Record) -> StoredAttempt:
    places = {place.kind: place for place in record.standings}
    own, ghost = places["person"], places["ghost"]
    outcome = "tied" if own.rank == ghost.rank else "won" if own.rank < ghost.rank else "lost"
    return StoredAttempt(record.id, record.started_at, own.cards, own.time_ms, outcome, own.program)


def _id_of(record_id: str, player_id: str) -> str:
    """A run always gets the same id, and the record's id can't be derived from it."""
    return hashlib.sha256(f"{record_id}:{player_id}".encode()).hexdigest()[:24]


async def find(db: Database, challenge_id: str) -> tuple[Record, str]:
    if run := await ChallengeStore(db).get(challenge_id):
        with suppress(NoSuchRecord):
            record = await RecordStore(db).get(run.record)
            if player := await _run_now(db, record, run.player):
                return record, player
    raise NoSuchChallenge


async def _run_now(db: Database, record: Record, run: str) -> str | None:
    """A merge gives a run to the other player or, if they raced too, to an alias."""
    runs, player = {each.player for each in record.runs}, run.removeprefix(GHOST)
    if run in runs:
        return run
    *former, now = await MergeStore(db).chain(player)
    ids = (*await PlayerStore(db).aliases(former), *former, now)
    return next((each for id in ids if (each := run.replace(player, id)) in runs), None)
