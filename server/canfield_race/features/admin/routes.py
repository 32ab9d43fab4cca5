"""The admin's routes. ``api/access.py`` keeps everybody else out of /api/admin/."""

from fastapi import APIRouter, Request, Response

from canfield_race.api import access
from canfield_race.api.identity import Login
from canfield_race.api.pages import PageRouter, plain_page
from canfield_race.api.services import App
from canfield_race.features.admin.store import DeedStore
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.wire.admin import AdminLog, LoggedDeed
from canfield_race.wire.fields import Limit, Offset
from canfield_race.wire.players import Named

router = APIRouter()
pages = PageRouter()


@router.get("/admin/log")
async def read_log(app: App, offset: Offset = 0, limit: Limit = 20) -> AdminLog:
    """List what admins did, on the page or on the command line."""

    async def named(player_id: str | None) -> Named | None:
        if player_id is None:
            return None
        return Named(player=player_id, name=(await PlayerStore(app.db).person(player_id)).name)

    deeds = []
    for deed in await DeedStore(app.db).latest(offset, limit):
        group = await GroupStore(app.db).get(deed.group) if deed.group else None
        deeds.append(
            LoggedDeed(
                at=deed.at,
                action=deed.action,
                detail=deed.detail,
                by=await named(deed.by),
                player=await named(deed.player),
                other=await named(deed.other),
                group=group.name if group else None,
            )
        )
    return AdminLog(deeds=tuple(deeds), total=await DeedStore(app.db).count())


@pages.page("/admin")
@pages.page("/admin/{place:path}")
@access.open_to_strangers
async def admin_page(request: Request, login: Login) -> Response:
    """Anybody else is answered as for any address that leads nowhere."""
    return plain_page(request, 200 if login and login.account.admin else 404)
