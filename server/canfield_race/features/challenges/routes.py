"""The routes and the page of challenges."""

from fastapi import Request, Response

from canfield_race.api import access
from canfield_race.api.pages import Heading, PageRouter, page_once_known, score_in_words
from canfield_race.api.services import App
from canfield_race.features.challenges import service as challenges
from canfield_race.wire.text import inline

pages = PageRouter()


@pages.page("/challenge/{challenge_id}")
@access.open_to_strangers
async def challenge_page(challenge_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        run = await challenges.show(app.db, challenge_id, None, limit=0)
        name = inline(run.name)
        title = f"Can you beat {name}'s {score_in_words(run.cards, run.time_ms)}?"
        return Heading(title, "Race their ghost on the same deal of Canfield solitaire.")

    return await page_once_known(request, heading())
