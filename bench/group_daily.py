"""Home and the daily's pages for a member of full groups with years of results, beside a race.

"Changed" asks just after every board has changed, so the process must read everything again.
"""

import asyncio
import json
import random
import time
from datetime import date, timedelta

import click
import httpx
import rig
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.features.daily.store import DAILY_DEALS, BoardChanges
from canfield_race.features.groups.store import GROUP
from canfield_race.features.leaderboards.store import BOARD, REACTIONS
from canfield_race.features.profiles.rules import week_of
from canfield_race.features.profiles.store import DAYS, RESULTS, RESULTS_ORDER
from canfield_race.features.records.store import RECORD
from canfield_race.room.scoring import score
from canfield_race.storage.database import open_database
from canfield_race.wire import limits

MOVE_EVERY_S = 0.05


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--members", type=click.IntRange(2, limits.GROUP_MEMBERS), default=200)
@click.option("--days", type=click.IntRange(14, 3650), default=3 * 365)
@click.option("--requests", type=click.IntRange(10, 1000), default=100)
@click.option("--only", metavar="NAME", help="Time only this request, such as home.")
def main(members: int, days: int, requests: int, only: str | None) -> None:
    with rig.ours() as server:
        asyncio.run(asyncio.wait_for(_measure(server, members, days, requests, only), 600))


async def _measure(
    server: rig.Running, members: int, days: int, requests: int, only: str | None
) -> None:
    redis_url = f"unix://{server.data_dir}/redis.sock"
    async with (
        Client(server.url) as client,
        httpx.AsyncClient(base_url=f"{server.url}/api", timeout=60) as http,
        Redis.from_url(redis_url) as redis,
        open_database(redis_url) as db,
    ):
        group = await fill_group(client, redis, members, days)
        await copy_group(client, redis, group)
        http.headers["Authorization"] = f"Bearer {client.token}"
        while (await redis.info("persistence"))["aof_rewrite_in_progress"]:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        board = f"/daily/today/leaderboard?group={group}&span="
        paths = {
            "home": f"/home?group={group}",
            "daily": "/daily",
            "pacers": "/daily/today/pacers",
            "places": "/daily/today/places",
            **{f"board, {span}": board + span for span in ("day", "week", "month", "all")},
            "winners": f"/groups/{group}/winners",
            "profile": "/players/me/profile",
            "reminder": "/daily/reminder.ics?zone=Europe/London",
        }
        acks: list[float] = []
        racing = asyncio.create_task(race_on(client, acks))

        async def timed(path: str, changed: bool) -> float:
            if changed:
                await BoardChanges(db).announce()
            began = time.perf_counter()
            (await http.get(path)).raise_for_status()
            return (time.perf_counter() - began) * 1000

        async def repeated(path: str, changed: bool) -> str:
            before = server.cpu_seconds()
            times = [await timed(path, changed) for _ in range(requests)]
            cpu_ms = (server.cpu_seconds() - before) * 1000 / requests
            return f"{spread(times)}, CPU {cpu_ms:.1f} ms"

        await asyncio.sleep(2)
        print(f"With no requests, moves take {spread(acks)}")
        for what, path in paths.items():
            if only not in (None, what):
                continue
            acks.clear()
            first = await timed(path, changed=True)
            changed, same = await repeated(path, changed=True), await repeated(path, changed=False)
            print(
                f"{what:13} first {first:4.0f} ms; changed {changed}; "
                f"unchanged {same}; moves {spread(acks)}"
            )
        assert not racing.done(), racing.exception()
        racing.cancel()


def spread(times: list[float]) -> str:
    return f"p50 {rig.percentile(times, 50)}, p99 {rig.percentile(times, 99)} ms"


