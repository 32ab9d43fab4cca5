"""Routes for a player: who they are, their devices, and their history."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from canfield_race.api import quotas
from canfield_race.api.identity import COOKIE, Caller, Visitor, set_cookie, token_of
from canfield_race.api.services import App
from canfield_race.community import erasure, players, profiles
from canfield_race.wire import limits
from canfield_race.wire.http import Credentials, NewName, NewPlayer, Player, Session
from canfield_race.wire.profile import (
    DeviceList,
    Export,
    History,
    LinkCode,
    Profile,
    RecoveryKey,
    SignIn,
)

router = APIRouter()


@router.post("/players", dependencies=[Depends(quotas.new_player)])
async def create_player(
    request: Request, response: Response, app: App, body: NewPlayer | None = None
) -> Credentials:
    guest = await players.welcome(app.store, body or NewPlayer())
    set_cookie(response, guest.token, request, app)
    return guest


@router.get("/session")
async def get_session(request: Request, response: Response, player: Visitor, app: App) -> Session:
    """Every page asks this as it loads, so each visit renews the cookie."""
    token = token_of(request)
    if player:
        await app.store.players.renew(player.id)
        if token == request.cookies.get(COOKIE):
            set_cookie(response, token, request, app)
    return Session(player=player, base_url=app.base_url)


@router.post("/session")
async def sign_in(body: SignIn, request: Request, response: Response, app: App) -> Credentials:
    async with quotas.guessed_secret(request, app):
        credentials = await players.sign_in(app.store, body)
    set_cookie(response, credentials.token, request, app)
    return credentials


@router.patch("/players/me")
async def rename_player(body: NewName, player: Caller, app: App) -> Player:
    return await players.rename(app.store, player, body.name)


@router.delete("/players/me", status_code=204)
async def delete_player(response: Response, player: Caller, app: App) -> None:
    await erasure.delete(app.store, app.rooms, await players.account_of(app.store, player.id))
    response.delete_cookie(COOKIE)


@router.post("/players/me/link-code", dependencies=[Depends(quotas.new_secret)])
async def create_link_code(player: Caller, app: App) -> LinkCode:
    return await players.link_code(app.store, player)


@router.post("/players/me/recovery-key", dependencies=[Depends(quotas.new_secret)])
async def create_recovery_key(player: Caller, app: App) -> RecoveryKey:
    return await players.recovery_key(app.store, player)


@router.get("/players/me/devices")
async def list_devices(request: Request, player: Caller, app: App) -> DeviceList:
    return await players.devices(app.store, player, token_of(request))


@router.delete("/players/me/devices/{device_id}", status_code=204)
async def sign_out(device_id: str, player: Caller, app: App) -> None:
    await players.sign_out(app.store, player, device_id)


@router.get("/players/me/profile")
async def get_profile(player: Caller, app: App) -> Profile:
    return await profiles.profile(app.store, player, app.daily.today())


@router.get("/players/me/rounds")
async def get_history(
    player: Caller,
    app: App,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_ROWS)] = 25,
) -> History:
    results = await app.store.histories.results(player.id)
    return History(total=len(results), results=tuple(results[offset : offset + limit]))


@router.get("/players/me/export")
async def export_player(request: Request, response: Response, player: Caller, app: App) -> Export:
    response.headers["Content-Disposition"] = 'attachment; filename="canfield-race.json"'
    return await profiles.export(app.store, player, token_of(request), app.daily.today())
