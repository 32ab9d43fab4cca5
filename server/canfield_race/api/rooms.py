"""Routes for rooms."""

from fastapi import APIRouter, Depends, Request

from canfield_race.api import quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.services import App
from canfield_race.community import meeting, results
from canfield_race.engine.moves import Move
from canfield_race.race import openings
from canfield_race.race.records import recorded_run
from canfield_race.search.dealer import deal_again, typed_deal
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Hint, NewRoom, RoomCodes, RoomList
from canfield_race.wire.records import Record, SealedRecord

router = APIRouter()


@router.post("/rooms", dependencies=[Depends(quotas.new_room)])
async def create_room(player: Caller, app: App, body: NewRoom | None = None) -> RoomCodes:
    request = body or NewRoom()
    deal = await app.daily.for_practice(request.day) if request.day else typed_deal(request)
    head_start: tuple[Move, ...] = ()
    if position := request.resume:
        record = await app.store.records.get(position.record)
        moves = recorded_run(record, position.player).moves
        if position.seq > len(moves):
            raise Refusal("bad_request", f"That run has only {len(moves)} moves.")
        deal, head_start = deal_again(record), moves[: position.seq]
    room = openings.as_requested(player, request, deal, head_start, app.store.clock.now())
    return await app.rooms.create(room)


@router.get("/rooms")
async def list_public_rooms(app: App) -> RoomList:
    return RoomList(rooms=await meeting.public_rooms(app.store))


@router.post("/quick", dependencies=[Depends(quotas.new_room)])
async def quick_race(player: Caller, app: App) -> RoomCodes:
    return await meeting.quick_race(player, app.rooms, app.store)


@router.get("/rooms/{code}/rounds/{number}")
async def get_round(
    code: str, number: int, request: Request, viewer: Visitor, app: App
) -> Record | SealedRecord:
    async with quotas.guessed_room(code, viewer, request, app) as live:
        room = await live.current()
    record_id = await app.store.records.filed(room.code, number)
    if record_id is None:
        raise Refusal("no_such_record", f"Round {number} of this room hasn't closed.")
    return await results.shown(app.store, record_id, viewer.id if viewer else None)


@router.post("/rooms/{code}/hint")
async def get_hint(code: str, request: Request, player: Caller, app: App) -> Hint:
    async with quotas.guessed_room(code, player, request, app) as live:
        room = await live.current()
    return await app.analyst.hint(room, player.id)