async def race_on(client: Client, acks: list[float]) -> None:
    """Play on for good, and note how long each move takes to be stored."""
    while True:
        async with client.join((await client.create_room(practice=True)).code) as seat:
            await seat.phase("racing")
            for _ in range(limits.MOVES_PER_RUN // 2):
                began = time.perf_counter()
                await seat.play("d")
                acks.append((time.perf_counter() - began) * 1000)
                await asyncio.sleep(MOVE_EVERY_S)


async def fill_group(client: Client, redis: Redis, size: int, days: int) -> str:
    """Make a group whose members have played every day. The client is left as one of them."""
    rng, today = (
        random.Random(0),
        date.fromisoformat((await client.request("GET", "/api/daily"))["day"]),
    )
    members = [(await client.become_guest()).id]
    group = await client.request("POST", "/api/groups", name="Old hands")
    record = await _win_today(client, redis, today)
    for _ in range(size - 1):
        members.append((await client.become_guest()).id)
        await client.request("POST", f"/api/invitations/{group['invitation']}")
    stored = json.loads(await redis.get(GROUP(group["id"])))
    await redis.set(GROUP(group["id"]), json.dumps(stored | {"created_at": 0}))

    dates = [today - timedelta(back) for back in range(days)]
    deal = await redis.hget(DAILY_DEALS(), str(today))
    await redis.hset(
        DAILY_DEALS(), mapping={str(day): _dealt_on(day, today, deal) for day in dates}
    )
    now = int(time.time() * 1000)
    boards: dict[str, dict[str, int]] = {}
    names = {day: (BOARD(day, day), BOARD(*week_of(day)[::6])) for day in dates}
    for member in members:
        results = {}
        for back, day in enumerate(dates):
            each = score(rng.randint(1, 52), rng.randrange(1_200_000))
            results[str(day)] = json.dumps(
                {"record": f"{member}{back}", "at": now - back * 86_400_000}
                | {
                    "kind": "daily",
                    "day": str(day),
                    "grade": rng.choice(["easy", "medium", "hard"]),
                }
                | {"fresh": True, "cards": each.cards, "time_ms": each.time_ms, "rank": 1}
                | {"runs": 1, "won": each.cards == 52}
            )
            for name in names[day]:
                board = boards.setdefault(name, {})
                board[member] = board.get(member, 0) + each.order
        await redis.hset(RESULTS(member), mapping=results)
        await redis.zadd(RESULTS_ORDER(member), {str(day): day.toordinal() for day in dates})
        await redis.sadd(DAYS(member), *(day.toordinal() for day in dates))
        await redis.set(RECORD(f"{member}0"), record)
        given = {f"{other}0": "🔥" for other in rng.sample(members, min(size, 10))}
        await redis.hset(REACTIONS(member), str(today), json.dumps({group["id"]: given}))
    pipeline = redis.pipeline(transaction=False)
    for name, orders in boards.items():
        pipeline.zadd(name, orders)
    await pipeline.execute()
    return str(group["id"])


async def copy_group(client: Client, redis: Redis, original: str) -> None:
    """Add all the groups that fit, with the same members, each with a room, a night and a deal."""
    members = json.loads(await redis.get(GROUP(original)))["members"]
    night = {"local_start": "2020-01-02T19:30", "time_zone": "Asia/Tokyo", "weekly": True}
    for number in range(1, limits.GROUPS):
        group = (await client.request("POST", "/api/groups", name=f"Club {number}"))["id"]
        await client.request("POST", f"/api/groups/{group}/night", **night)
        stored = json.loads(await redis.get(GROUP(group)))
        await redis.set(GROUP(group), json.dumps(stored | {"members": members}))
        await client.request("POST", f"/api/groups/{group}/room")
        await client.request("POST", f"/api/groups/{group}/deals")


def _dealt_on(day: date, today: date, stored: bytes) -> str:
    deal, earlier_ms = json.loads(stored), (today - day).days * 86_400_000
    return json.dumps(deal | {"daily": [str(day), *(at - earlier_ms for at in deal["daily"][1:])]})


async def _win_today(client: Client, redis: Redis, today: date) -> bytes:
    """The stored record of a whole run, for the pacers to be worked out from."""
    proof = json.loads(await redis.hget(DAILY_DEALS(), str(today)))["proof"]
    async with client.join((await client.request("POST", "/api/daily/attempt"))["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
        # A quicker run would be a program's, and its player's boards are read another way.
        await asyncio.sleep(len(proof) / limits.PROGRAM_CARD_MOVES_PER_SECOND)
        await seat.play(*proof)
        return await redis.get(RECORD((await seat.phase("results")).record))


if __name__ == "__main__":
    main()
