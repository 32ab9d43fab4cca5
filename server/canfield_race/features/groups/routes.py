"""Routes for groups."""

from fastapi import APIRouter, Depends

from canfield_race.api import door, quotas
from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.groups import service as groups
from canfield_race.wire.clubs import (
    Group,
    GroupList,
    GroupOptions,
    GroupSummary,
    NewGroup,
    NewOwner,
)

router = APIRouter()


@router.post("/groups", dependencies=[Depends(quotas.small_item)])
async def create_group(body: NewGroup, player: Caller, app: App) -> Group:
    """Make a group with its own daily leaderboards. The caller is its owner."""
    group = await groups.create(app.db, player.id, body.name)
    return await app.group_pages.show(group, player.id)


@router.get("/groups")
async def list_own_groups(player: Caller, app: App) -> GroupList:
    """List the groups that the caller is in."""
    return GroupList(groups=tuple(map(groups.summary, await groups.all_of(app.db, player.id))))


@router.get("/groups/{group_id}")
async def get_group(group_id: str, player: Caller, app: App) -> Group:
    """Give one of the caller's groups, with its members and its invitation."""
    group = await groups.of_member(app.db, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.patch("/groups/{group_id}")
async def set_group_options(group_id: str, body: GroupOptions, player: Caller, app: App) -> Group:
    """As the owner, say whether guests in the group's room are offered membership."""
    group = await groups.let_guests_join(app.db, group_id, player.id, body.guests_may_join)
    return await app.group_pages.show(group, player.id)


@router.post("/groups/{group_id}/invitation")
async def replace_invitation(group_id: str, player: Caller, app: App) -> Group:
    """As the owner, replace the group's invitation. The old one stops working."""
    group = await groups.new_invitation(app.db, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.post("/groups/{group_id}/owner")
async def hand_group_over(group_id: str, body: NewOwner, player: Caller, app: App) -> Group:
    """As the owner, make another member the owner. The caller stays a member."""
    group = await groups.hand_over(app.db, group_id, player.id, body.player)
    return await app.group_pages.show(group, player.id)


@router.delete("/groups/{group_id}/members/{player_id}", status_code=204)
async def remove_member(group_id: str, player_id: str, player: Caller, app: App) -> None:
    """Leave a group or, as its owner, remove another member."""
    await groups.remove(app.db, group_id, player.id, player_id)
    await app.group_rooms.members_changed(group_id)


@router.get("/invitations/{invitation}")
@door.open_to_strangers
async def get_invitation(invitation: str, app: App) -> GroupSummary:
    """Give the name and size of the group that an invitation leads to."""
    return groups.summary(await groups.invited_to(app.db, invitation))


@router.post("/invitations/{invitation}")
async def accept_invitation(invitation: str, player: Caller, app: App) -> Group:
    """Join the group that an invitation leads to."""
    group = await groups.join(app.db, player.id, invitation)
    await app.group_rooms.members_changed(group.id)
    return await app.group_pages.show(group, player.id)
