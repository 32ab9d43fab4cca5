"""Access to a private server: what a stranger may see, and who may become a player.

Every route and socket is closed to strangers unless it is marked ``open_to_strangers``.
"""

from collections.abc import Callable
from hmac import compare_digest
from typing import Any, TypeVar

from fastapi import Request

from canfield_race.api import quotas
from canfield_race.api.identity import visitor
from canfield_race.api.services import App, Services
from canfield_race.features.door import service as door
from canfield_race.features.groups import service as groups
from canfield_race.features.players import service as players
from canfield_race.settings import ServerSettings
from canfield_race.storage import CODE_LENGTH
from canfield_race.wire import masking
from canfield_race.wire.door import WayIn
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import ClientMessage, Configure, Say
from canfield_race.wire.players import NewPlayer, Player
from canfield_race.wire.text import clean_code, clean_passphrase, end_of_link

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_OPEN: set[object] = set()


def open_to_strangers(endpoint: Endpoint) -> Endpoint:
    """Mark a route or socket as one that anybody may use on a private server.

    It may show only the thing that an unguessable id in its path names. It must never give out a
    room's code or a group's invitation, because either of those admits its holder.
    """
    _OPEN.add(endpoint)
    return endpoint


def is_closed(endpoint: object, settings: ServerSettings) -> bool:
    return settings.private and endpoint not in _OPEN


def check(endpoint: object, player: Player | None, settings: ServerSettings) -> None:
    if player is None and is_closed(endpoint, settings):
        raise Refusal(
            "unknown_player", "This server is private, and this is for its players.", case="private"
        )


async def guard(request: Request, app: App) -> None:
    """The check for HTTP. The application puts it before every route, so none can leave it out."""
    endpoint = request.scope["endpoint"]
    if is_closed(endpoint, app.settings):
        check(endpoint, await visitor(request, app), app.settings)


def without_passphrase(message: ClientMessage, settings: ServerSettings) -> ClientMessage:
    """Strangers with a watch link read the chat and the room's name."""
    field = {Say: "text", Configure: "name"}.get(type(message))
    if not (settings.passphrase and field and (text := getattr(message, field))):
        return message
    masked = masking.without_passphrase(text, settings.passphrase.get_secret_value())
    return message.model_copy(update={field: masked})


async def admit(newcomer: NewPlayer, request: Request, app: Services) -> tuple[WayIn, str | None]:
    """A newcomer's way in, and whose invitation it is. A private server may refuse them."""
    passphrase = app.settings.passphrase
    if passphrase is None:
        return "open", None
    try:
        return await _check_newcomer(newcomer, passphrase.get_secret_value(), request, app)
    except Refusal as refusal:
        typed = filter(None, (newcomer.invitation, newcomer.passphrase))
        # The wrong guess has been counted by now, so this is no free way to try codes.
        if refusal.params.get("case") in ("invitation", "passphrase") and any(
            [await players.signs_in(app.db, text) for text in typed]
        ):
            raise Refusal(
                "not_admitted", "That is a player's own code. Sign in with it.", case="sign_in"
            ) from None
        raise


async def _check_newcomer(
    newcomer: NewPlayer, passphrase: str, request: Request, app: Services
) -> tuple[WayIn, str | None]:
    if newcomer.invitation:
        try:
            return "invitation", await _inviter(newcomer.invitation, request, app)
        except Refusal:
            if not newcomer.passphrase:
                raise
    if not newcomer.passphrase:
        raise Refusal(
            "not_admitted",
            "This server is private. To play, you need its passphrase or an invitation.",
            case="missing",
        )
    typed, right = map(clean_passphrase, (newcomer.passphrase, passphrase))
    async with quotas.guessed_passphrase(request, app):
        if not compare_digest(typed.encode(), right.encode()):
            raise Refusal("not_admitted", "That is not the passphrase.", case="passphrase")
    if await app.db.address.is_stopped(right):
        raise Refusal(
            "not_admitted",
            "The passphrase no longer lets newcomers in. Ask a player for an invitation.",
            case="stopped",
        )
    return "passphrase", None


async def _inviter(invitation: str, request: Request, app: Services) -> str:
    """A room's code admits people until the room is locked. They can then only watch."""
    try:
        if len(clean_code(invitation)) != CODE_LENGTH:
            group = await groups.invited_to(app.db, end_of_link(invitation))
            await _check_still_admits(group.invited_by, group.generation, app)
            return group.invited_by
        async with quotas.guessed_room(invitation, None, request, app) as replica:
            room = await replica.current()
    except Refusal as refusal:
        if refusal.code not in ("no_such_room", "no_such_group"):
            raise
        raise Refusal(
            "not_admitted", "This invitation is wrong, or no longer works.", case="invitation"
        ) from None
    if room.solo:
        raise Refusal(
            "not_admitted", "This is someone's solo game, not an invitation.", case="solo"
        )
    await _check_still_admits(room.maker, room.generation, app)
    if room.settings.locked:
        raise Refusal(
            "not_admitted",
            "The host has locked this room's seats.",
            case="locked",
            watch_code=room.watch_code,
        )
    return room.maker


async def _check_still_admits(inviter: str, generation: int, app: Services) -> None:
    if not await door.still_admits(app.db, inviter, generation):
        raise Refusal(
            "not_admitted",
            "This invitation no longer lets newcomers in. Ask for a new one.",
            case="ended",
        )
