"""Routes for records and their reviews."""

from fastapi import APIRouter, Request, Response

from canfield_race.api import access
from canfield_race.api.crowds import Built, Popular
from canfield_race.api.identity import Visitor
from canfield_race.api.pages import Heading, PageRouter, page_once_known, score_in_words
from canfield_race.api.services import App
from canfield_race.features.groups.service import is_insider
from canfield_race.features.records import service as records
from canfield_race.features.records.rules import is_open
from canfield_race.features.records.store import RecordStore, StillSecret
from canfield_race.storage import Database
from canfield_race.wire.records import Record, Review, SealedRecord
from canfield_race.wire.text import inline

router = APIRouter()
pages = PageRouter()


@Popular
async def _whole_record(db: Database, record_id: str) -> Record:
    return await RecordStore(db).even_if_secret(record_id)


@router.get("/records/{record_id}", response_model=Record | SealedRecord)
@access.open_to_strangers
async def get_record(record_id: str, request: Request, viewer: Visitor, app: App) -> Response:
    """Give a closed round's deal, moves and standings. A daily's is sealed until its deal opens."""
    whole = await _whole_record(app.db, record_id)
    shown = await records.seen_by(app.db, whole.model, viewer.id if viewer else None, is_insider)
    return (whole if shown is whole.model else Built(shown)).response(request)


@router.get("/records/{record_id}/reviews/{player_id}")
@access.open_to_strangers
async def get_review(record_id: str, player_id: str, viewer: Visitor, app: App) -> Review:
    """Give the solver's review of one run: where it could last be won, and how.

    While the deal is secret, only the run's player gets it, with no line and no reason.
    """
    record = (await _whole_record(app.db, record_id)).model
    if is_open(record, app.db.clock.now()):
        return await app.analyst.review(record, player_id)
    if not (viewer and viewer.id == player_id == record.runs[0].player):
        raise StillSecret
    found = await app.analyst.review(record, player_id)
    return found.model_copy(update={"line": (), "reason": None})


@pages.page("/replay/{record_id}")
@access.open_to_strangers
async def replay_page(record_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        best, *rest = (await _whole_record(app.db, record_id)).model.standings
        result = f"{inline(best.name)} reached {score_in_words(best.cards, best.time_ms)}"
        runs = f"all {len(rest) + 1} runs" if rest else "the run"
        return Heading(f"Canfield replay: {result}", f"Play back {runs}, move by move.")

    return await page_once_known(request, heading())
