"""Routes for what outlives a room: records, their reviews, and challenges."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from canfield_race.api import quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.services import App
from canfield_race.community import challenges, results
from canfield_race.wire import limits
from canfield_race.wire.http import (
    Challenge,
    ChallengeList,
    NewChallenge,
    RoomCodes,
    ViewedChallenge,
)
from canfield_race.wire.records import Record, Review, SealedRecord

router = APIRouter()

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=0, le=limits.PAGE_ROWS)]


@router.get("/records/{record_id}")
async def get_record(record_id: str, viewer: Visitor, app: App) -> Record | SealedRecord:
    return await results.shown(app.store, record_id, viewer.id if viewer else None)


@router.get("/records/{record_id}/reviews/{player_id}")
async def get_review(record_id: str, player_id: str, app: App) -> Review:
    return await app.analyst.review(record_id, player_id)


@router.post("/challenges", dependencies=[Depends(quotas.small_item)])
async def create_challenge(body: NewChallenge, player: Caller, app: App) -> Challenge:
    return await challenges.offer(app.store, body, player)


@router.get("/challenges")
async def list_own_challenges(
    player: Caller, app: App, limit: Limit = limits.PAGE_ROWS
) -> ChallengeList:
    return ChallengeList(
        challenges=await challenges.view_latest(app.store, app.rooms, player, limit)
    )


@router.get("/challenges/{challenge_id}")
async def get_challenge(
    challenge_id: str,
    viewer: Visitor,
    app: App,
    offset: Offset = 0,
    limit: Limit = limits.PAGE_ROWS,
) -> ViewedChallenge:
    return await challenges.view(app.store, app.rooms, challenge_id, viewer, offset, limit)


@router.post("/challenges/{challenge_id}/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_challenge(
    challenge_id: str, request: Request, player: Caller, app: App
) -> RoomCodes:
    create_room = partial(quotas.create_room, request, app)
    return await challenges.attempt(app.store, app.rooms, challenge_id, player, create_room)
