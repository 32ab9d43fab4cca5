"""Routes for the daily deal and its leaderboards."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from canfield_race.api import quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.services import App
from canfield_race.community import boards, groups
from canfield_race.community.daily import NoSuchDay
from canfield_race.race.results import week_of
from canfield_race.wire import limits
from canfield_race.wire.daily import Calendar, Day, Leaderboard, Today
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Model
from canfield_race.wire.http import RoomCodes

router = APIRouter()


async def _named_day(day: str, app: App) -> date:
    if day.strip().lower() == "today":
        return app.daily.today()
    try:
        named = date.fromisoformat(day.strip())
    except ValueError:
        raise Refusal(
            "bad_request", 'A day is "today" or looks like 2026-12-31.', case="day"
        ) from None
    if named > app.daily.today():
        raise Refusal("no_such_day", "That day has not come yet.", case="future")
    return named


NamedDay = Annotated[date, Depends(_named_day)]


class Page(Model):
    span: Literal["day", "week"] = "day"
    group: str | None = None
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(boards.PAGE, ge=1, le=limits.PAGE_ROWS)


@router.get("/daily")
async def get_today(viewer: Visitor, app: App) -> Today:
    """Describe today's daily, with the caller's attempt, result and streak."""
    return await app.daily.status(viewer)


@router.post("/daily/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_daily(request: Request, player: Caller, app: App) -> RoomCodes:
    """Give the caller's room for today's daily, the same each time. Its `start` deals the cards."""
    return await app.daily.attempt(player, partial(quotas.create_room, request, app))


@router.get("/daily/{day}")
async def get_day(day: NamedDay, viewer: Visitor, app: App) -> Day:
    """Describe one day's daily, with its seed once that is open. `day` is a date or `today`."""
    for found in await app.daily.days([day], viewer):
        return found
    raise NoSuchDay


@router.get("/daily/{day}/calendar")
async def get_calendar(day: NamedDay, viewer: Visitor, app: App) -> Calendar:
    """Describe each daily in the month of `day`."""
    return Calendar(days=await app.daily.month(day, viewer))


@router.get("/daily/{day}/leaderboard")
async def get_leaderboard(
    day: NamedDay, page: Annotated[Page, Query()], viewer: Visitor, app: App
) -> Leaderboard:
    """Give one page of the leaderboard of a day or its week, for everyone or for one group."""
    days = tuple(week_of(day)) if page.span == "week" else (day,)
    viewer_id = viewer.id if viewer else None
    members = await groups.members(app.store, page.group, viewer_id)
    return await app.boards.read(boards.Query(days, members, page.offset, page.limit), viewer_id)
