"""Routes for a player: who they are, their devices, and their history."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from canfield_race.api import cookies, quotas
from canfield_race.api.identity import Caller, CallingDevice, Login, check_replaced_player
from canfield_race.api.services import App
from canfield_race.community import export, names, players, profiles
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


@router.post("/players", dependencies=[Depends(check_replaced_player), Depends(quotas.new_player)])
async def create_player(
    request: Request, response: Response, app: App, body: NewPlayer | None = None
) -> Credentials:
    guest = await players.welcome(app.store, body or NewPlayer())
    await cookies.issue(guest.token, request, response, app)
    return guest


@router.get("/session")
async def get_session(request: Request, response: Response, login: Login, app: App) -> Session:
    """Tell a page who its player is, even if it names another. This also renews the cookie."""
    player = players.admit(login.account) if login else None
    if player:
        await app.store.players.renew(player.id)
        await cookies.renew(request, response, app)
    return Session(player=player, base_url=app.base_url)


@router.post("/session", dependencies=[Depends(check_replaced_player)])
async def sign_in(body: SignIn, request: Request, response: Response, app: App) -> Credentials:
    async with quotas.guessed_secret(request, app):
        credentials = await players.sign_in(app.store, body)
    await cookies.issue(credentials.token, request, response, app)
    return credentials


@router.patch("/players/me")
async def rename_player(body: NewName, player: Caller, app: App) -> Player:
    await quotas.new_name(player, app)
    return await names.rename(app.store, app.rooms, player, body.name)


@router.delete("/players/me", status_code=204)
async def delete_player(request: Request, response: Response, player: Caller, app: App) -> None:
    await cookies.withdraw(request, response, app)
    await app.worker.delete_player(player.id)


@router.post("/players/me/link-code", dependencies=[Depends(quotas.new_secret)])
async def create_link_code(player: Caller, device: CallingDevice, app: App) -> LinkCode:
    return await players.link_code(app.store, player, device)


@router.post("/players/me/recovery-key", dependencies=[Depends(quotas.new_secret)])
async def create_recovery_key(player: Caller, app: App) -> RecoveryKey:
    """The new key replaces any earlier one at once."""
    key = await players.draft_key(app.store, player)
    await players.confirm_key(app.store, player, key)
    return key


@router.post("/players/me/recovery-key/draft", dependencies=[Depends(quotas.new_secret)])
async def draft_recovery_key(player: Caller, app: App) -> RecoveryKey:
    """The new key works, and so do earlier ones until it is confirmed or first used."""
    return await players.draft_key(app.store, player)


@router.post("/players/me/recovery-key/confirm", status_code=204)
async def confirm_recovery_key(body: RecoveryKey, player: Caller, app: App) -> None:
    await players.confirm_key(app.store, player, body)


@router.get("/players/me/devices")
async def list_devices(player: Caller, device: CallingDevice, app: App) -> DeviceList:
    return await players.devices(app.store, player, device)


@router.delete("/players/me/devices/{device_id}", status_code=204)
async def sign_out(
    device_id: str,
    request: Request,
    response: Response,
    player: Caller,
    device: CallingDevice,
    app: App,
) -> None:
    if device_id == players.id_of(device):
        await cookies.withdraw(request, response, app)
    await players.sign_out(app.store, player, device_id)


@router.get("/players/me/profile")
async def get_profile(player: Caller, app: App) -> Profile:
    return await profiles.profile(app.store, player, app.daily.today())


@router.get("/players/me/rounds")
async def get_history(
    player: Caller,
    app: App,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_ROWS)] = 25,
) -> History:
    total, results = await app.store.histories.page(player.id, offset, limit)
    return History(total=total, results=tuple(results))


@router.get("/players/me/export", response_model=Export)
async def export_player(
    response: Response, player: Caller, device: CallingDevice, app: App
) -> StreamingResponse:
    response.headers["Content-Disposition"] = 'attachment; filename="canfield-race.json"'
    chunks = await export.as_json(app.store, player, device, app.daily.today())
    return StreamingResponse(chunks, headers=response.headers, media_type="application/json")
