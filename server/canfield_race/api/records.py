"""Routes for what outlives a room: records, their reviews, and challenges."""

from fastapi import APIRouter, Depends

from canfield_race.api import quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.services import App
from canfield_race.community import challenges, results
from canfield_race.wire.http import (
    Challenge,
    ChallengeList,
    NewChallenge,
    RoomCodes,
    ViewedChallenge,
)
from canfield_race.wire.records import Record, Review, SealedRecord

router = APIRouter()


@router.get("/records/{record_id}")
async def get_record(record_id: str, viewer: Visitor, app: App) -> Record | SealedRecord:
    return await results.shown(app.store, record_id, viewer.id if viewer else None)


@router.get("/records/{record_id}/reviews/{player_id}")
async def get_review(record_id: str, player_id: str, app: App) -> Review:
    return await app.analyst.review(record_id, player_id)


@router.post("/challenges")
async def create_challenge(body: NewChallenge, player: Caller, app: App) -> Challenge:
    return await challenges.offer(app.store, body, player)


@router.get("/challenges")
async def list_own_challenges(player: Caller, app: App) -> ChallengeList:
    return ChallengeList(challenges=await challenges.view_latest(app.store, app.rooms, player))


@router.get("/challenges/{challenge_id}")
async def get_challenge(challenge_id: str, viewer: Visitor, app: App) -> ViewedChallenge:
    return await challenges.view(app.store, app.rooms, challenge_id, viewer)


@router.post("/challenges/{challenge_id}/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_challenge(challenge_id: str, player: Caller, app: App) -> RoomCodes:
    return await challenges.attempt(app.store, app.rooms, challenge_id, player)
