"""Keeping groups in step with their members, and with what their rooms play."""

from contextlib import suppress
from dataclasses import replace

from canfield_race.features.duties import ClosedRound, Cutoff, Exporter, Sections, nothing
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import Database, Unavailable
from canfield_race.wire.groups import OwnPace


async def round_closed(db: Database, closed: ClosedRound) -> None:
    """A group outlasts its room, so it keeps the settings and the paces for the next."""
    room, at = closed.room, closed.record.closed_at
    if closed.new and room.group:
        with suppress(Unavailable):
            await GroupStore(db).change(
                room.group,
                lambda old: old.after_round(room, at) if old.room == room.code else old,
            )


async def export(db: Database, exporter: Exporter) -> Sections:
    joined = await groups.all_of(db, exporter.player.id)
    paces = [
        OwnPace(group=group.id, ms_a_move=pace.ms_a_move, at=pace.at)
        for group in joined
        if (pace := group.paces.get(exporter.player.id))
    ]
    return {"groups": [groups.summary(group) for group in joined], "paces": paces}


async def ban(db: Database, player_id: str) -> None:
    for group in await groups.all_of(db, player_id):
        await groups.pass_on(db, group)


async def merge(db: Database, old: str, into: str) -> None:
    for group_id in await GroupStore(db).ids_of(old):
        await GroupStore(db).list_for(into, group_id)
        await groups.change_members(db, group_id, lambda group: group.with_merge(old, into))
        await GroupStore(db).unlist_for(old, group_id)


async def erase(db: Database, player_id: str, alias: str) -> None:
    """The player's dailies stay on their groups' boards, under the alias."""
    has_dailies = bool(await HistoryStore(db).days_played(player_id))

    def without(group: Group) -> Group:
        if has_dailies and player_id in group.members:
            group = replace(group, departed=(*group.departed, alias))
        group = group.without(player_id)
        return replace(
            group,
            removed=tuple(each for each in group.removed if each != player_id),
            inviter=alias if group.inviter == player_id else group.inviter,
        )

    for group_id in await GroupStore(db).ids_of(player_id):
        await groups.change_members(db, group_id, without)
        await GroupStore(db).unlist_for(player_id, group_id)


async def prune(db: Database, cutoff: Cutoff) -> None:
    def pruned(group: Group) -> Group:
        kept = {member: pace for member, pace in group.paces.items() if not cutoff.drops(pace.at)}
        return replace(group, paces=kept)

    async for group in GroupStore(db).every():
        if pruned(group) != group:
            await GroupStore(db).change(group.id, pruned)


credit = rename = strike = nothing
