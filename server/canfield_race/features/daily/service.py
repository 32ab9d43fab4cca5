"""One deal a day, and one attempt at it for each player."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from tzlocal import get_localzone_name

from canfield_race.features.daily.rules import (
    DAY,
    Streak,
    current_terms,
    date_at,
    days_around,
    streak_by_day,
)
from canfield_race.features.daily.store import DailyStore
from canfield_race.features.deals import service as deals
from canfield_race.features.deals.service import CreateRoom, SharedDeal
from canfield_race.features.profiles.rules import week_of
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import StillSecret
from canfield_race.live.rooms import Rooms
from canfield_race.room import new_rooms
from canfield_race.room.room import Room
from canfield_race.room.round import DailyTerms, Deal
from canfield_race.search.dealer import Dealer
from canfield_race.storage import Database, random_id
from canfield_race.wire import limits
from canfield_race.wire.daily import DailyResult, Day, Today
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Grade
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import Result

GRADES: tuple[Grade, ...] = ("easy", "easy", "medium", "easy", "medium", "hard", "medium")
"""Monday first."""

CHECK_EVERY_S = 1

UTC = ZoneInfo("UTC")


class NoSuchDay(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_day", "There was no daily deal on that day.", case="past")


async def days_of(db: Database, player_id: str) -> tuple[list[date], set[date]]:
    """What a streak is counted from: the days that the player played, and those with a daily."""
    return await asyncio.gather(
        HistoryStore(db).days_played(player_id), DailyStore(db).days_served()
    )


def _machines_zone() -> ZoneInfo:
    try:
        return ZoneInfo(get_localzone_name() or "UTC")
    except (ZoneInfoNotFoundError, ValueError):  # Its settings disagree, or name no known zone.
        return UTC


class _OwnDays(NamedTuple):
    """One player's part in some dailies, by day."""

    running: dict[date, RoomCodes]
    results: dict[date, Result]
    streaks: dict[date, Streak]


