"""The parts of a running server, put together."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from canfield_race.api import monitoring
from canfield_race.features.daily.service import Daily
from canfield_race.features.deals.pacers import Pacers
from canfield_race.features.jobs import run_jobs
from canfield_race.features.leaderboards.live import LiveBoard
from canfield_race.features.leaderboards.service import Boards
from canfield_race.features.players.revocations import Revocations
from canfield_race.features.records.reviews import Analyst
from canfield_race.features.records.store import RecordStore
from canfield_race.features.rounds import keep_pruning
from canfield_race.features.status.store import Online
from canfield_race.live.background_tasks import keep_running
from canfield_race.live.rooms import Rooms
from canfield_race.maintenance.automatic import Backups
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.search.store import DealStock, keep_stocked
from canfield_race.settings import ServerSettings
from canfield_race.storage import Database, open_database


@dataclass(frozen=True, slots=True)
class Services:
    settings: ServerSettings
    base_url: str | None
    db: Database
    rooms: Rooms
    analyst: Analyst
    daily: Daily
    boards: Boards
    live_board: LiveBoard
    pacers: Pacers
    revocations: Revocations
    online: Online
    backups: Backups | None

    def origin(self, request: HTTPConnection) -> str:
        """What a link to this server begins with: its public address, or else the one asked."""
        return (self.base_url or str(request.base_url)).rstrip("/")


@asynccontextmanager
async def running(
    settings: ServerSettings, redis_url: str, base_url: str | None
) -> AsyncIterator[Services]:
    analysts = 2 if (os.cpu_count() or 1) > 2 else 1
    with (
        closing(Pool(workers=1, queue=256, niceness=5)) as dealing,
        closing(Pool(workers=analysts, queue=8, niceness=19)) as analysis,
    ):
        # A worker that gave up on Redis would make uvicorn stop all the others.
        wait = settings.workers > 1
        async with open_database(redis_url, settings.private_folder, wait=wait) as db:
            dealer, analyst = Dealer(dealing, DealStock(db)), Analyst(analysis, RecordStore(db))
            on_closed = partial(monitoring.record_and_report, db)
            rooms = Rooms(db, dealer, on_closed)
            daily = Daily(db, rooms, dealer, settings.daily_timezone)
            await daily.settle_zone()
            boards, revocations = Boards(db), Revocations(db)
            live_board = LiveBoard(db, boards, daily.today)
            online, backups = Online(db, revocations.players), None
            background: list[Callable[[], Awaitable[None]]] = [
                rooms.poll,
                partial(run_jobs, db, rooms),
                partial(monitoring.watch, db, rooms),
                partial(keep_stocked, DealStock(db), settings.deal_stock, rooms.deals_wanted),
                daily.run,
                live_board.run,
                revocations.run,
                online.run,
            ]
            if folder := settings.backup_folder:
                backups = Backups(db, redis_url, folder, settings.private_folder)
                background.append(partial(backups.run, monitoring.note_backups))
            if days := settings.retention_days:
                background.append(partial(keep_pruning, db, days, daily.timezone, daily.today))
            tasks = [asyncio.create_task(keep_running(work)) for work in background]
            try:
                yield Services(
                    settings,
                    base_url,
                    db,
                    rooms,
                    analyst,
                    daily,
                    boards,
                    live_board,
                    Pacers(db, analysis),
                    revocations,
                    online,
                    backups,
                )
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


App = Annotated[Services, Depends(_services)]
