"""Routes for a group's room, its game night and its seasons."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Request
from pydantic import Field, NaiveDatetime

from canfield_race.api import door, quotas
from canfield_race.api.calendars import CalendarFile, Event, Subject
from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.api.spreadsheet import Column, CsvFile, Table, Workbook, player_columns, yes
from canfield_race.features.groups import nights
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import LENGTH, Night
from canfield_race.features.groups.store import Group as StoredGroup
from canfield_race.live.store import CodeStore
from canfield_race.room.room import Room
from canfield_race.settings import TimeZone
from canfield_race.wire.clubs import ClosingSeason, Group, RoomGroup, Season
from canfield_race.wire.fields import Model
from canfield_race.wire.http import RoomCodes

router = APIRouter()


class NewNight(Model):
    local_start: Annotated[NaiveDatetime, Field(ge=datetime(2000, 1, 1), lt=datetime(3000, 1, 1))]
    """The date and time on the clocks of `time_zone`, such as 2027-03-04T19:30."""
    time_zone: TimeZone
    weekly: bool = False


@router.post("/groups/{group_id}/room")
async def enter_group_room(group_id: str, request: Request, player: Caller, app: App) -> RoomCodes:
    """Give a member the group's room. It is made if there is none, or the last has expired."""

    async def create_room(room: Room) -> RoomCodes:
        await quotas.new_room(request, app)
        return await quotas.create_room(request, app, room)

    codes = await app.group_rooms.enter(group_id, player, create_room)
    # This counts as a visit, so the room can't expire before the member connects.
    await CodeStore(app.db).renew(codes.code, codes.watch_code)
    return codes


@router.get("/rooms/{code}/group")
async def get_group_of_room(code: str, request: Request, player: Caller, app: App) -> RoomGroup:
    """Tell someone with a seat whose room this is, and whether they may join that group."""
    async with quotas.guessed_room(code, player, request, app) as replica:
        room = await replica.current()
    return await app.group_rooms.about(room, player.id)


@router.post("/rooms/{code}/group")
async def join_group_of_room(code: str, request: Request, player: Caller, app: App) -> RoomGroup:
    """As a guest with a seat in a group's room, join the group, if its owner allows that."""
    async with quotas.guessed_room(code, player, request, app) as replica:
        room = await replica.current()
    return await app.group_rooms.join(room, player.id)


@router.post("/groups/{group_id}/night")
async def set_game_night(group_id: str, body: NewNight, player: Caller, app: App) -> Group:
    """As the owner, set the group's next game night, once or weekly. It replaces any other."""
    night = Night(
        body.local_start.replace(second=0, microsecond=0), body.time_zone.key, body.weekly
    )
    group = await nights.plan(app.db, group_id, player.id, night)
    return await app.group_pages.show(group, player.id)


@router.delete("/groups/{group_id}/night")
async def cancel_game_night(group_id: str, player: Caller, app: App) -> Group:
    """As the owner, cancel the group's game night."""
    group = await nights.cancel(app.db, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.post("/groups/{group_id}/calendar")
async def replace_calendar(group_id: str, player: Caller, app: App) -> Group:
    """As the owner, replace every member's address for the calendar. The old ones stop working."""
    group = await nights.new_calendar(app.db, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.get("/calendars/{calendar}.ics", **CalendarFile.documented())
@door.open_to_strangers
async def get_group_calendar(
    calendar: str, request: Request, app: App, subject: Subject = "game night"
) -> CalendarFile:
    """Give a group's game night to a calendar program. It holds no code and no invitation."""
    group = await nights.with_calendar(app.db, calendar)
    page = f"{app.origin(request)}/groups/{group.id}"
    event = _event(group, group.night, page, subject) if group.night else None
    return CalendarFile(group.name, event, "game-night.ics", app.db.clock.now())


@router.get("/groups/{group_id}/season.xlsx", **Workbook.documented())
async def get_season_workbook(
    group_id: str, player: Caller, app: App, number: int | None = None
) -> Workbook:
    """Give a season's table as a workbook, with a row for each member who has played."""
    return await Workbook.of(_table(group_id, await get_season(group_id, player, app, number)))


@router.get("/groups/{group_id}/season.csv", **CsvFile.documented())
async def get_season_spreadsheet(
    group_id: str, player: Caller, app: App, number: int | None = None
) -> CsvFile:
    """Give a season's table as CSV, with a row for each member who has played."""
    return CsvFile(_table(group_id, await get_season(group_id, player, app, number)))


@router.get("/groups/{group_id}/season")
async def get_season(group_id: str, player: Caller, app: App, number: int | None = None) -> Season:
    """Give the open season, or the one with this `number`, with the ratings and the honours."""
    return await app.seasons.show(await groups.of_member(app.db, group_id, player.id), number)


@router.post("/groups/{group_id}/season/close")
async def close_season(group_id: str, body: ClosingSeason, player: Caller, app: App) -> Season:
    """As the owner, close the open season and begin the next. This gives the closed one."""
    group = await groups.of_member(app.db, group_id, player.id)
    await app.seasons.close(group, player.id, body.number)
    return await app.seasons.show(group, body.number)


def _event(group: StoredGroup, night: Night, page: str, subject: str) -> Event:
    return Event(
        uid=f"game-night-{group.id}",
        sequence=night.sequence,
        title=f"{group.name}: {subject}",
        url=page,
        start=night.first,
        zone=ZoneInfo(night.time_zone),
        length=LENGTH,
        repeats="weekly" if night.weekly else None,
        cancelled=night.cancelled,
    )


def _table(group_id: str, season: Season) -> Table:
    rows, champions = season.table, season.leaders if season.closed_at else ()
    ratings = {each.player: each.rating for each in season.ratings}
    columns = (
        *player_columns(rows),
        Column("Rounds won", [row.wins for row in rows]),
        Column("Matches", [row.matches for row in rows]),
        Column("Matches won", [row.titles for row in rows]),
        Column("Champion", [yes(row.player in champions) for row in rows]),
        Column("Rating today", [ratings.get(row.player) for row in rows]),
        Column("Program", [yes(row.program) for row in rows], rare=True),
        Column("Player id", [row.player for row in rows]),
    )
    return Table(f"canfield-season-{season.number}-{group_id[:4]}", columns)
