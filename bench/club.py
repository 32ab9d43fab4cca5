"""A full group's room, night and season after hundreds of matches, and a racer's moves meanwhile.

"Changed" asks just after another match has been stored. The first request adds up every match, and
so does the one after a strike in the oldest.
"""

import asyncio
import random
import time
from dataclasses import replace

import click
import httpx
import rig
from group_daily import fill_group, race_on, spread
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.features.groups.store import Group, GroupStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import MatchRecord
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.seasons.store import ClosedSeason, SeasonStore
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.scoring import RoundScore
from canfield_race.storage.database import Database, open_database
from canfield_race.storage.ids import random_id
from canfield_race.wire import limits

MATCHES_IN_A_SEASON = 50
CHANGED_REQUESTS = 25


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--members", type=click.IntRange(2, limits.GROUP_MEMBERS), default=200)
@click.option("--matches", "count", type=click.IntRange(1, 5000), default=500)
@click.option("--field", type=click.IntRange(2, limits.SEATS), default=30, help="Players a match.")
@click.option("--days", type=click.IntRange(14, 3650), default=3 * 365)
@click.option("--requests", type=click.IntRange(10, 1000), default=100)
def main(members: int, count: int, field: int, days: int, requests: int) -> None:
    with rig.ours() as server:
        measuring = _measure(server, members, count, min(field, members), days, requests)
        asyncio.run(asyncio.wait_for(measuring, 600))


async def _measure(
    server: rig.Running, members: int, count: int, field: int, days: int, requests: int
) -> None:
    redis_url = f"unix://{server.data_dir}/redis.sock"
    async with (
        Client(server.url) as client,
        httpx.AsyncClient(base_url=server.url, timeout=60) as http,
        Redis.from_url(redis_url) as redis,
        open_database(redis_url) as db,
    ):
        group = await GroupStore(db).get(await fill_group(client, redis, members, days))
        path, dice = f"/api/groups/{group.id}", random.Random(0)
        # The client is the last to have joined, and it must be the owner.
        group = await _reverse_members(db, group)
        http.headers["Authorization"] = f"Bearer {client.token}"
        played = [await _store_match(db, group, field, dice) for _ in range(count)]
        await _close_seasons(db, group, played)
        night = {"local_start": "2020-01-02T19:30", "time_zone": "Europe/London", "weekly": True}
        calendar = (await client.request("POST", f"{path}/night", **night))["calendar"]
        while (await redis.info("persistence"))["aof_rewrite_in_progress"]:  # noqa: ASYNC110
            await asyncio.sleep(0.2)

        acks: list[float] = []
        racing = asyncio.create_task(race_on(client, acks))

        async def timed(method: str, path: str) -> float:
            began = time.perf_counter()
            (await http.request(method, path)).raise_for_status()
            return (time.perf_counter() - began) * 1000

        await asyncio.sleep(2)
        print(f"With no requests, moves take {spread(acks)}")
        for what, *request in (
            ("season", "GET", f"{path}/season"),
            ("spreadsheet", "GET", f"{path}/season.csv"),
            ("race now", "POST", f"{path}/room"),
            ("group", "GET", path),
            ("calendar", "GET", calendar),
        ):
            acks.clear()
            first = await timed(*request)
            same = [await timed(*request) for _ in range(requests)]
            changed = []
            for _ in range(CHANGED_REQUESTS):
                await _store_match(db, group, field, dice)
                changed.append(await timed(*request))
            print(
                f"{what:11} first {first:4.0f} ms; changed {spread(changed)}; "
                f"unchanged {spread(same)}; moves {spread(acks)}"
            )

        acks.clear()
        oldest, struck = played[0], []
        for player in list(oldest.entrants)[:5]:
            await matches.strike(db, oldest.id, oldest.played[0].record, player, True)
            struck.append(await timed("GET", f"{path}/season"))
        print(f"season, after a strike in the oldest match: {spread(struck)}; moves {spread(acks)}")
        assert not racing.done(), racing.exception()
        racing.cancel()


async def _reverse_members(db: Database, group: Group) -> Group:
    await GroupStore(db).change(group.id, lambda old: replace(old, members=old.members[::-1]))
    return await GroupStore(db).get(group.id)


async def _store_match(db: Database, group: Group, field: int, dice: random.Random) -> Match:
    """Store a finished match of three rounds, with no replays."""
    players, now = dice.sample(group.members, field), db.clock.now()
    entrants = {player: Entrant("", "person", False, 1, None) for player in players}
    rounds = tuple(
        MatchRound(
            random_id(),
            now,
            {
                player: RoundScore(dice.randint(1, 52), dice.randrange(480_000))
                for player in players
            },
        )
        for _ in range(3)
    )
    match = Match(random_id(), len(rounds), "points", None, entrants, rounds)

    async def record(_: MatchRecord | None) -> MatchRecord:
        return MatchRecord(match, "GONE", group.name, now, group.id)

    await MatchStore(db).settle(match.id, record)
    await SeasonStore(db).note_match(group.id, match.id, now)
    return match


async def _close_seasons(db: Database, group: Group, played: list[Match]) -> None:
    """The last season stays open."""
    members = frozenset(await PlayerStore(db).aliases(group.members))
    for number, end in enumerate(range(MATCHES_IN_A_SEASON, len(played), MATCHES_IN_A_SEASON), 1):
        ids = tuple(match.id for match in played[end - MATCHES_IN_A_SEASON : end])
        await SeasonStore(db).close(group.id, number, ClosedSeason(db.clock.now(), ids, members))


if __name__ == "__main__":
    main()
