"""Routes for records and their reviews."""

from fastapi import APIRouter, Request, Response

from canfield_race.api import access
from canfield_race.api.identity import Visitor
from canfield_race.api.pages import Heading, PageRouter, page_once_known, score_in_words
from canfield_race.api.services import App
from canfield_race.features.groups.service import is_insider
from canfield_race.features.records import service as records
from canfield_race.wire.records import Record, Review, SealedRecord
from canfield_race.wire.text import inline

router = APIRouter()
pages = PageRouter()


@router.get("/records/{record_id}")
@access.open_to_strangers
async def get_record(record_id: str, viewer: Visitor, app: App) -> Record | SealedRecord:
    """Give a closed round's deal, moves and standings. A daily's is sealed until its deal opens."""
    return await records.shown(app.db, record_id, viewer.id if viewer else None, is_insider)


@router.get("/records/{record_id}/reviews/{player_id}")
@access.open_to_strangers
async def get_review(record_id: str, player_id: str, viewer: Visitor, app: App) -> Review:
    """Give the solver's review of one run: where it could last be won, and how.

    While the deal is secret, only the run's player gets it, with no line and no reason.
    """
    viewer_id = viewer.id if viewer else None
    record = await records.shown(app.db, record_id, viewer_id)
    return await app.analyst.review(record, player_id, viewer_id)


@pages.page("/replay/{record_id}")
@access.open_to_strangers
async def replay_page(record_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        best, *rest = (await records.shown(app.db, record_id, None)).standings
        result = f"{inline(best.name)} reached {score_in_words(best.cards, best.time_ms)}"
        runs = f"all {len(rest) + 1} runs" if rest else "the run"
        return Heading(f"Canfield replay: {result}", f"Play back {runs}, move by move.")

    return await page_once_known(request, heading())
