"""The admin's routes. ``api/admins_only.py`` keeps everybody else out of /api/admin/."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from canfield_race.api import access, identity, quotas
from canfield_race.api.identity import Caller, CallingLogin, Visitor
from canfield_race.api.pages import PageRouter, plain_page
from canfield_race.api.services import App
from canfield_race.features import moderation
from canfield_race.features.admin import service as admins
from canfield_race.features.admin.store import DeedStore
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players import service as players
from canfield_race.features.players.rules import folded, search_for
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.store import ResultList
from canfield_race.storage import Database
from canfield_race.wire import moderation as wire
from canfield_race.wire.admin import AdminLog, LoggedDeed
from canfield_race.wire.fields import Limit, Offset
from canfield_race.wire.groups import NewOwner
from canfield_race.wire.players import Named, NewPlayer, Player

router = APIRouter()
pages = PageRouter()

Search = Annotated[str, Query(max_length=200)]


@router.post("/first-admin")
@access.open_to_strangers
async def become_first_admin(
    body: wire.FirstAdmin,
    request: Request,
    response: Response,
    _: Visitor,
    login: CallingLogin,
    app: App,
) -> Player:
    """Use the link that `serve` prints. A caller who has no player is given one, as a cookie."""
    if login and login.account.admin:  # The answer to their first try may have been lost.
        return login.account.player
    async with quotas.guessed_secret(request, app):
        await admins.take_offer(app.db, body.secret)
    if login:
        player = login.account.player
    else:
        player = guest = await players.welcome(
            app.db, NewPlayer(name=body.name, device=body.device)
        )
        await identity.issue_cookie(guest.token, request, response, app)
    await admins.set_flag(app.db, player.id, True)
    await admins.log(app.db, player.id, "first_admin", player=player.id)
    return player


@router.get("/admin/players")
async def find_players(
    app: App, q: Search = "", offset: Offset = 0, limit: Limit = 20
) -> wire.FoundPlayers:
    """Find players by name, tag or id. Whole names come first, and then those seen latest."""
    found = await players.find(app.db, q)
    page = await moderation.facts_of(app.db, [each.id for each in found[offset : offset + limit]])
    return wire.FoundPlayers(players=tuple(page), total=len(found), now=app.db.clock.now())


@router.get("/admin/players/{player_id}")
async def get_player(player_id: str, app: App) -> wire.PlayerFacts:
    """Say when a player came and was last seen, and give their groups and devices."""
    return await moderation.facts(app.db, await PlayerStore(app.db).current_id(player_id))


@router.delete("/admin/players/{player_id}", status_code=204)
async def delete_other_player(player_id: str, admin: Caller, app: App) -> None:
    """Delete a player for good, as if they had done it themselves."""
    await moderation.delete(app.db, app.rooms, admin.id, player_id)


@router.post("/admin/players/{player_id}/link")
async def make_sign_in_code(player_id: str, admin: Caller, app: App) -> wire.SignInCode:
    """Make a link code that signs a player in, once and within a day."""
    return wire.SignInCode(code=await moderation.sign_in_code(app.db, admin.id, player_id))


@router.post("/admin/players/{player_id}/name", status_code=204)
async def impose_name(player_id: str, body: wire.ImposedName, admin: Caller, app: App) -> None:
    """Rename a player, in their past rounds too."""
    await moderation.rename(app.db, app.rooms, admin.id, player_id, body.name, keep=body.keep)


@router.post("/admin/players/{player_id}/ban", status_code=204)
@router.delete("/admin/players/{player_id}/ban", status_code=204)
async def ban(player_id: str, request: Request, admin: Caller, app: App) -> None:
    """POST bans a player, and DELETE lifts the ban."""
    await moderation.set_banned(app.db, app.rooms, admin.id, player_id, request.method == "POST")


@router.post("/admin/players/{player_id}/admin", status_code=204)
@router.delete("/admin/players/{player_id}/admin", status_code=204)
async def appoint(player_id: str, request: Request, admin: Caller, app: App) -> None:
    """POST makes a player an admin, and DELETE undoes that."""
    await moderation.set_admin(app.db, admin.id, player_id, request.method == "POST")


@router.post("/admin/players/{player_id}/merge")
async def merge_player(
    player_id: str, body: wire.MergeInto, admin: Caller, app: App
) -> wire.PlayerFacts:
    """Give all that a player has to another, for good. It answers with the one who stays."""
    await moderation.merge(app.db, app.rooms, admin.id, player_id, body.into)
    return await get_player(body.into, app)


@router.get("/admin/players/{player_id}/results")
async def list_results(
    player_id: str, app: App, offset: Offset = 0, limit: Limit = 20
) -> wire.FoundResults:
    """Give one page of a player's results, newest first."""
    results = ResultList(app.db, player_id)
    page = tuple(
        wire.ResultFacts(id=str(each.day or each.at), **dict(each))
        for each in await results.page(offset, limit)
    )
    return wire.FoundResults(results=page, total=await results.count())


