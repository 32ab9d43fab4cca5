"""The routes and the page of challenges."""

from functools import partial

from fastapi import APIRouter, Depends, Request, Response

from canfield_race.api import access, quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.pages import Heading, PageRouter, page_once_known, score_in_words
from canfield_race.api.services import App
from canfield_race.features.challenges import service as challenges
from canfield_race.features.notifications.store import SenderStore
from canfield_race.wire import limits
from canfield_race.wire.challenges import Challenge, ChallengeList, NewChallenge, ViewedChallenge
from canfield_race.wire.fields import LimitOrZero, Offset
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.text import inline

router = APIRouter()

pages = PageRouter()


@router.post("/challenges", dependencies=[Depends(quotas.small_item)])
async def create_challenge(body: NewChallenge, player: Caller, app: App) -> Challenge:
    """Make a challenge to beat one run of a record. A run always gets the same challenge."""
    challenge = await challenges.offer(app.db, body, player)
    await SenderStore(app.db).add(challenge.id, player.id)
    return challenge


@router.get("/challenges")
async def list_own_challenges(
    player: Caller, app: App, limit: LimitOrZero = limits.PAGE_ROWS
) -> ChallengeList:
    """List the latest challenges that the caller made or tried, with `limit` attempts each."""
    return ChallengeList(challenges=await challenges.view_latest(app.db, app.rooms, player, limit))


@router.get("/challenges/{challenge_id}")
@access.open_to_strangers
async def get_challenge(
    challenge_id: str,
    viewer: Visitor,
    app: App,
    offset: Offset = 0,
    limit: LimitOrZero = limits.PAGE_ROWS,
) -> ViewedChallenge:
    """Give the run to beat, and one page of the attempts at it.

    On a private server a stranger gets only the counts of attempts, and no challenger's name.
    """
    if viewer is None and app.settings.private:
        limit = 0
    return await challenges.view(app.db, app.rooms, challenge_id, viewer, offset, limit)


@router.post("/challenges/{challenge_id}/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_challenge(
    challenge_id: str, request: Request, player: Caller, app: App
) -> RoomCodes:
    """Give the room of the caller's open attempt, or else a new room with the run's ghost."""
    create_room = partial(quotas.create_room, request, app)
    return await challenges.attempt(app.db, app.rooms, challenge_id, player, create_room)


@pages.page("/challenge/{challenge_id}")
@access.open_to_strangers
async def challenge_page(challenge_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        run = await challenges.show(app.db, challenge_id, None, limit=0)
        name = inline(run.name)
        title = f"Can you beat {name}'s {score_in_words(run.cards, run.time_ms)}?"
        return Heading(title, "Race their ghost on the same deal of Canfield solitaire.")

    return await page_once_known(request, heading())
