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

from canfield_race.api import vitals
from canfield_race.api.collector import collect_garbage
from canfield_race.community.daily import Daily
from canfield_race.community.live_board import LiveBoard
from canfield_race.community.recalls import Recalls
from canfield_race.live.chores import keep_running
from canfield_race.live.rooms import Rooms
from canfield_race.live.sweeper import sweep
from canfield_race.search.analyst import Analyst
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.settings import Settings
from canfield_race.store.store import Store, open_store
from canfield_race.upkeep.retention import Retention


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    base_url: str | None
    store: Store
    rooms: Rooms
    analyst: Analyst
    daily: Daily
    live_board: LiveBoard
    recalls: Recalls


@asynccontextmanager
async def running(
    settings: Settings, redis_url: str, base_url: str | None
) -> AsyncIterator[Services]:
    analysts = 2 if (os.cpu_count() or 1) > 2 else 1
    with (
        closing(Pool(workers=1, queue=256, niceness=5)) as dealing,
        closing(Pool(workers=analysts, queue=8, niceness=19)) as analysis,
    ):
        async with open_store(redis_url) as store:
            dealer, analyst = Dealer(dealing), Analyst(analysis, store.records)
            rooms = Rooms(store, dealer, partial(vitals.keep_and_report, store))
            daily = Daily(store, rooms, dealer, settings.daily_timezone)
            live_board, recalls = LiveBoard(store, daily.today), Recalls(store)
            chores: list[Callable[[], Awaitable[None]]] = [
                collect_garbage,
                rooms.pulse,
                partial(sweep, rooms, store),
                partial(vitals.watch, store, rooms),
                daily.run,
                live_board.run,
                recalls.run,
            ]
            if days := settings.retention_days:
                chores.append(Retention(store, days, settings.daily_timezone, daily.today).run)
            tasks = [asyncio.create_task(keep_running(chore)) for chore in chores]
            try:
                yield Services(
                    settings, base_url, store, rooms, analyst, daily, live_board, recalls
                )
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.state.services
    return services


App = Annotated[Services, Depends(_services)]
