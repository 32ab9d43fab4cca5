"""Routes for a player's own profile and results."""

from fastapi import APIRouter

from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.leaderboards.rivals import whole_profile
from canfield_race.features.profiles import service as profiles
from canfield_race.features.records.store import PRACTICE_LIFETIME_S
from canfield_race.wire.fields import Limit, Offset
from canfield_race.wire.profiles import History, PracticeHistory, Profile

router = APIRouter()


@router.get("/players/me/profile")
async def get_profile(player: Caller, app: App) -> Profile:
    """Give the caller's streaks, totals, personal bests, progress and most frequent rivals."""
    return await whole_profile(app.db, player, app.daily.today())


@router.get("/players/me/rounds")
async def get_history(player: Caller, app: App, offset: Offset = 0, limit: Limit = 25) -> History:
    """Give one page of the caller's results, newest first."""
    return await profiles.page(app.db, player.id, offset, limit)


@router.get("/players/me/practice")
async def get_practice(
    player: Caller, app: App, offset: Offset = 0, limit: Limit = 25
) -> PracticeHistory:
    """Give one page of the caller's results in practice, newest first, with hinted runs marked."""
    page = await profiles.page(app.db, player.id, offset, limit, practice=True)
    replays_since = app.db.clock.now() - PRACTICE_LIFETIME_S * 1000
    return PracticeHistory(**dict(page), replays_since=replays_since)
