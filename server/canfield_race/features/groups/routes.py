"""Routes for a group: its page, its members, its room and its game night."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from itertools import compress
from typing import Annotated
from zoneinfo import ZoneInfo

from async_lru import alru_cache
from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field, NaiveDatetime

from canfield_race.api import access, quotas
from canfield_race.api.calendars import CalendarEvent, CalendarFile, Subject
from canfield_race.api.identity import Caller
from canfield_race.api.pages import Heading, PageRouter, page_once_known, plain_page
from canfield_race.api.services import App
from canfield_race.features.deals.service import phase_of
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.door import service as door
from canfield_race.features.groups import room as group_room
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import NIGHT_LENGTH, Group, Night
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.notifications import service as notifications
from canfield_race.features.seasons import service as seasons
from canfield_race.live.rooms import Rooms
from canfield_race.live.store import CodeStore, LogStore
from canfield_race.room.room import Room
from canfield_race.settings import TimeZone
from canfield_race.storage import Database, Unavailable, random_id
from canfield_race.wire import groups as wire
from canfield_race.wire.fields import Model
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.text import inline

router = APIRouter()
pages = PageRouter()


@router.post("/groups", dependencies=[Depends(quotas.small_item)])
async def create_group(body: wire.NewGroup, player: Caller, app: App) -> wire.Group:
    """Make a group with its own daily leaderboards. The caller is its owner."""
    return await _page(app, await groups.create(app.db, player.id, body.name), player.id)


@router.get("/groups")
async def list_own_groups(player: Caller, app: App) -> wire.GroupList:
    """List the groups that the caller is in."""
    return wire.GroupList(groups=tuple(map(groups.summary, await groups.all_of(app.db, player.id))))


@router.get("/groups/{group_id}")
async def get_group(group_id: str, player: Caller, app: App) -> wire.Group:
    """Give one of the caller's groups, with its members and its invitation."""
    return await _page(app, await groups.of_member(app.db, group_id, player.id), player.id)


@router.patch("/groups/{group_id}")
async def set_group_options(
    group_id: str, body: wire.GroupOptions, player: Caller, app: App
) -> wire.Group:
    """As the owner, say whether guests in the group's room are offered membership."""
    change = partial(replace, guests_may_join=body.guests_may_join)
    return await _changed_page(app, group_id, player.id, change)


@router.post("/groups/{group_id}/invitation")
async def replace_invitation(group_id: str, player: Caller, app: App) -> wire.Group:
    """As the owner, replace the group's invitation. The old one stops working."""
    return await _page(app, await groups.new_invitation(app.db, group_id, player.id), player.id)


@router.post("/groups/{group_id}/owner")
async def hand_group_over(
    group_id: str, body: wire.NewOwner, player: Caller, app: App
) -> wire.Group:
    """As the owner, make another member the owner. The caller stays a member."""
    group = await groups.hand_over(app.db, group_id, player.id, body.player)
    return await _page(app, group, player.id)


@router.delete("/groups/{group_id}/members/{player_id}", status_code=204)
async def remove_member(group_id: str, player_id: str, player: Caller, app: App) -> None:
    """Leave a group or, as its owner, remove another member."""
    await groups.remove(app.db, group_id, player.id, player_id)
    await _tell_room(app, group_id)


@router.get("/invitations/{invitation}")
@access.open_to_strangers
async def get_invitation(invitation: str, app: App) -> wire.GroupSummary:
    """Give the name and size of the group that an invitation leads to."""
    return groups.summary(await groups.invited_to(app.db, invitation))


@router.post("/invitations/{invitation}")
async def accept_invitation(invitation: str, player: Caller, app: App) -> wire.Group:
    """Join the group that an invitation leads to."""
    group = await groups.admit(app.db, player.id, await groups.invited_to(app.db, invitation))
    await _tell_room(app, group.id)
    return await _page(app, group, player.id)


@router.post("/groups/{group_id}/room")
async def enter_group_room(group_id: str, request: Request, player: Caller, app: App) -> RoomCodes:
    """Give a member the group's room. It is made if there is none, or the last has expired."""

    async def create_room(room: Room) -> RoomCodes:
        await quotas.new_room(request, app)
        return await quotas.create_room(request, app, room)

    ratings = partial(seasons.ratings, app.db)
    codes = await group_room.enter(app.db, app.rooms, group_id, player, ratings, create_room)
    # This counts as a visit, so the room can't expire before the member connects.
    await CodeStore(app.db).renew(codes.code, codes.watch_code)
    return codes


@router.get("/rooms/{code}/group")
async def get_group_of_room(
    code: str, request: Request, player: Caller, app: App
) -> wire.RoomGroup:
    """Tell someone with a seat whose room this is, and whether they may join that group."""
    async with quotas.guessed_room(code, player, request, app) as replica:
        room = await replica.current()
    return group_room.offer(await group_room.group_of(app.db, room, player.id), player.id)


@router.post("/rooms/{code}/group")
async def join_group_of_room(
    code: str, request: Request, player: Caller, app: App
) -> wire.RoomGroup:
    """As a guest with a seat in a group's room, join the group, if its owner allows that."""
    async with quotas.guessed_room(code, player, request, app) as replica:
        room = await replica.current()
    group = await group_room.join_as_guest(app.db, room, player.id)
    await _tell_room(app, group.id)
    return group_room.offer(group, player.id)


