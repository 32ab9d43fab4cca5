"""Routes for the daily deal, its calendar and its reminder."""

from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated
from uuid import NAMESPACE_URL, uuid5

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from canfield_race.api import access, quotas
from canfield_race.api.calendars import CalendarEvent, CalendarFile, Subject
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.pages import Heading, PageRouter, page
from canfield_race.api.services import App
from canfield_race.features.daily.rules import month_of
from canfield_race.features.daily.service import NoSuchDay
from canfield_race.settings import TimeZone
from canfield_race.wire import limits
from canfield_race.wire.daily import Calendar, Day, Today
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Model
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.text import clean_id

router = APIRouter()
pages = PageRouter()


async def _named_day(day: str, app: App) -> date:
    day = clean_id(day)
    if day == "today":
        return app.daily.today()
    try:
        named = date.fromisoformat(day)
    except ValueError:
        raise Refusal(
            "bad_request", 'A day is "today" or looks like 2026-12-31.', case="day"
        ) from None
    if named > app.daily.today():
        raise Refusal("no_such_day", "That day has not come yet.", case="future")
    return named


NamedDay = Annotated[date, Depends(_named_day)]


class Reminder(Model):
    at: str = Field("09:00", pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")
    """The time of day, such as 08:30."""
    zone: TimeZone | None = None
    """The time zone of `at`. The default is the daily's own."""
    subject: Subject = "the daily deal"
    """What follows the site's name in the event's title."""


@router.get("/daily")
async def get_today(viewer: Visitor, app: App) -> Today:
    """Describe today's daily, with the caller's attempt, result and streak."""
    return await app.daily.status(viewer)


@router.post("/daily/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_daily(request: Request, player: Caller, app: App) -> RoomCodes:
    """Give the caller's room for today's daily, the same each time. Its `start` deals the cards."""
    return await app.daily.attempt(player, partial(quotas.create_room, request, app))


@router.get(
    "/daily/reminder.ics",
    response_class=Response,
    responses={200: {"content": {CalendarFile.media_type: {}}}},
)
async def get_reminder(
    wanted: Annotated[Reminder, Query()], request: Request, app: App
) -> Response:
    """Download a calendar event that repeats every day, at the same local time all year."""
    zone, now = wanted.zone or app.daily.timezone, app.db.clock.now()
    hour, minute = map(int, wanted.at.split(":"))
    link = f"{app.origin(request)}/daily"
    title = f"{app.settings.site_name}: {wanted.subject}"
    event = CalendarEvent(
        uid=str(uuid5(NAMESPACE_URL, link)),
        # Nothing is stored, so the minute is what makes a later download replace an earlier one.
        sequence=now // 60_000,
        title=title,
        url=link,
        start=datetime.combine(datetime.fromtimestamp(now // 1000, zone), time(hour, minute)),
        zone=zone,
        length=timedelta(seconds=limits.DAILY_TIME_LIMIT_S),
        repeats="daily",
    )
    return CalendarFile(title, event, "canfield-daily.ics", now)


@router.get("/daily/{day}")
async def get_day(day: NamedDay, viewer: Visitor, app: App) -> Day:
    """Describe one day's daily, with its seed once that is open. `day` is a date or `today`."""
    for found in await app.daily.days([day], viewer):
        return found
    raise NoSuchDay


@router.get("/daily/{day}/calendar")
async def get_calendar(day: NamedDay, viewer: Visitor, app: App) -> Calendar:
    """Describe each daily in the month of `day`."""
    return Calendar(days=await app.daily.days(month_of(day), viewer))


@pages.page("/daily")
@pages.page("/daily/{day}")
@access.open_to_strangers
async def daily_page(request: Request) -> Response:
    return page(
        request, Heading("The Canfield daily", "One deal a day, one attempt, one leaderboard.")
    )
