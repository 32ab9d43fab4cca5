"""Setting a group's game night, and each member's secret address for its calendar."""

import hmac
from dataclasses import replace

from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import LENGTH_MS, Night, moment_of
from canfield_race.features.groups.store import Group, GroupStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage.database import Database
from canfield_race.storage.ids import random_id
from canfield_race.wire import clubs as wire
from canfield_race.wire.errors import Refusal

FURTHEST_YEARS = 2

_FURTHEST_MS = FURTHEST_YEARS * 366 * 86_400_000


async def plan(db: Database, group_id: str, by: str, night: Night) -> Group:
    """A weekly night whose first date has passed starts from its next."""
    now = db.clock.now()

    def planned(group: Group) -> Group:
        start = night.upcoming(now)
        if start is None:
            raise Refusal("bad_request", "That date and time have passed.", case="night_passed")
        if moment_of(start) > now + _FURTHEST_MS:
            raise Refusal(
                "bad_request",
                f"A game night can be at most {FURTHEST_YEARS} years away.",
                case="night_too_far",
                years=FURTHEST_YEARS,
            )
        return _with_night(group, replace(night, first=start.replace(tzinfo=None)))

    return await groups.change_as_owner(db, group_id, by, planned)


async def cancel(db: Database, group_id: str, by: str) -> Group:
    """The calendar keeps its address, so its subscribers get the next night that is set.

    Only the next of a weekly night's dates is kept, since some calendars strike a cancelled event
    through, and would do so every week for good.
    """
    now = db.clock.now()

    def cancelled(group: Group) -> Group:
        if not (group.night and (start := group.night.upcoming(now))):
            return group
        night = Night(start.replace(tzinfo=None), group.night.time_zone, False, cancelled=True)
        return _with_night(group, night)

    return await groups.change_as_owner(db, group_id, by, cancelled)


def _with_night(group: Group, night: Night) -> Group:
    sequence = group.night.sequence + 1 if group.night else 0
    night = replace(night, sequence=sequence)
    return replace(group, night=night, calendar=group.calendar or random_id())


async def new_calendar(db: Database, group_id: str, by: str) -> Group:
    return await groups.change_as_owner(
        db, group_id, by, lambda old: replace(old, calendar=random_id())
    )


def calendar_of(group: Group, member: str) -> str | None:
    """Each member has an address of their own, so that it can end when they leave."""
    if group.calendar is None:
        return None
    secret = hmac.digest(group.calendar.encode(), member.encode(), "sha256")
    return f"{group.id}-{secret[:12].hex()}"


async def with_calendar(db: Database, calendar: str) -> Group:
    """The group, if this is the address of one of its members who is not banned."""
    given = calendar.strip().lower()
    if group := await GroupStore(db).get(given.partition("-")[0]):
        for member in group.members:
            own = calendar_of(group, member)
            if own and hmac.compare_digest(own.encode(), given.encode()):
                account = await PlayerStore(db).get(member)
                if account and not account.banned:
                    return group
    raise Refusal("no_such_calendar", "This calendar's address is wrong, or was replaced.")


def shown(night: Night | None, now: int) -> wire.GameNight | None:
    if not (night and (start := night.upcoming(now))):
        return None
    return wire.GameNight(
        starts_at=moment_of(start),
        ends_at=moment_of(start) + LENGTH_MS,
        local_start=start.replace(tzinfo=None),
        time_zone=night.time_zone,
        weekly=night.weekly,
    )
