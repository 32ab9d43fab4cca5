"""Routes for a player's figures and past results."""

from fastapi import APIRouter

from canfield_race.api.identity import Caller
from canfield_race.api.paging import Limit, Offset
from canfield_race.api.services import App
from canfield_race.features.profiles import service as profiles
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.wire.profile import (
    History,
    PracticeHistory,
    Profile,
)

router = APIRouter()


@router.get("/players/me/profile")
async def get_profile(player: Caller, app: App) -> Profile:
    """Give the caller's streaks, totals, personal bests, progress and most frequent rivals."""
    return await profiles.profile(app.db, player, app.daily.today())


@router.get("/players/me/rounds")
async def get_history(player: Caller, app: App, offset: Offset = 0, limit: Limit = 25) -> History:
    """Give one page of the caller's results, newest first."""
    total, results = await HistoryStore(app.db).page(player.id, offset, limit)
    return History(total=total, results=tuple(results))


@router.get("/players/me/practice")
async def get_practice(
    player: Caller, app: App, offset: Offset = 0, limit: Limit = 25
) -> PracticeHistory:
    """Give one page of the caller's results in practice, newest first, with hinted runs marked."""
    return await profiles.practice_page(app.db, player.id, offset, limit)
