"""Who is in a group, who owns it, and what its owner may change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date
from hmac import compare_digest

from canfield_race.features.daily.store import BoardChanges
from canfield_race.features.duties import GroupChanged
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import Database, in_batches, random_id
from canfield_race.storage.keyspace import BATCH
from canfield_race.wire import groups as wire
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.text import clean_id


class NotAMember(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_group", "You are not in such a group.", case="not_member")


async def of_member(db: Database, group_id: str, player_id: str | None) -> Group:
    """Whatever has become of its owner, a member always finds the group with somebody in charge."""
    group = await GroupStore(db).get(group_id)
    if group is None or player_id not in group.members:
        raise NotAMember
    return group if player_id == group.owner else await pass_on(db, group)


async def all_of(db: Database, player_id: str) -> list[Group]:
    found = await asyncio.gather(*map(GroupStore(db).get, await GroupStore(db).ids_of(player_id)))
    joined = (group for group in found if group and player_id in group.members)
    return sorted(joined, key=_order)


async def summaries_of(
    db: Database, player_ids: Sequence[str]
) -> dict[str, list[wire.GroupSummary]]:
    """Each player's groups, in the order of ``all_of``. A group that they share is read once."""
    store, joined = GroupStore(db), {player: list[wire.GroupSummary]() for player in player_ids}
    ids = set[str]().union(*await in_batches(store.ids_of, player_ids, BATCH))
    for group in sorted(filter(None, await in_batches(store.get, list(ids), BATCH)), key=_order):
        shown = summary(group)
        for member in joined.keys() & group.members:
            joined[member].append(shown)
    return joined


def _order(group: Group) -> tuple[str, str]:
    return group.name.casefold(), group.id


async def members(db: Database, group_id: str | None, viewer: str | None) -> tuple[str, ...] | None:
    """The ids on a group's boards, with the aliases of deleted members. None for no group."""
    return None if group_id is None else (await of_member(db, group_id, viewer)).on_boards


async def invited_to(db: Database, invitation: str) -> Group:
    group_id, _, secret = clean_id(invitation).partition("-")
    group = await GroupStore(db).get(group_id)
    if group is None or not compare_digest(group.invitation.encode(), secret.encode()):
        raise Refusal(
            "no_such_group", "This invitation is wrong, or no longer works.", case="invitation"
        )
    return group


async def with_calendar(db: Database, calendar: str) -> Group:
    """The group, if this is the calendar's address for one of its members who is not banned."""
    given = calendar.strip().lower()
    if group := await GroupStore(db).get(given.partition("-")[0]):
        for member in (*group.members, *await MergeStore(db).former_ids(*group.members)):
            own = group.calendar_of(member)
            is_theirs = own and compare_digest(own.encode(), given.encode())
            if is_theirs and (await PlayerStore(db).person(member)).active:
                return group
    raise Refusal("no_such_calendar", "This calendar's address is wrong, or was replaced.")


async def is_insider(db: Database, viewer: str, player_id: str, day: date) -> bool:
    """Whether the viewer may see this player's cards while the day's deal is secret."""
    [finished] = await HistoryStore(db).dailies(viewer, [day])
    if finished is None:
        return False
    return viewer == player_id or any(player_id in g.members for g in await all_of(db, viewer))


def summary(group: Group) -> wire.GroupSummary:
    return wire.GroupSummary(id=group.id, name=group.name, size=len(group.members))


async def create(db: Database, player_id: str, name: str) -> Group:
    group = Group(random_id(), name, "", (player_id,), created_at=db.clock.now())
    group = group.with_invitation(random_id(), await db.address.generation())
    async with _joining(db, player_id, group.id):
        await GroupStore(db).create(group)
    return group


async def admit(db: Database, player_id: str, group: Group) -> Group:
    group.with_member(player_id)  # This refuses before anything is written.
    async with _joining(db, player_id, group.id):
        await change_members(db, group.id, lambda old: old.with_member(player_id))
    return await of_member(db, group.id, player_id)


@asynccontextmanager
async def _joining(db: Database, player_id: str, group_id: str) -> AsyncIterator[None]:
    """Hold one of the player's places while they join a group, or refuse if none is free.

    Joins under way are read before those that are done, so each earlier one is counted.
    """
    async with GroupStore(db).joining(player_id, group_id) as joining:
        joined = {group.id for group in await all_of(db, player_id)}
        if group_id not in joined and len(joining | joined) > limits.GROUPS:
            raise Refusal(
                "too_many_groups",
                f"A player is in at most {limits.GROUPS} groups.",
                limit=limits.GROUPS,
            )
        await GroupStore(db).list_for(player_id, group_id)
        await PlayerStore(db).update_expiry(player_id)
        yield


async def remove(db: Database, group_id: str, by: str, player_id: str) -> None:
    """Members may remove themselves, and the owner anyone."""

    def without(group: Group) -> Group:
        if by != player_id:
            group.check_owner(by)
        group.check_member(player_id)
        barred = () if by == player_id else (player_id,)
        return replace(group.without(player_id), removed=group.removed + barred)

    await of_member(db, group_id, by)
    group = await change_members(db, group_id, without)
    # While the group still names them, it stays on their list for their deletion to find.
    if not (group and player_id in (group.invited_by, *group.removed)):
        await GroupStore(db).unlist_for(player_id, group_id)


async def change_members(
    db: Database, group_id: str, change: Callable[[Group], Group]
) -> Group | None:
    """Make the change, and have the group's boards, tally and room follow it."""
    before = await GroupStore(db).get(group_id)
    job = GroupChanged(group_id, before.room if before else None)
    await db.jobs.add(job)  # No crash may end the group and lose the way to its room.
    group = await GroupStore(db).change(group_id, change)
    await db.jobs.add(job)
    await BoardChanges(db).announce(group_id, public=False)
    return group


async def change_as_owner(
    db: Database, group_id: str, by: str, change: Callable[[Group], Group]
) -> Group:
    def checked(group: Group) -> Group:
        group.check_owner(by)
        return change(group)

    await of_member(db, group_id, by)
    await GroupStore(db).change(group_id, checked)
    return await of_member(db, group_id, by)


async def new_invitation(db: Database, group_id: str, by: str) -> Group:
    generation = await db.address.generation()
    return await change_as_owner(
        db, group_id, by, lambda old: old.with_invitation(random_id(), generation)
    )


async def hand_over(db: Database, group_id: str, by: str, player_id: str) -> Group:
    heir = await PlayerStore(db).person(player_id)

    def handed_over(group: Group) -> Group:
        group.check_member(player_id)
        if not heir.active:
            raise Refusal("cannot_own", "They are banned, so they can't be the owner.")
        return replace(group, passed_to=player_id)

    return await change_as_owner(db, group_id, by, handed_over)


async def pass_on(db: Database, group: Group) -> Group:
    """If its owner is banned or gone, give the group for good to its oldest member who is not."""
    if (await PlayerStore(db).person(group.owner)).active:
        return group
    people = await PlayerStore(db).look_up(group.members)
    heir = next((member for member in group.members if people[member].active), None)

    def inherited(now: Group) -> Group:
        unchanged = now.owner == group.owner and heir in now.members
        return replace(now, passed_to=heir) if unchanged else now

    return await GroupStore(db).change(group.id, inherited) or group
