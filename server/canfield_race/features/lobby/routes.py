"""The routes and pages by which people make rooms, find them and come back to them."""

from fastapi import APIRouter, Depends, Request, Response

from canfield_race.api import access, quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.pages import Heading, PageRouter, page_once_known, plain_page
from canfield_race.api.services import App
from canfield_race.engine.moves import Script
from canfield_race.engine.variants import VariantName
from canfield_race.features.deals.store import KnownDealStore
from canfield_race.features.lobby import service as lobby
from canfield_race.features.lobby import sockets as room_sockets
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.routes import get_record
from canfield_race.features.records.rules import recorded_run
from canfield_race.features.records.store import RecordStore
from canfield_race.room import new_rooms, seating, views
from canfield_race.room.room import Room
from canfield_race.search.dealer import deal_again, typed_deal
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import (
    Hint,
    Invitation,
    NewRoom,
    OwnRooms,
    RecentRaces,
    RoomCodes,
    RoomList,
    WatchCode,
)
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.text import inline

router = APIRouter()
pages = PageRouter()
sockets = room_sockets.router


@router.post("/rooms", dependencies=[Depends(quotas.new_room)])
async def create_room(
    connection: Request, player: Caller, app: App, body: NewRoom | None = None
) -> RoomCodes:
    """Make a room for a race or for practice. The caller is its host."""
    request = body or NewRoom()
    deal = await app.daily.for_practice(request.day) if request.day else typed_deal(request)
    inherited = None
    if request.day:
        request = _played_as(request, "standard")
    if position := request.resume:
        record = await RecordStore(app.db).get(position.record)
        run = recorded_run(record, position.player)
        if position.seq > len(run.moves):
            raise Refusal(
                "bad_request",
                f"That run has only {len(run.moves)} moves.",
                case="too_far",
                moves=len(run.moves),
            )
        deal, request = deal_again(record), _played_as(request, record.rules.variant)
        inherited = Script(run.moves[: position.seq], run.times_ms[: position.seq])
    rivals = await lobby.rivals_for(player, app.rooms, app.db) if request.matched_bots else None
    room = new_rooms.as_requested(player, request, deal, inherited, app.db.clock.now(), rivals)
    codes = await quotas.create_room(connection, app, room)
    if deal and request.practice:  # Practice that is left open is never recorded.
        await KnownDealStore(app.db).note(player.id, deal.deck, deal.id)
    return codes


def _played_as(request: NewRoom, variant: VariantName) -> NewRoom:
    """A recorded run or a past daily is practised in the variant that it was played in."""
    if request.variant not in (None, variant):
        raise Refusal(
            "bad_request", f"That deal's variant is {variant}.", case="own_variant", variant=variant
        )
    return request.model_copy(update={"variant": variant})


@router.get("/rooms")
async def list_public_rooms(app: App) -> RoomList:
    """List the public rooms that have somebody in them."""
    return RoomList(rooms=await lobby.public_rooms(app.db))


@router.get("/races")
async def list_recent_races(app: App) -> RecentRaces:
    """List the latest public races that have closed, newest first."""
    return RecentRaces(races=await lobby.recent_races(app.db), now=app.db.clock.now())


@router.get("/players/me/rooms")
async def list_own_rooms(player: Caller, app: App) -> OwnRooms:
    """List the rooms that the caller can go back to."""
    return OwnRooms(rooms=await lobby.own_rooms(player, app.rooms, app.db))


@router.post("/quick")
async def quick_race(request: Request, player: Caller, app: App) -> RoomCodes:
    """Give a quick race that is gathering, and hold a seat in it for five seconds."""

    async def create_room(room: Room) -> RoomCodes:
        await quotas.new_room(request, app)
        return await quotas.create_room(request, app, room)

    return await lobby.quick_race(player, app.rooms, app.db, create_room)


@router.post("/watch/{watch_code}/join")
async def join_watched_room(watch_code: str, player: Caller, app: App) -> RoomCodes:
    """Give a spectator the code of a public room that has a seat for them."""
    room = await app.rooms.look(await app.rooms.code_behind(watch_code))
    seating.check_open_to(room, player.id, player.bot)
    return RoomCodes(code=room.code, watch_code=room.watch_code)


@router.get("/rooms/{code}/invitation")
@access.open_to_strangers
async def get_room_invitation(code: str, request: Request, viewer: Visitor, app: App) -> Invitation:
    """Say whose room a code leads to, or why it has no seat for a newcomer."""
    async with quotas.guessed_room(code, viewer, request, app) as replica:
        room = await replica.current()
    seating.check_would_seat(room)
    return views.invitation(room)


@router.get("/rooms/{code}/watch-code")
@access.open_to_strangers
async def get_watch_code(code: str, request: Request, viewer: Visitor, app: App) -> WatchCode:
    """Let the holder of a room's code watch it without taking a seat, as the big screen does."""
    async with quotas.guessed_room(code, viewer, request, app) as replica:
        room = replica.room
    if room.solo:
        raise Refusal("solo_room", "A solo game has no big screen.", case="screen")
    return WatchCode(watch_code=room.watch_code)


@router.get("/rooms/{code}/rounds/{number}", response_model=Record | SealedRecord)
async def get_round(
    code: str, number: int, request: Request, viewer: Visitor, app: App
) -> Response:
    """Give the record of one of a room's closed rounds, for as long as the room lasts."""
    async with quotas.guessed_room(code, viewer, request, app) as replica:
        room = await replica.current()
    record_id = await RecordStore(app.db).filed(room.code, number)
    if record_id is None:
        raise Refusal(
            "no_such_record",
            f"Round {number} of this room hasn't closed.",
            case="open",
            round=number,
        )
    return await get_record(record_id, request, viewer, app)


@router.post("/rooms/{code}/hint")
async def get_hint(code: str, request: Request, player: Caller, app: App) -> Hint:
    """Give the next moves of a win in the caller's own practice, or how far to undo."""
    async with quotas.guessed_room(code, player, request, app) as replica:
        room = await replica.current()
    hint = await app.analyst.hint(room, player.id)
    assert room.round
    await HistoryStore(app.db).note_hint(player.id, room.round.deal.id, app.db.clock.now())
    return hint


@pages.page("/r/{code}")
@access.open_to_strangers
async def invitation_page(code: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        async with quotas.guessed_room(code, None, request, app) as replica:
            room = replica.room
        if room.solo:
            return Heading()
        occasion = inline(room.settings.name or "a Canfield race")
        host = room.host_name
        title = f"{inline(host)} invites you to {occasion}" if host else f"Come to {occasion}"
        return Heading(title, "Everyone gets the same deal. Open the link to take a seat.")

    return await page_once_known(request, heading())


@pages.page("/screen")
@pages.page("/screen/{code}")
@access.open_to_strangers
async def big_screen_page(request: Request) -> Response:
    return plain_page(request)


@pages.page("/watch/{watch_code}")
@pages.page("/overlay/{watch_code}")
@access.open_to_strangers
async def watch_page(watch_code: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        room = await app.rooms.look(await app.rooms.code_behind(watch_code))
        whose = f"{inline(room.host_name)}'s" if room.host_name else "a"
        occasion = inline(room.settings.name or "") or f"{whose} Canfield race"
        return Heading(
            f"Watch {occasion}", "Follow the race live. You need no seat and no sign-up."
        )

    return await page_once_known(request, heading())
