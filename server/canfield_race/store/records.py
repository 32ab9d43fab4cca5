"""Closed rounds, and the reviews of their runs."""

import asyncio

from canfield_race.store import keys
from canfield_race.store.link import Link
from canfield_race.wire.errors import Refusal
from canfield_race.wire.records import Record, Review


class Records:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def save(self, record: Record) -> None:
        await self._link.call("SET", keys.record(record.id), record.model_dump_json(), "NX")

    async def get(self, record_id: str) -> Record:
        stored = await self._link.call("GET", keys.record(record_id))
        if stored is None:
            raise Refusal("no_such_record", "There is no such round, or it hasn't closed yet.")
        return Record.model_validate_json(stored)

    async def file(self, code: str, record: Record) -> None:
        """List the record under its room. This is the last step of recording a round."""
        await asyncio.gather(
            self._link.call("HSET", keys.rounds(code), record.round, record.id),
            self._link.call("EXPIRE", keys.rounds(code), int(keys.ROOM_LIFETIME.total_seconds())),
        )

    async def filed(self, code: str, round: int) -> str | None:
        record_id: str | None = await self._link.call("HGET", keys.rounds(code), round)
        return record_id

    async def review(self, record_id: str, player: str) -> Review | None:
        stored = await self._link.call("GET", keys.review(record_id, player))
        return Review.model_validate_json(stored) if stored else None

    async def save_review(self, record_id: str, player: str, review: Review) -> None:
        key, lifetime = keys.review(record_id, player), int(keys.REVIEW_LIFETIME.total_seconds())
        await self._link.call("SET", key, review.model_dump_json(), "EX", lifetime)