class Daily:
    def __init__(self, db: Database, rooms: Rooms, dealer: Dealer, option: ZoneInfo | None) -> None:
        self._db, self._rooms, self._dealer, self._option = db, rooms, dealer, option
        self.timezone = UTC
        """Where midnight is, once ``settle_zone`` has run."""
        self._dealing = asyncio.Lock()
        self._dealt: list[DailyTerms] = []
        """The terms of the deals around today, as this process last read them."""
        self._serving: date | None = None

    async def settle_zone(self) -> None:
        """The operator's option comes first, then the stored zone, and then the machine's.

        Data that has dailies but no zone is from a release whose default was UTC.
        """
        store = DailyStore(self._db)
        if self._option:
            await store.set_zone(self._option)
        default = UTC if await store.days_dealt() else _machines_zone()
        self.timezone = await store.propose_zone(default)

    def today(self) -> date:
        """The date of the daily that can be started now."""
        return self._terms().day

    async def run(self) -> None:
        """Deal each day even if nobody visits, so that only days off have no daily."""
        while True:
            if self.today() != self._serving:
                with suppress(Refusal):
                    await self._todays_deal()
            await asyncio.sleep(CHECK_EVERY_S)

    async def attempt(self, player: Player, create_room: CreateRoom) -> RoomCodes:
        deal = await self._todays_deal()
        assert deal.daily

        def room_for(player: Player) -> Room:
            return new_rooms.daily(player, replace(deal, id=random_id()), self._db.clock.now())

        shared = SharedDeal(str(deal.daily.day), deal.deck, deal.daily.opens_at, room_for)
        return await deals.attempt(self._db, self._rooms, shared, player, create_room)

    async def status(self, player: Player | None) -> Today:
        deal = await self._todays_deal()
        assert deal.daily
        own = await self._own_days([deal.daily.day - DAY, deal.daily.day], player)
        today, yesterday = self._describe(deal, own), deal.daily.day - DAY
        late = await self.deal_of(yesterday) if yesterday in own.running else None
        streak = own.streaks.get(today.day, Streak())
        return Today(
            **dict(today),
            now=self._db.clock.now(),
            time_limit=limits.DAILY_TIME_LIMIT_S,
            attempt="spent" if today.result else "running" if today.running else "unspent",
            streak=streak.length,
            forgiven=streak.forgiven,
            running_late=self._describe(late, own) if late else None,
        )

    async def days(self, days: Sequence[date], player: Player | None) -> tuple[Day, ...]:
        """Describe the days, leaving out those that had no deal or have not begun."""
        dealt, today = await DailyStore(self._db).deals(days), self.today()
        own = await self._own_days(days, player)
        begun = (deal for day, deal in zip(days, dealt, strict=True) if deal and day <= today)
        return tuple(self._describe(deal, own) for deal in begun)

    async def all_days(self, last: date) -> tuple[date, ...]:
        """Every day up to this one, of each week that had a daily.

        Other weeks are left out, because one deal under a clock set to 1970 would add thousands.
        """
        dealt = await DailyStore(self._db).days_dealt() | {last}
        mondays = sorted({day - day.weekday() * DAY for day in dealt})
        return tuple(day for monday in mondays for day in week_of(monday) if day <= last)

    async def finished_weeks(self, since_ms: int) -> tuple[date, ...]:
        """The days of each week that has ended since that moment, and can get no more results."""
        monday, sunday = week_of(self.date_at(since_ms))[0], await self.last_finished_sunday()
        return tuple(day for day in await self.all_days(self.today()) if monday <= day <= sunday)

    async def last_finished_sunday(self) -> date:
        sunday = week_of(self.today())[0] - DAY
        [deal] = await DailyStore(self._db).deals([sunday])
        return sunday - 7 * DAY if deal and not self._has_opened(deal) else sunday

    def date_at(self, moment: int) -> date:
        return date_at(moment, self.timezone)

    async def deal_of(self, day: date) -> Deal:
        """The deal may still be secret."""
        if day == self.today():
            await self._todays_deal()
        [deal] = await DailyStore(self._db).deals([day])
        if deal is None or day > self.today():
            raise NoSuchDay
        return deal

    async def for_practice(self, day: date) -> Deal:
        deal = await self.deal_of(day)
        if not self._has_opened(deal):
            raise StillSecret
        return replace(deal, id=random_id(), known=True, daily=None)

    async def _todays_deal(self) -> Deal:
        while not (deal := await self._stored_deal()):
            async with self._dealing:  # At midnight, many requests get here at once.
                if not await self._stored_deal():
                    await self.settle_zone()  # A restore may have brought another.
                    terms = self._terms()
                    fresh = await self._dealer.deal(GRADES[terms.day.weekday()])
                    await DailyStore(self._db).propose_deal(terms.day, replace(fresh, daily=terms))
        assert deal.daily
        if deal.daily.day != self._serving:
            await DailyStore(self._db).begin_day(deal.daily.day)
            self._serving = deal.daily.day
        return deal

    async def _stored_deal(self) -> Deal | None:
        """Today's deal, if it has been dealt."""
        around = list(days_around(self._db.clock.now(), self.timezone))
        dealt = await DailyStore(self._db).deals(around)
        by_terms = {deal.daily: deal for deal in dealt if deal and deal.daily}
        self._dealt = list(by_terms)
        return by_terms.get(self._terms())

    def _terms(self) -> DailyTerms:
        return current_terms(self._dealt, self._db.clock.now(), self.timezone)

    async def _own_days(self, days: Sequence[date], player: Player | None) -> _OwnDays:
        if player is None:
            return _OwnDays({}, {}, {})
        # Rooms are read before results, so a run that closes in between is not missed by both.
        running, today = {}, self.today()
        for day in {today - DAY, today}.intersection(days):
            codes, phase = await deals.latest_room(self._db, self._rooms, str(day), player.id)
            if codes and phase == "racing":
                running[day] = codes
        found = await HistoryStore(self._db).dailies(player.id, days)
        results = {day: result for day, result in zip(days, found, strict=True) if result}
        running = {day: codes for day, codes in running.items() if day not in results}
        (played, served), last = await days_of(self._db, player.id), min(days[-1], today)
        # A run that goes on past midnight is sure to be recorded, so it keeps the streak alive.
        played += [day for day in running if day < last]
        return _OwnDays(running, results, streak_by_day(played, served, last))

    def _has_opened(self, deal: Deal) -> bool:
        assert deal.daily
        return self._db.clock.now() >= deal.daily.opens_at

    def _describe(self, deal: Deal, own: _OwnDays) -> Day:
        assert deal.daily
        assert deal.grade
        day, shown = deal.daily.day, None
        if result := own.results.get(day):
            shown = DailyResult(
                cards=result.cards,
                time_ms=result.time_ms,
                record=result.record,
                too_quick=result.too_quick,
                streak=own.streaks.get(day, Streak()).length,
            )
        return Day(
            **deal.daily._asdict(),
            grade=deal.grade,
            seed=deal.seed if self._has_opened(deal) else None,
            running=own.running.get(day),
            result=shown,
        )
