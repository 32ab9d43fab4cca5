"""One deal a day, and one attempt at it for each player."""

import asyncio
import calendar
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from canfield_race.live.ledger import NoSuchRoom
from canfield_race.live.rooms import Rooms
from canfield_race.race import openings
from canfield_race.race.deadlines import COUNTDOWN_MS
from canfield_race.race.results import streaks
from canfield_race.race.round import DailyTerms, Deal
from canfield_race.search.dealer import Dealer
from canfield_race.store.codes import random_id
from canfield_race.store.store import Store
from canfield_race.wire import limits
from canfield_race.wire.daily import DailyResult, Day, Today
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Grade
from canfield_race.wire.http import Player, RoomCodes
from canfield_race.wire.profile import Result

GRADES: tuple[Grade, ...] = ("easy", "easy", "medium", "easy", "medium", "hard", "medium")
"""Monday first."""


class NoSuchDay(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_day", "There was no daily deal on that day.")


class Daily:
    def __init__(self, store: Store, rooms: Rooms, dealer: Dealer, timezone: ZoneInfo) -> None:
        self._store, self._rooms, self._dealer, self._timezone = store, rooms, dealer, timezone
        self._dealing = asyncio.Lock()

    def today(self) -> date:
        return datetime.fromtimestamp(self._store.clock.now() / 1000, self._timezone).date()

    async def run(self) -> None:
        """Deal each day even if nobody comes, so that the calendar has no holes."""
        while True:
            with suppress(Refusal):
                await self._deal(self.today())
            await asyncio.sleep(60)

    async def attempt(self, player: Player) -> RoomCodes:
        day, dailies = self.today(), self._store.dailies
        while not (codes := (await dailies.rooms(day, [player.id]))[0]):
            deal = replace(await self._deal(day), id=random_id())
            room = openings.daily(player, deal, self._store.clock.now())
            await dailies.propose_room(day, player.id, await self._rooms.create(room))
        return codes

    async def status(self, player: Player | None) -> Today:
        day = self.today()
        deal = await self._deal(day)
        attempt: Literal["unspent", "running", "spent"] = "unspent"
        result, streak = None, 0
        if player:
            # In this order, so that a run which closes in between is not taken for unspent.
            running = await self._is_running(day, player)
            [result] = await self._store.histories.dailies(player.id, [day])
            attempt = "spent" if result else "running" if running else "unspent"
            streak, _ = streaks(await self._store.histories.days_played(player.id), day)
        return Today(
            **dict(self._describe(deal, result)),
            now=self._store.clock.now(),
            time_limit=limits.DAILY_TIME_LIMIT_S,
            attempt=attempt,
            streak=streak,
        )

    async def days(self, days: list[date], player: Player | None) -> tuple[Day, ...]:
        """Those of them that have had a deal."""
        deals = await self._store.dailies.deals(days)
        results = await self._store.histories.dailies(player.id if player else "", days)
        return tuple(
            self._describe(deal, result)
            for deal, result in zip(deals, results, strict=True)
            if deal
        )

    async def month(self, any_day: date, player: Player | None) -> tuple[Day, ...]:
        _, length = calendar.monthrange(any_day.year, any_day.month)
        return await self.days([any_day.replace(day=n + 1) for n in range(length)], player)

    async def for_practice(self, day: date) -> Deal:
        [deal] = await self._store.dailies.deals([day])
        if deal is None:
            raise NoSuchDay
        if not self._has_opened(deal):
            raise Refusal("still_secret", "That deal is secret until its last run has ended.")
        return replace(deal, id=random_id(), known=True, daily=None)

    async def _deal(self, day: date) -> Deal:
        while not (deal := (await self._store.dailies.deals([day]))[0]):
            async with self._dealing:  # At midnight, everybody asks at once.
                if not (await self._store.dailies.deals([day]))[0]:
                    fresh = await self._dealer.deal(GRADES[day.weekday()])
                    await self._store.dailies.propose_deal(
                        day, replace(fresh, daily=self._terms(day))
                    )
        return deal

    def _terms(self, day: date) -> DailyTerms:
        midnight = datetime.combine(day + timedelta(days=1), time(), self._timezone)
        ends_at = int(midnight.timestamp() * 1000)
        return DailyTerms(day, ends_at, ends_at + COUNTDOWN_MS + limits.DAILY_TIME_LIMIT_S * 1000)

    async def _is_running(self, day: date, player: Player) -> bool:
        [codes] = await self._store.dailies.rooms(day, [player.id])
        with suppress(NoSuchRoom):
            return codes is not None and (await self._rooms.look(codes.code)).phase == "racing"
        return False

    def _has_opened(self, deal: Deal) -> bool:
        assert deal.daily
        return self._store.clock.now() >= deal.daily.opens_at

    def _describe(self, deal: Deal, result: Result | None) -> Day:
        assert deal.daily
        assert deal.grade
        return Day(
            **deal.daily._asdict(),
            grade=deal.grade,
            seed=deal.seed if self._has_opened(deal) else None,
            result=result
            and DailyResult(cards=result.cards, time_ms=result.time_ms, record=result.record),
        )
