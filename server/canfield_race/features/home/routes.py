"""The one request that the home page makes about a player's groups."""

from fastapi import APIRouter

from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.home import service as home
from canfield_race.wire.home import Home

router = APIRouter()


@router.get("/home")
async def get_home(player: Caller, app: App, group: str | None = None) -> Home:
    """Give the room, next night and waiting deals of each of the caller's groups, and one's news.

    That one is `group` if they are in it, and otherwise their largest.
    """
    return await home.show(app.db, app.rooms, app.boards, app.daily, player.id, group)
