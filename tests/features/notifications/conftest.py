import json
from datetime import UTC, datetime, timedelta

import pytest
from redis.asyncio import Redis

from canfield_race.features.group_deals.store import GROUP_DEAL
from canfield_race.storage.jobs import DUE
from canfield_race.wire.from_client import Here
from tests import stand_ins
from tests.games import line_to
from tests.sockets import eventually


@pytest.fixture
async def service():
    async with stand_ins.serving() as service:
        yield service


class Calendar:
    """Moves a server through time, and waits for the notices that fall due on the way."""

    def __init__(self, server, redis, moment):
        self.server, self.redis = server, redis
        self._moment, self._set_at = datetime.fromisoformat(moment), datetime.now(UTC)

    @property
    def now(self):
        return self._moment + (datetime.now(UTC) - self._set_at)

    def turn_to(self, moment):
        assert moment > self.now
        self._moment, self._set_at = moment, datetime.now(UTC)
        self.server.set_clock(moment.isoformat())

    async def go_to(self, moment):
        self.turn_to(moment)

        async def none_due():
            # A job that is running is due again when its lease of five seconds ends.
            names = await self.redis.zrangebyscore(DUE(), 0, self.now.timestamp() * 1000 + 6000)
            jobs = [job for job in map(json.loads, names) if "tries" not in job]
            return not {job["job"] for job in jobs} & {"notice", "follow-up", "group-changed"}

        await eventually(none_due)

    async def wait(self, **duration):
        await self.go_to(self.now + timedelta(**duration))

    async def play(self, client, path, cards):
        """Play an attempt at a daily, a deal or a challenge, with the winning line from Redis."""
        async with client.join((await client.request("POST", f"{path}/attempt"))["code"]) as seat:
            await seat.start()
            await seat.until(lambda: seat.room.clock)
            self.turn_to(self.now + timedelta(seconds=3))
            await seat.send(Here())  # The room now sees that its countdown is over.
            await seat.phase("racing")
            if cards > 1:
                await seat.play(*line_to(cards, await self._line(path, seat)))
            await seat.finish()
            record = (await seat.phase("results")).record
        await self.wait(seconds=2)
        return record

    async def _line(self, path, seat):
        if path == "/api/daily":
            return json.loads(await self.redis.hget("daily:deals", str(seat.room.deal.day)))[
                "proof"
            ]
        return json.loads(await self.redis.get(GROUP_DEAL(path.split("/")[-1])))["cards"]["proof"]


@pytest.fixture
def calendar_at(server_at, stack):
    async def start(moment, **settings):
        server = server_at(moment, **settings)
        redis = Redis.from_url(server.redis_url, decode_responses=True)
        return Calendar(server, await stack.enter_async_context(redis), moment)

    return start