@router.post("/admin/players/{player_id}/results/{result}/strike", status_code=204)
@router.delete("/admin/players/{player_id}/results/{result}/strike", status_code=204)
async def strike(player_id: str, result: str, request: Request, admin: Caller, app: App) -> None:
    """POST strikes a result, named by its `id` or its record's. DELETE lets it count again."""
    await moderation.set_struck(
        app.db, app.rooms, admin.id, player_id, result, request.method == "POST"
    )


@router.get("/admin/groups")
async def find_groups(
    app: App, q: Search = "", offset: Offset = 0, limit: Limit = 20
) -> wire.FoundGroups:
    """Find groups by name."""
    matches = search_for(q)
    found = [each async for each in GroupStore(app.db).every() if matches(each.id, each.name)]
    found.sort(key=lambda group: (folded(group.name), group.id))
    page = [await _owned(app.db, group) for group in found[offset : offset + limit]]
    return wire.FoundGroups(groups=tuple(page), total=len(found))


@router.get("/admin/groups/{group_id}")
async def get_any_group(group_id: str, app: App) -> wire.GroupFacts:
    """Give a group's owner and members, but not its invitation or its room."""
    group = await moderation.group(app.db, group_id)
    members = tuple(await moderation.facts_of(app.db, group.members))
    owned = await _owned(app.db, group)
    return wire.GroupFacts(**dict(owned), members=members, now=app.db.clock.now())


@router.post("/admin/groups/{group_id}/owner", status_code=204)
async def change_owner(group_id: str, body: NewOwner, admin: Caller, app: App) -> None:
    """Make one of a group's members its owner."""
    await moderation.change_owner(app.db, admin.id, group_id, body.player)


async def _owned(db: Database, group: Group) -> wire.OwnedGroup:
    [owner] = await PlayerStore(db).named([group.owner])
    return wire.OwnedGroup(id=group.id, name=group.name, size=len(group.members), owner=owner)


@router.get("/admin/log")
async def read_log(app: App, offset: Offset = 0, limit: Limit = 20) -> AdminLog:
    """List what admins did, on the page or on the command line."""

    async def named(player_id: str | None) -> Named | None:
        return (await PlayerStore(app.db).named([player_id]))[0] if player_id else None

    deeds = []
    for deed in await DeedStore(app.db).latest(offset, limit):
        group = await GroupStore(app.db).get(deed.group) if deed.group else None
        deeds.append(
            LoggedDeed(
                at=deed.at,
                action=deed.action,
                by=await named(deed.by),
                player=await named(deed.player),
                group=group.name if group else None,
            )
        )
    return AdminLog(deeds=tuple(deeds), total=await DeedStore(app.db).count())


@pages.page("/first-admin")
@access.open_to_strangers
async def first_admin_page(request: Request) -> Response:
    """Its link has the secret after a #, so fetching it uses nothing up and logs nothing."""
    return plain_page(request)


@pages.page("/admin")
@pages.page("/admin/{place:path}")
@access.open_to_strangers
async def admin_page(request: Request, login: CallingLogin) -> Response:
    """Anybody else is answered as for any address that leads nowhere."""
    return plain_page(request, 200 if login and login.account.admin else 404)
