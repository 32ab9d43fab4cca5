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
from canfield_race.community.boards import Boards
from canfield_race.community.daily import Daily
from canfield_race.community.group_pages import GroupPages
from canfield_race.community.group_rooms import GroupRooms
from canfield_race.community.live_board import LiveBoard
from canfield_race.community.pacers import Pacers
from canfield_race.community.recent_races import RecentRaces
from canfield_race.community.revocations import Revocations
from canfield_race.community.seasons import Seasons
from canfield_race.community.worker import Worker
from canfield_race.live.background_tasks import keep_running
from canfield_race.live.rooms import Rooms
from canfield_race.maintenance.retention import Retention
from canfield_race.search.analyst import Analyst
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.search.restocking import keep_stocked
from canfield_race.settings import Settings
from canfield_race.store.store import Store, open_store


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    base_url: str | None
    store: Store
    rooms: Rooms
    analyst: Analyst
    daily: Daily
    boards: Boards
    live_board: LiveBoard
    group_pages: GroupPages
    pacers: Pacers
    recent_races: RecentRaces
    revocations: Revocations
    worker: Worker
    seasons: Seasons
    group_rooms: GroupRooms

    def origin(self, request: HTTPConnection) -> str:
        """What a link to this server begins with: its public address, or else the one asked."""
        return (self.base_url or str(request.base_url)).rstrip("/")


@asynccontextmanager
async def running(
    settings: Settings, redis_url: str, base_url: str | None
) -> AsyncIterator[Services]:
    analysts = 2 if (os.cpu_count() or 1) > 2 else 1
    with (
        closing(Pool(workers=1, queue=256, niceness=5)) as dealing,
        closing(Pool(workers=analysts, queue=8, niceness=19)) as analysis,
    ):
        # A worker that gave up on Redis would make uvicorn stop all the others.
        wait = settings.workers > 1
        async with open_store(redis_url, settings.private_folder, wait=wait) as store:
            dealer, analyst = Dealer(dealing, store.deal_stock), Analyst(analysis, store.records)
            on_closed = partial(monitoring.record_and_report, store)
            rooms = Rooms(store, dealer, on_closed)
            seasons = Seasons(store)
            group_rooms = GroupRooms(store, rooms, seasons)
            worker = Worker(store, rooms, group_rooms, on_closed)
            daily = Daily(store, rooms, dealer, settings.daily_timezone)
            boards, revocations = Boards(store), Revocations(store)
            live_board = LiveBoard(store, boards, daily.today)
            background: list[Callable[[], Awaitable[None]]] = [
                rooms.pulse,
                worker.run,
                partial(monitoring.watch, store, rooms),
                partial(keep_stocked, store.deal_stock, settings.deal_stock),
                daily.run,
                live_board.run,
                revocations.run,
            ]
            if days := settings.retention_days:
                background.append(Retention(store, days, settings.daily_timezone, daily.today).run)
            tasks = [asyncio.create_task(keep_running(work)) for work in background]
            try:
                yield Services(
                    settings,
                    base_url,
                    store,
                    rooms,
                    analyst,
                    daily,
                    boards,
                    live_board,
                    GroupPages(store, rooms, boards, daily.today),
                    Pacers(store, daily, boards, analysis),
                    RecentRaces(store),
                    revocations,
                    worker,
                    seasons,
                    group_rooms,
                )
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


App = Annotated[Services, Depends(_services)]
