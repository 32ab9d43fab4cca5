"""Playing the daily in tests, with a look in Redis for its winning line."""

import asyncio
import json

from redis.asyncio import Redis

from canfield_race.wire import limits
from canfield_race.wire.profiles import Result
from tests.games import line_to

WEDNESDAY, THURSDAY, FRIDAY = "2031-01-01", "2031-01-02", "2031-01-03"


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


async def play_by_hand(seat, moves):
    """Plays a line that has just been dealt, no sooner than a person could have."""
    card_moves = len(moves) - moves.count("d")
    if card_moves >= limits.PROGRAM_CARD_MOVES:
        await asyncio.sleep((card_moves + 1) / limits.PROGRAM_CARD_MOVES_PER_SECOND)
    await seat.play(*moves)


async def play_daily(server, client, cards, at_once=False):
    """Returns the id of the record. Played ``at_once``, a long line counts as a program's."""
    async with client.join((await client.request("POST", "/api/daily/attempt"))["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
        if cards > 1:
            deal = await stored_deal(server, str(seat.room.deal.day))
            line = line_to(cards, deal["proof"])
            await (seat.play(*line) if at_once else play_by_hand(seat, line))
        await seat.finish()
        return (await seat.phase("results")).record
