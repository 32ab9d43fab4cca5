"""A full group as its matches pile up, and a racer's moves in another room meanwhile.

At each size it times "Race now" and the season, and then deletes a member who has played in every
match. At the first size it also times the group's other requests, and a strike in the oldest match.
"Changed" asks just after another match has been stored. The matches have no replays.
"""

import asyncio
import random
import time
from contextlib import AsyncExitStack

import click
import httpx
import rig
from group_daily import race_on, spread

from canfield_client import Client
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import MatchRecord
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.features.seasons.store import ClosedSeason, SeasonStore
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.scoring import RoundScore
from canfield_race.storage.database import Database, open_database
from canfield_race.storage.ids import random_id
from canfield_race.wire import limits

MATCHES_IN_A_SEASON = 50
NIGHT = {"local_start": "2020-01-02T19:30", "time_zone": "Europe/London", "weekly": True}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--members", type=click.IntRange(2, limits.GROUP_MEMBERS), default=200)
@click.option(
    "--matches",
    "sizes",
    type=click.IntRange(1, 20_000),
    multiple=True,
    default=(500, 1003, 6300, 6600, 10_951),
    help="A size to measure at. It can be given several times.",
)
@click.option("--field", type=click.IntRange(2, limits.SEATS), default=30, help="Players a match.")
@click.option("--requests", type=click.IntRange(10, 1000), default=100)
def main(members: int, sizes: tuple[int, ...], field: int, requests: int) -> None:
    if members <= len(sizes):
        raise click.UsageError("A member is deleted at each size, so give more members than sizes.")
    with rig.ours() as server:
        measuring = _measure(server, members, sorted(sizes), field, requests)
        asyncio.run(asyncio.wait_for(measuring, 1200))


class Club:
    """Its regulars play in every match, beside others who are picked by chance."""

    def __init__(self, db: Database, group: dict, field: int) -> None:
        self.db, self.id, self.field = db, group["id"], field
        self.others: list[str] = [group["owner"]]
        self.regulars: list[str] = []
        self.played: list[Match] = []
        self._dice = random.Random(0)

    async def play(self) -> None:
        """Store a finished match of three rounds, and close the season if it is full."""
        dice, now = self._dice, self.db.clock.now()
        players = [*self.regulars, *dice.sample(self.others, len(self.others))][: self.field]
        entrants = {player: Entrant("", "person", False, 1, None) for player in players}
        rounds = tuple(
            MatchRound(
                random_id(),
                now,
                {who: RoundScore(dice.randint(1, 52), dice.randrange(480_000)) for who in players},
            )
            for _ in range(3)
        )
        match = Match(random_id(), len(rounds), "points", None, entrants, rounds)
        await matches.store(self.db, MatchRecord(match, "GONE", None, now, self.id))
        self.played.append(match)
        number, rest = divmod(len(self.played), MATCHES_IN_A_SEASON)
        if not rest:
            ids = tuple(each.id for each in self.played[-MATCHES_IN_A_SEASON:])
            members = frozenset(await PlayerStore(self.db).aliases(self.others + self.regulars))
            await SeasonStore(self.db).close(self.id, number, ClosedSeason(now, ids, members))

    async def counted(self) -> None:
        while await MatchStore(self.db).changes(self.id):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def _measure(
    server: rig.Running, members: int, sizes: list[int], field: int, requests: int
) -> None:
    async with (
        Client(server.url) as owner,
        httpx.AsyncClient(base_url=server.url, timeout=60) as http,
        open_database(f"unix://{server.data_dir}/redis.sock") as db,
        AsyncExitStack() as stack,
    ):
        await owner.become_guest()
        http.headers["Authorization"] = f"Bearer {owner.token}"
        group = await owner.request("POST", "/api/groups", name="Old hands")
        club, path, leavers = Club(db, group, field), f"/api/groups/{group['id']}", []
        for number in range(members - 1):
            member = await stack.enter_async_context(Client(server.url))
            player = await member.become_guest()
            await member.request("POST", f"/api/invitations/{group['invitation']}")
            (club.regulars if number < len(sizes) else club.others).append(player.id)
            leavers.append(member)
        calendar = (await owner.request("POST", f"{path}/night", **NIGHT))["calendar"]
        acks: list[float] = []
        racing = asyncio.create_task(race_on(owner, acks))

        async def timed(method: str, path: str) -> float:
            began = time.perf_counter()
            (await http.request(method, path)).raise_for_status()
            return (time.perf_counter() - began) * 1000

        def moves() -> str:
            return f"moves {spread(acks)}, worst {max(acks):.0f} ms" if acks else "no moves"

        async def measure(what: str, *request: str) -> None:
            acks.clear()
            same = [await timed(*request) for _ in range(requests)]
            print(f"  {what:11} {spread(same)}; {moves()}")

        await asyncio.sleep(2)
        print(f"With no requests: {moves()}")
        for size, leaver in zip(sizes, leavers, strict=False):
            while len(club.played) < size:
                await club.play()
            await matches.tell_group(db, club.id)
            await club.counted()
            print(f"{len(club.played)} matches")
            await measure("race now", "POST", f"{path}/room")
            await measure("season", "GET", f"{path}/season")

            acks.clear()
            began, account = time.perf_counter(), PLAYER(club.regulars.pop(0))
            await leaver.request("DELETE", "/api/players/me")
            while await db.keyspace.has(account):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            erased = time.perf_counter() - began
            await club.counted()
            counted = time.perf_counter() - began
            print(f"  deletion    {erased:.1f} s, and added up after {counted:.1f} s; {moves()}")
            if size != sizes[0]:
                continue

            await measure("spreadsheet", "GET", f"{path}/season.csv")
            await measure("group", "GET", path)
            await measure("calendar", "GET", calendar)
            changed, struck, oldest = [], [], club.played[0]
            for _ in range(requests // 4):
                await club.play()
                changed.append(await timed("GET", f"{path}/season"))
            for player in list(oldest.entrants)[-5:]:
                await matches.strike(db, oldest.id, oldest.played[0].record, player, True)
                struck.append(await timed("GET", f"{path}/season"))
            print(f"  season, changed {spread(changed)}; after a strike {spread(struck)}")
        assert not racing.done(), racing.exception()
        racing.cancel()


if __name__ == "__main__":
    main()