class NewNight(Model):
    local_start: Annotated[NaiveDatetime, Field(ge=datetime(2000, 1, 1), lt=datetime(3000, 1, 1))]
    """The date and time on the clocks of `time_zone`, such as 2027-03-04T19:30."""
    time_zone: TimeZone
    weekly: bool = False


@router.post("/groups/{group_id}/night")
async def set_game_night(group_id: str, body: NewNight, player: Caller, app: App) -> wire.Group:
    """As the owner, set the group's next game night, once or weekly. It replaces any other."""
    first, now = body.local_start.replace(second=0, microsecond=0), app.db.clock.now()
    night = Night(first, body.time_zone.key, body.weekly)
    group = await groups.change_as_owner(
        app.db, group_id, player.id, lambda old: old.with_night(night, now, random_id())
    )
    await notifications.plan_night(app.db, group)
    return await _page(app, group, player.id)


@router.delete("/groups/{group_id}/night")
async def cancel_game_night(group_id: str, player: Caller, app: App) -> wire.Group:
    """As the owner, cancel the group's game night."""
    now = app.db.clock.now()
    return await _changed_page(app, group_id, player.id, lambda old: old.without_night(now))


@router.post("/groups/{group_id}/calendar")
async def replace_calendar(group_id: str, player: Caller, app: App) -> wire.Group:
    """As the owner, replace every member's address for the calendar. The old ones stop working."""
    return await _changed_page(app, group_id, player.id, partial(replace, calendar=random_id()))


@router.get("/calendars/{calendar}.ics", **CalendarFile.documented())
@access.open_to_strangers
async def get_group_calendar(
    calendar: str, request: Request, app: App, subject: Subject = "game night"
) -> CalendarFile:
    """Give a group's game night to a calendar program. It holds no code and no invitation."""
    group, event = await groups.with_calendar(app.db, calendar), None
    if night := group.night:
        event = CalendarEvent(
            uid=f"game-night-{group.id}",
            sequence=night.sequence,
            title=f"{group.name}: {subject}",
            url=f"{app.origin(request)}/groups/{group.id}",
            start=night.first,
            zone=ZoneInfo(night.time_zone),
            length=NIGHT_LENGTH,
            repeats="weekly" if night.weekly else None,
            cancelled=night.cancelled,
        )
    return CalendarFile(group.name, event, "game-night.ics", app.db.clock.now())


@pages.page("/groups")
@pages.page("/groups/{group_id}")
@access.open_to_strangers
async def groups_page(request: Request) -> Response:
    return plain_page(request)


@pages.page("/join/{invitation}")
@access.open_to_strangers
async def group_invitation_page(invitation: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        group = await groups.invited_to(app.db, invitation)
        return Heading(
            f"Join {inline(group.name)} on {inline(app.settings.site_name)}",
            "Races and a daily deal, among friends.",
        )

    return await page_once_known(request, heading())


async def _tell_room(app: App, group_id: str) -> None:
    """Tell the group's room at once. If that fails, the job that the change has queued does it."""
    with suppress(Unavailable):
        await group_room.update(app.db, app.rooms, group_id, partial(seasons.ratings, app.db))


async def _changed_page(
    app: App, group_id: str, owner: str, change: Callable[[Group], Group]
) -> wire.Group:
    return await _page(app, await groups.change_as_owner(app.db, group_id, owner, change), owner)


async def _page(app: App, group: Group, viewer: str) -> wire.Group:
    today = app.daily.today()
    entrants = await app.boards.entrants(Span.day(today), group.members)
    unfinished = [member for member in group.members if not entrants[member].record]
    watch_codes = {} if viewer in unfinished else await _watch_codes(app, today, unfinished)
    now, calendar = app.db.clock.now(), group.calendar_of(viewer)
    return wire.Group(
        **dict(groups.summary(group)),
        owner=group.owner,
        invitation=f"{group.id}-{group.invitation}",
        invitation_ended=app.settings.private
        and not await door.still_admits(app.db, group.invited_by, group.generation),
        members=tuple(
            wire.Member(
                player=member,
                name=entrant.person.name,
                emoji=entrant.person.emoji,
                watch_code=watch_codes.get(member),
            )
            for member, entrant in entrants.items()
        ),
        guests_may_join=group.guests_may_join,
        room=await group_room.who_is_in(app.db, app.rooms, group.room) if group.room else None,
        night=group.night.shown(now) if group.night else None,
        calendar=calendar and f"/api/calendars/{calendar}.ics",
        now=now,
    )


async def _watch_codes(app: App, day: date, members: list[str]) -> dict[str, str]:
    """A member has a room as soon as they open the daily, but may not have started it."""
    found = await AttemptStore(app.db).rooms(str(day), members)
    rooms = {member: codes for member, codes in zip(members, found, strict=True) if codes}

    async def is_racing(codes: RoomCodes) -> bool:
        # A run that was under way still is, until it has a result. Any other room may have started
        # since it was looked at, so it is looked at again if its log has grown.
        if await _was_racing(app.db, app.rooms, codes, None):
            return True
        length = await LogStore(app.db).length(codes.code)
        return await _was_racing(app.db, app.rooms, codes, length)

    racing = await asyncio.gather(*map(is_racing, rooms.values()))
    return {member: rooms[member].watch_code for member in compress(rooms, racing)}


@alru_cache(maxsize=4096, ttl=10)
async def _was_racing(db: Database, rooms: Rooms, codes: RoomCodes, _length: int | None) -> bool:
    """Every member's page polls, so they share one look at a room for each length of its log."""
    return await phase_of(db, rooms, codes) == "racing"
