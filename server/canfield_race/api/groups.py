"""Routes for groups."""

from fastapi import APIRouter, Depends

from canfield_race.api import quotas
from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.community import groups
from canfield_race.wire.daily import Group, GroupList, GroupSummary, NewGroup

router = APIRouter()


@router.post("/groups", dependencies=[Depends(quotas.small_item)])
async def create_group(body: NewGroup, player: Caller, app: App) -> Group:
    group = await groups.create(app.store, player.id, body.name)
    return await app.group_pages.show(group, player.id)


@router.get("/groups")
async def list_own_groups(player: Caller, app: App) -> GroupList:
    return GroupList(groups=tuple(map(groups.summary, await groups.all_of(app.store, player.id))))


@router.get("/groups/{group_id}")
async def get_group(group_id: str, player: Caller, app: App) -> Group:
    group = await groups.of_member(app.store, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.post("/groups/{group_id}/invitation")
async def replace_invitation(group_id: str, player: Caller, app: App) -> Group:
    group = await groups.new_invitation(app.store, group_id, player.id)
    return await app.group_pages.show(group, player.id)


@router.delete("/groups/{group_id}/members/{player_id}", status_code=204)
async def remove_member(group_id: str, player_id: str, player: Caller, app: App) -> None:
    await groups.remove(app.store, group_id, player.id, player_id)


@router.get("/invitations/{invitation}")
async def get_invitation(invitation: str, app: App) -> GroupSummary:
    return groups.summary(await groups.invited_to(app.store, invitation))


@router.post("/invitations/{invitation}")
async def accept_invitation(invitation: str, player: Caller, app: App) -> Group:
    group = await groups.join(app.store, player.id, invitation)
    return await app.group_pages.show(group, player.id)
