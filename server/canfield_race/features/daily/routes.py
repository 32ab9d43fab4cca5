"""Routes for the daily deal and its leaderboards."""

from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated, Literal
from uuid import NAMESPACE_URL, uuid5

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from canfield_race.api import access, quotas
from canfield_race.api.calendars import CalendarFile, Event, Subject
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.pages import Heading, PageRouter, page
from canfield_race.api.paging import Limit, Offset
from canfield_race.api.services import App
from canfield_race.features.daily.rules import month_of
from canfield_race.features.daily.service import NoSuchDay
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.leaderboards import boards, group_dailies
from canfield_race.features.profiles.rules import week_of
from canfield_race.settings import TimeZone
from canfield_race.wire import limits
from canfield_race.wire.daily import (
    Calendar,
    Day,
    Leaderboard,
    NewReaction,
    PacerList,
    PlaceList,
    Today,
    WeeklyWinners,
)
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Model
from canfield_race.wire.http import RoomCodes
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


async def _own_group(group_id: str, player: Caller, app: App) -> Group:
    return await groups.of_member(app.db, group_id, player.id)


OwnGroup = Annotated[Group, Depends(_own_group)]


class Page(Model):
    offset: Offset = 0
    limit: Limit = boards.PAGE


class BoardPage(Page):
    span: Literal["day", "week", "month", "all"] = "day"
    group: str | None = None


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
    zone, now = wanted.zone or app.settings.daily_timezone, app.db.clock.now()
    hour, minute = map(int, wanted.at.split(":"))
    link = f"{app.origin(request)}/daily"
    title = f"{app.settings.site_name}: {wanted.subject}"
    event = Event(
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
    return Calendar(days=await app.daily.month(day, viewer))


@router.get("/daily/{day}/leaderboard")
async def get_leaderboard(
    day: NamedDay, page: Annotated[BoardPage, Query()], viewer: Visitor, app: App
) -> Leaderboard:
    """Give one page of the leaderboard of a day or its week, for everyone or for one group.

    A group also has boards for the day's `month`, and for `all` the days up to it.
    """
    viewer_id = viewer.id if viewer else None
    members = await groups.members(app.db, page.group, viewer_id)
    match page.span:
        case "day":
            days: tuple[date, ...] = (day,)
        case "week":
            days = tuple(week_of(day))
        case _ if members is None:
            raise Refusal(
                "bad_request", "Only a group has boards for a month and all time.", case="span"
            )
        case "month":
            days = month_of(day)
        case "all":
            days = await app.daily.all_days(day)
    query = boards.Query(days, members, page.offset, page.limit, page.group)
    return await app.boards.read(query, viewer_id)


@router.get("/daily/{day}/pacers")
async def get_pacers(player: Caller, day: NamedDay, app: App) -> PacerList:
    """Give the counts on the clock of the caller's groups' finished members, or else a bot's."""
    return PacerList(pacers=tuple(await app.pacers.beside(player.id, day)))


@router.get("/daily/{day}/places")
async def get_places(player: Caller, day: NamedDay, app: App) -> PlaceList:
    """Give the caller's place that day in each of their groups, and who has not played."""
    return PlaceList(places=tuple(await group_dailies.places(app.db, app.boards, day, player.id)))


@router.post("/groups/{group_id}/daily/{day}/reactions", status_code=204)
async def react(
    group: OwnGroup, day: NamedDay, body: NewReaction, request: Request, player: Caller, app: App
) -> None:
    """React to another member's result, in place of any earlier reaction. Null takes it back."""
    await quotas.new_reaction(request, player, app)
    await group_dailies.react(app.db, app.boards, group, day, player.id, body)


@router.get("/groups/{group_id}/winners")
async def get_weekly_winners(
    group: OwnGroup, page: Annotated[Page, Query()], app: App
) -> WeeklyWinners:
    """Give one page of the winners of the group's finished weeks, newest first."""
    days = await app.daily.finished_weeks(group.created_at)
    return await group_dailies.weekly_winners(app.boards, group, days, page.offset, page.limit)


@pages.page("/daily")
@pages.page("/daily/{day}")
@access.open_to_strangers
async def daily_page(request: Request) -> Response:
    return page(
        request, Heading("The Canfield daily", "One deal a day, one attempt, one leaderboard.")
    )
