"""Playing the daily in tests, with a look in Redis for its winning line."""

import json

from redis.asyncio import Redis

from canfield_race.wire.profile import Result
from tests.games import line_to

WEDNESDAY, THURSDAY = "2031-01-01", "2031-01-02"


def a_result(**fields):
    fixed = {"record": "r", "at": 0, "kind": "daily", "day": None, "grade": "easy", "fresh": True}
    return Result(**fixed | {"rank": 1, "runs": 1, "won": False, "rivals": {}} | fields)


async def form_group(owner, *others, name="Club"):
    group = await owner.request("POST", "/api/groups", name=name)
    for other in others:
        await other.request("POST", f"/api/invitations/{group['invitation']}")
    return group


async def stored_deal(server, day):
    async with Redis.from_url(server.redis_url) as redis:
        return json.loads(await redis.hget("daily:deals", day))


async def play_daily(server, client, cards):
    """Returns the id of the record."""
    async with client.join((await client.request("POST", "/api/daily/attempt"))["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
        if cards > 1:
            deal = await stored_deal(server, str(seat.room.deal.day))
            await seat.play(*line_to(cards, deal["proof"]))
        await seat.finish()
        return (await seat.phase("results")).record
