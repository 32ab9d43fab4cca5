"""Routes for a player: who they are, their devices, their export and their deletion."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from canfield_race.api import access, identity, quotas
from canfield_race.api.identity import Caller, CallingDevice, CallingLogin, check_replaced_player
from canfield_race.api.pages import PageRouter, plain_page
from canfield_race.api.services import App
from canfield_race.features import accounts, merging
from canfield_race.features.door.store import ArrivalStore
from canfield_race.features.duties import Exporter
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.wire.players import (
    Credentials,
    DeviceList,
    LinkCode,
    NewEmoji,
    NewName,
    NewPlayer,
    Options,
    Player,
    RecoveryKey,
    Session,
    SignIn,
)
from canfield_race.wire.profiles import Export

router = APIRouter()
pages = PageRouter()


@router.post("/players", dependencies=[Depends(check_replaced_player)])
@access.open_to_strangers
async def create_player(
    request: Request, response: Response, app: App, body: NewPlayer | None = None
) -> Credentials:
    """Make a guest, and give their token both in the answer and as a cookie.

    A private server needs `passphrase` or `invitation`, and otherwise refuses as `not_admitted`.
    """
    newcomer = body or NewPlayer()
    way, inviter = await access.admit(newcomer, request, app)
    await quotas.new_player(request, app)
    guest = await players.welcome(app.db, newcomer)
    await ArrivalStore(app.db).add(guest.id, way, inviter)
    await identity.issue_cookie(guest.token, request, response, app)
    return guest


@router.get("/session")
@access.open_to_strangers
async def get_session(
    request: Request, response: Response, login: CallingLogin, app: App
) -> Session:
    """Say who the caller is, even if the request names another player, and renew the cookie."""
    if login is None:
        return Session(player=None, base_url=app.base_url)
    player = players.admit(login.account)
    await players.note_visit(app.db, login.account)
    await identity.renew_cookie(request, response, app)
    options = login.account.options(login.device)
    return Session(player=player, base_url=app.base_url, options=options, admin=login.account.admin)


@router.post("/session", dependencies=[Depends(check_replaced_player)])
@access.open_to_strangers
async def sign_in(
    body: SignIn, request: Request, response: Response, login: CallingLogin, app: App
) -> Credentials:
    """Sign a new device in with a link code or a recovery key, and give it a token."""
    async with quotas.guessed_secret(request, app):
        if body.bring_along and login:
            return await merging.bring_along(app.db, app.rooms, login, body.secret)
        credentials = await players.sign_in(app.db, body)
    await identity.issue_cookie(credentials.token, request, response, app)
    return credentials


@router.patch("/players/me")
async def rename_player(body: NewName, player: Caller, app: App) -> Player:
    """Change the caller's name everywhere, in past rounds too."""
    await quotas.new_name(player, app)
    await accounts.rename(app.db, app.rooms, player.id, body.name)
    return player.model_copy(update={"name": body.name})


@router.put("/players/me/emoji")
async def choose_emoji(body: NewEmoji, player: Caller, app: App) -> Player:
    """Choose the emoji that is shown beside the caller's name everywhere."""
    await quotas.new_name(player, app)
    await accounts.set_emoji(app.db, app.rooms, player.id, body.emoji)
    return player.model_copy(update={"emoji": body.emoji})


@router.patch("/players/me/options", status_code=204)
async def change_options(body: Options, player: Caller, device: CallingDevice, app: App) -> None:
    """Keep the given options, and leave the others as they are. `GET /api/session` has them all."""
    await PlayerStore(app.db).change_options(player.id, device, body)


@router.delete("/players/me", status_code=204)
async def delete_player(request: Request, response: Response, player: Caller, app: App) -> None:
    """Delete the caller for good. Their runs stay in others' replays as Anonymous."""
    await identity.withdraw_cookies(request, response, app)
    await accounts.delete(app.db, app.rooms, player.id)


@router.post("/players/me/link-code", dependencies=[Depends(quotas.new_secret)])
async def create_link_code(player: Caller, device: CallingDevice, app: App) -> LinkCode:
    """Make a code that signs one more device in. It works once, within five minutes."""
    return await players.link_code(app.db, player, device)


@router.post("/players/me/recovery-key", dependencies=[Depends(quotas.new_secret)])
async def create_recovery_key(player: Caller, app: App) -> RecoveryKey:
    """Make a recovery key, which replaces any earlier one at once."""
    key = await players.draft_key(app.db, player)
    await players.confirm_key(app.db, player, key)
    return key


@router.post("/players/me/recovery-key/draft", dependencies=[Depends(quotas.new_secret)])
async def draft_recovery_key(player: Caller, app: App) -> RecoveryKey:
    """Make a recovery key. Earlier keys still work until it is confirmed or first used."""
    return await players.draft_key(app.db, player)


@router.post("/players/me/recovery-key/confirm", status_code=204)
async def confirm_recovery_key(body: RecoveryKey, player: Caller, app: App) -> None:
    """Confirm that a drafted recovery key has been saved, which voids every other key."""
    await players.confirm_key(app.db, player, body)


@router.get("/players/me/devices")
async def list_devices(player: Caller, device: CallingDevice, app: App) -> DeviceList:
    """List the caller's signed-in devices, and say whether they have a recovery key."""
    return await players.devices(app.db, player, device)


@router.delete("/players/me/devices/{device_id}", status_code=204)
async def sign_out(
    device_id: str,
    request: Request,
    response: Response,
    player: Caller,
    device: CallingDevice,
    app: App,
) -> None:
    """Sign one of the caller's devices out, which closes its sockets and voids its link codes."""
    if device_id == players.id_of(device):
        await identity.withdraw_cookies(request, response, app)
    await players.sign_out(app.db, player, device_id)


@router.get("/players/me/export", response_model=Export)
async def export_player(
    response: Response, player: Caller, device: CallingDevice, app: App
) -> StreamingResponse:
    """Download everything that is kept about the caller, as one JSON file."""
    response.headers["Content-Disposition"] = 'attachment; filename="canfield-race.json"'
    chunks = await accounts.export(app.db, Exporter(player, device, app.daily.today()))
    return StreamingResponse(chunks, headers=response.headers, media_type="application/json")


@pages.page("/me")
@pages.page("/link")
@access.open_to_strangers
async def own_page(request: Request) -> Response:
    return plain_page(request)
