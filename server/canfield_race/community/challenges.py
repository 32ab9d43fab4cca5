"""Challenges: a link to race the ghost of a recorded run."""

import hashlib
from typing import Literal

from canfield_race.race import openings
from canfield_race.race.records import recorded_run
from canfield_race.race.room import Room
from canfield_race.search.dealer import deal_again
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Attempt, Challenge, NewChallenge, Player
from canfield_race.wire.records import Record

LISTED = 10


class Challenges:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def offer(self, run: NewChallenge, by: Player) -> Challenge:
        recorded_run(await self._store.records.get(run.record), run.player)
        # One run has one link, and the link doesn't lead back to the record.
        challenge_id = hashlib.sha256(f"{run.record}:{run.player}".encode()).hexdigest()[:24]
        await self._store.challenges.save(challenge_id, run)
        await self._store.challenges.list_for(by.id, challenge_id, self._store.clock.now())
        return await self.show(challenge_id, by)

    async def show(self, challenge_id: str, viewer: Player | None) -> Challenge:
        record, player = await self._find(challenge_id)
        mark = next(place for place in record.standings if place.player == player)
        attempts = await self._store.challenges.attempts(challenge_id)
        knowing = {run.player for run in record.runs} | {attempt.player for attempt in attempts}
        if viewer is None or viewer.id not in knowing:
            attempts = [attempt.model_copy(update={"record": None}) for attempt in attempts]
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
            attempts=tuple(sorted(attempts, key=lambda attempt: -attempt.at)),
        )

    async def latest(self, player: Player) -> tuple[Challenge, ...]:
        ids = await self._store.challenges.latest(player.id, LISTED)
        return tuple([await self.show(challenge_id, player) for challenge_id in ids])

    async def room_for(self, challenge_id: str, player: Player) -> Room:
        record, ghost = await self._find(challenge_id)
        run, now = recorded_run(record, ghost), self._store.clock.now()
        return openings.against_ghost(player, challenge_id, record, run, deal_again(record), now)

    async def note_result(self, room: Room, record: Record) -> None:
        if room.challenge is None:
            return
        places = {place.player: place for place in record.standings}
        own, ghost = places[room.creator], places[openings.GHOST]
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
        await self._store.challenges.add_attempt(room.challenge, attempt)
        await self._store.challenges.list_for(own.player, room.challenge, record.closed_at)

    async def _find(self, challenge_id: str) -> tuple[Record, str]:
        run = await self._store.challenges.get(challenge_id)
        if run is None:
            raise Refusal("no_such_challenge", "There is no such challenge.")
        return await self._store.records.get(run.record), run.player
