"""Private groups: friends with leaderboards of their own."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from hmac import compare_digest

from canfield_race.features.duties import GroupChanged
from canfield_race.features.groups.store import Group, GroupStore
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.store import BoardStore
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.room.room import Room
from canfield_race.storage.database import Database
from canfield_race.storage.ids import random_id
from canfield_race.wire import clubs as wire
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.text import clean_id


class NotAMember(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_group", "You are not in such a group.", case="not_member")


async def create(db: Database, player_id: str, name: str) -> Group:
    group = Group(random_id(), name, "", (player_id,), created_at=db.clock.now())
    group = _with_new_invitation(group, await db.address.generation())
    await _enlist(db, player_id, group.id)
    await GroupStore(db).create(group)
    return group


async def invited_to(db: Database, invitation: str) -> Group:
    group_id, _, secret = clean_id(invitation).partition("-")
    group = await GroupStore(db).get(group_id)
    if group is None or not compare_digest(group.invitation.encode(), secret.encode()):
        raise Refusal(
            "no_such_group", "This invitation is wrong, or no longer works.", case="invitation"
        )
    return group


async def join(db: Database, player_id: str, invitation: str) -> Group:
    return await admit(db, player_id, await invited_to(db, invitation))


async def admit(db: Database, player_id: str, group: Group) -> Group:
    def with_player(group: Group) -> Group:
        if player_id in group.members:
            return group
        if player_id in group.removed:
            raise Refusal("removed", "The owner removed you from this group.", case="group")
        if len(group.members) >= limits.GROUP_MEMBERS:
            raise Refusal(
                "group_full",
                f"A group has at most {limits.GROUP_MEMBERS} members.",
                limit=limits.GROUP_MEMBERS,
            )
        return replace(group, members=(*group.members, player_id))

    with_player(group)  # This refuses before anything is written.
    await _enlist(db, player_id, group.id)
    await GroupStore(db).change(group.id, with_player)
    await BoardStore(db).changes.announce(group.id, public=False)
    return await of_member(db, group.id, player_id)


async def remove(db: Database, group_id: str, by: str, player_id: str) -> None:
    """Members may remove themselves, and the owner anyone."""

    def without(group: Group) -> Group:
        if by != player_id:
            check_owner(group, by)
        _check_in(group, player_id)
        barred = () if by == player_id else (player_id,)
        return replace(_without(group, player_id), removed=group.removed + barred)

    await of_member(db, group_id, by)
    await GroupStore(db).change(group_id, without)
    group = await GroupStore(db).get(group_id)
    # While the group still names them, it stays on their list for their deletion to find.
    if not (group and player_id in (group.invited_by, *group.removed)):
        await GroupStore(db).unlist_for(player_id, group_id)
    await BoardStore(db).changes.announce(group_id, public=False)


async def hand_over(db: Database, group_id: str, by: str, player_id: str) -> Group:
    can_own = await players.in_good_standing(db, player_id)

    def handed_over(group: Group) -> Group:
        _check_in(group, player_id)
        if not can_own:
            raise Refusal("cannot_own", "They are banned, so they can't be the owner.")
        return replace(group, passed_to=player_id)

    return await change_as_owner(db, group_id, by, handed_over)


async def pass_on(db: Database, group: Group) -> Group:
    """If its owner is banned or gone, give the group for good to its oldest member who is not."""
    for heir in (group.owner, *group.members):
        if await players.in_good_standing(db, heir):
            break
    else:
        return group
    if heir == group.owner:
        return group

    def inherited(now: Group) -> Group:
        unchanged = now.owner == group.owner and heir in now.members
        return replace(now, passed_to=heir) if unchanged else now

    await GroupStore(db).change(group.id, inherited)
    return await GroupStore(db).get(group.id) or group


async def depart(db: Database, player_id: str, alias: str) -> None:
    """Take a deleted player out of their groups. Their rows stay on the boards under the alias."""
    joined = await all_of(db, player_id)
    has_rows = bool(joined) and await leaderboards.copy_for_groups(db, player_id, alias)

    def without(group: Group) -> Group:
        if has_rows and player_id in group.members:
            group = replace(group, departed=(*group.departed, alias))
        group = _without(group, player_id)
        return replace(
            group,
            removed=tuple(each for each in group.removed if each != player_id),
            inviter=alias if group.inviter == player_id else group.inviter,
        )

    for group_id in await GroupStore(db).ids_of(player_id):
        await GroupStore(db).change(group_id, without)
        await db.jobs.add(GroupChanged(group_id))
        await GroupStore(db).unlist_for(player_id, group_id)


async def new_invitation(db: Database, group_id: str, by: str) -> Group:
    """The old link stops working, and whoever was removed may use the new one."""
    generation = await db.address.generation()
    return await change_as_owner(
        db, group_id, by, lambda old: _with_new_invitation(old, generation)
    )


def _with_new_invitation(group: Group, generation: int) -> Group:
    return replace(
        group, invitation=random_id(), inviter=group.owner, generation=generation, removed=()
    )


async def let_guests_join(db: Database, group_id: str, by: str, allowed: bool) -> Group:
    return await change_as_owner(
        db, group_id, by, lambda old: replace(old, guests_may_join=allowed)
    )


async def remember_settings(db: Database, room: Room) -> None:
    """A group outlasts its room, so it keeps the settings for the next."""
    group = await GroupStore(db).get(room.group) if room.group else None
    if group and group.room == room.code and group.settings != room.settings:
        await GroupStore(db).change(group.id, lambda old: replace(old, settings=room.settings))


async def change_as_owner(
    db: Database, group_id: str, by: str, change: Callable[[Group], Group]
) -> Group:
    def checked(group: Group) -> Group:
        check_owner(group, by)
        return change(group)

    await of_member(db, group_id, by)
    await GroupStore(db).change(group_id, checked)
    return await of_member(db, group_id, by)


async def of_member(db: Database, group_id: str, player_id: str | None) -> Group:
    """Whatever has become of its owner, a member always finds the group with somebody in charge."""
    group = await GroupStore(db).get(group_id)
    if group is None or player_id not in group.members:
        raise NotAMember
    return group if player_id == group.owner else await pass_on(db, group)


async def members(db: Database, group_id: str | None, viewer: str | None) -> tuple[str, ...] | None:
    """The ids on a group's boards, with the aliases of deleted members. None for no group."""
    if group_id is None:
        return None
    group = await of_member(db, group_id, viewer)
    return group.on_boards


