"""Setting a group's game night, and the secret address of its calendar."""

from dataclasses import replace
from hmac import compare_digest

from canfield_race.community import groups
from canfield_race.race.nights import LENGTH_MS, Night, moment_of
from canfield_race.store.codes import random_id
from canfield_race.store.groups import Group
from canfield_race.store.store import Store
from canfield_race.wire import clubs as wire
from canfield_race.wire.errors import Refusal

FURTHEST_YEARS = 2
_FURTHEST_MS = FURTHEST_YEARS * 366 * 86_400_000


async def plan(store: Store, group_id: str, by: str, night: Night) -> Group:
    """A weekly night whose first date has passed starts from its next."""
    now = store.clock.now()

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
        first = replace(night, first=start.replace(tzinfo=None))
        return replace(group, night=first, calendar=group.calendar or random_id())

    return await groups.change_as_owner(store, group_id, by, planned)


async def cancel(store: Store, group_id: str, by: str) -> Group:
    """The calendar keeps its address, so its subscribers get the next night that is set."""
    return await groups.change_as_owner(store, group_id, by, lambda old: replace(old, night=None))


async def new_calendar(store: Store, group_id: str, by: str) -> Group:
    return await groups.change_as_owner(
        store, group_id, by, lambda old: replace(old, calendar=random_id())
    )


async def with_calendar(store: Store, calendar: str) -> Group:
    group_id, _, secret = calendar.strip().lower().partition("-")
    group = await store.groups.get(group_id)
    if not (group and group.calendar and compare_digest(group.calendar.encode(), secret.encode())):
        raise Refusal("no_such_calendar", "This calendar's address is wrong, or was replaced.")
    return group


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
