"""The admin's routes for the door: who came in lately, and shutting the ways in."""

from fastapi import APIRouter

from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.door import service as door
from canfield_race.wire.door import Door
from canfield_race.wire.fields import Limit
from canfield_race.wire.text import clean_passphrase

router = APIRouter()


@router.get("/admin/door")
async def get_door(app: App, limit: Limit = 50) -> Door:
    """Say which ways in are open, and list the latest players to come."""
    passphrase = app.settings.passphrase and app.settings.passphrase.get_secret_value()
    stopped = passphrase and await app.db.address.is_stopped(clean_passphrase(passphrase))
    return Door(
        private=app.settings.private,
        passphrase_stopped=bool(stopped),
        newcomers=tuple(await door.newcomers(app.db, limit)),
    )


@router.delete("/admin/door/invitations", status_code=204)
async def end_invitations(admin: Caller, app: App) -> None:
    """Stop every room's code and group's link that exists from letting newcomers in."""
    await door.end_invitations(app.db, admin.id)


@router.delete("/admin/door/passphrase", status_code=204)
async def stop_passphrase(admin: Caller, app: App) -> None:
    """Stop the passphrase from admitting anybody. A start with another one opens that way again."""
    await door.stop_passphrase(app.db, admin.id)
