"""The memory that a year of dailies and races takes in Redis, and that one round takes.

Bots' whole runs, with their times, are recorded as the server records a closed round, but with no
rooms or sockets. Other benchmarks call `fill`. With --data-dir the year is kept, and a copy of that
folder is then the quickest way to have it again.
"""

import asyncio
import random
import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

import click
from redis import Redis

from canfield_race.engine.deals import deck_hash, shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.features import rounds
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.store import RecordStore
from canfield_race.live.store import ROUNDS
from canfield_race.maintenance.migration import migrate
from canfield_race.room.round import standings
from canfield_race.room.run import Run
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import GradedDeal, find_deal
from canfield_race.storage import private_redis
from canfield_race.storage.database import Database, open_database
from canfield_race.storage.ids import CODE_LENGTH, random_code, random_id
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record, RecordedRun
from canfield_race.wire.room import Bot

DEALS = 10
RACE_SEATS = 4
DAY_MS = 24 * 3600 * 1000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--days", default=365)
@click.option("--dailies", default=500, help="A day, by the same players.")
@click.option("--races", default=50, help="A day, each among four of those players.")
@click.option("--seats", multiple=True, default=(10, 25, 50, 100), help="Of the single rounds.")
@click.option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="A new folder.")
def main(days: int, dailies: int, races: int, seats: list[int], data_dir: Path | None) -> None:
    if data_dir and data_dir.exists():
        raise click.BadParameter("it must not exist yet.", param_hint="--data-dir")
    with tempfile.TemporaryDirectory() as scratch:
        with private_redis.run(Path(scratch, "rounds")) as url:
            asyncio.run(_measure_rounds(url, seats))
        with private_redis.run(data_dir or Path(scratch, "year")) as url:
            asyncio.run(_measure_year(url, days, dailies, races, replayable=bool(data_dir)))


async def fill(
    db: Database, days: int, dailies: int, races: int, *, replayable: bool = True
) -> list[str]:
    """Record the days up to yesterday. Returns the players' ids.

    The runs are on a few deals. Players' lists of known deals are as long as real ones only if each
    round is given a deck of its own, on which its runs can't be replayed.
    """
    players, draw = await new_players(db, max(dailies, RACE_SEATS)), random.Random(0)
    today = datetime.now(UTC).date()
    for back in range(days, 0, -1):
        day = today - timedelta(back)
        played = [new_round(back, [player], day, daily=True) for player in players[:dailies]]
        played += [new_round(n, draw.sample(players, RACE_SEATS), day) for n in range(races)]
        if not replayable:
            played = [each.model_copy(update={"deck": shuffle(each.id)}) for each in played]
        await asyncio.gather(*(_record(db, each) for each in played))
    return players


async def _measure_year(url: str, days: int, dailies: int, races: int, replayable: bool) -> None:
    await migrate(url)
    async with open_database(url) as db:
        empty, began = _lasting_bytes(url), time.monotonic()
        await fill(db, days, dailies, races, replayable=replayable)
        seconds, used = time.monotonic() - began, _lasting_bytes(url) - empty
    click.echo(
        f"{days} days of {dailies} dailies and {races} races: {used / 1e6:.1f} MB, "
        f"{used // (days * (dailies + races)):,} B a round, stored in {seconds:.0f} s"
    )


async def _measure_rounds(url: str, sizes: Sequence[int]) -> None:
    """Each size is the mean of a round on each deal, after one that has made the players' keys."""
    day = datetime.now(UTC).date()
    async with open_database(url) as db:
        for seats in sizes:
            players = await new_players(db, seats)
            await _record(db, new_round(0, players, day))
            before = _lasting_bytes(url)
            for number in range(DEALS):
                await _record(db, new_round(number, players, day))
            used = (_lasting_bytes(url) - before) // DEALS
            click.echo(f"A round of {seats}: {used:,} B, {used // seats:,} B a seat")


def _lasting_bytes(url: str) -> int:
    """Redis's used_memory, less what its connections and its append-only file have in buffers."""
    with Redis.from_url(url) as redis:
        memory = redis.info("memory")
    return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]


async def new_players(db: Database, count: int) -> list[str]:
    players = [Player(id=random_id(), name=f"Swift Otter {n}", bot=False) for n in range(count)]
    await asyncio.gather(*map(PlayerStore(db).create, players))
    return [player.id for player in players]


async def _record(db: Database, record: Record) -> None:
    code = random_code(CODE_LENGTH)
    await RecordStore(db).save(record)
    await rounds.follow_up(db, rounds.FollowUp(code, record.id, None))
    await db.keyspace.delete(ROUNDS(code))  # It would expire with its room.


def new_round(number: int, players: Sequence[str], day: date, *, daily: bool = False) -> Record:
    played = _played(number % DEALS, len(players))
    ids = {run.player: player for run, player in zip(played.runs, players, strict=True)}
    at = int(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp()) * 1000 + number
    changes = {
        "id": random_id(),
        "started_at": at,
        "closed_at": at + max(run.times_ms[-1] for run in played.runs),
        "runs": tuple(r.model_copy(update={"player": ids[r.player]}) for r in played.runs),
        "standings": tuple(
            s.model_copy(update={"player": ids[s.player]}) for s in played.standings
        ),
    }
    if daily:
        changes |= {"kind": "daily", "day": day, "opens_at": at + DAY_MS // 2}
    return played.model_copy(update=changes)


@cache
def _played(number: int, seats: int) -> Record:
    """An easy deal, played out by regular bots who stand in for people."""
    deal, salt = _deal(number), random_id()
    deck, runs = shuffle(deal.seed), [_run(number, seat) for seat in range(seats)]
    return Record(
        id="",
        kind="race",
        round=1,
        started_at=0,
        closed_at=0,
        time_limit=3600,
        rules=Rules(),
        grade="easy",
        known=False,
        seed=deal.seed,
        deck=deck,
        salt=salt,
        deck_hash=deck_hash(deck, salt),
        proof=deal.proof,
        standings=standings(runs),
        runs=tuple(
            RecordedRun(
                player=run.player,
                name=run.name,
                kind="person",
                bot=None,
                moves=run.game.moves,
                times_ms=tuple(run.times_ms),
            )
            for run in runs
        ),
    )


@cache
def _deal(number: int) -> GradedDeal:
    return find_deal("easy", f"bench-{number}")


@cache
def _run(number: int, seat: int) -> Run:
    deck = shuffle(_deal(number).seed)
    run = Run(str(seat), f"Swift Otter {seat}", "person", Game.deal(deck))
    for move, at_ms in zip(*bot_run(deck, Bot(), str(seat)), strict=True):
        run = run.play((move,), at_ms)
    return run.end(run.last_move_ms)


if __name__ == "__main__":
    main()