async def all_of(db: Database, player_id: str) -> list[Group]:
    found = await asyncio.gather(*map(GroupStore(db).get, await GroupStore(db).ids_of(player_id)))
    joined = (group for group in found if group and player_id in group.members)
    return sorted(joined, key=lambda group: (group.name.casefold(), group.id))


async def is_insider(db: Database, viewer: str, player_id: str, day: date) -> bool:
    """Whether the viewer may see this player's cards while the day's deal is secret."""
    [finished] = await HistoryStore(db).dailies(viewer, [day])
    if finished is None:
        return False
    return viewer == player_id or any(player_id in g.members for g in await all_of(db, viewer))


def summary(group: Group) -> wire.GroupSummary:
    return wire.GroupSummary(id=group.id, name=group.name, size=len(group.members))


def _without(group: Group, player_id: str) -> Group:
    return replace(
        group,
        members=tuple(member for member in group.members if member != player_id),
        passed_to=None if group.passed_to == player_id else group.passed_to,
        inviter=group.invited_by,
    )


def _check_in(group: Group, player_id: str) -> None:
    if player_id not in group.members:
        raise Refusal("no_such_player", "They are not in this group.", case="not_member")


def check_owner(group: Group, player_id: str) -> None:
    if group.owner != player_id:
        raise Refusal("not_owner", "Only the group's owner can do that.")


async def _enlist(db: Database, player_id: str, group_id: str) -> None:
    if len({group.id for group in await all_of(db, player_id)} - {group_id}) >= limits.GROUPS:
        raise Refusal(
            "too_many_groups",
            f"A player is in at most {limits.GROUPS} groups.",
            limit=limits.GROUPS,
        )
    await PlayerStore(db).persist(player_id)
    await GroupStore(db).list_for(player_id, group_id)
