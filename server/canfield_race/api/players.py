"""Routes for players."""

from fastapi import APIRouter, Depends, Request, Response

from canfield_race.api import quotas
from canfield_race.api.identity import COOKIE, Caller, Visitor, set_cookie, token_of
from canfield_race.api.services import App
from canfield_race.community import players
from canfield_race.wire.http import Credentials, NewName, NewPlayer, Player, Session

router = APIRouter()


@router.post("/players", dependencies=[Depends(quotas.new_player)])
async def create_player(
    request: Request, response: Response, app: App, body: NewPlayer | None = None
) -> Credentials:
    guest = await players.welcome(app.store.players, body.name if body else None)
    set_cookie(response, guest.token, request, app)
    return guest


@router.patch("/players/me")
async def rename_player(body: NewName, player: Caller, app: App) -> Player:
    return await players.rename(app.store.players, player, body.name)


@router.get("/session")
async def get_session(request: Request, response: Response, player: Visitor, app: App) -> Session:
    """Every page asks this as it loads, so each visit renews the cookie."""
    token = token_of(request)
    if player and token and token == request.cookies.get(COOKIE):
        set_cookie(response, token, request, app)
    return Session(player=player, base_url=app.base_url)
