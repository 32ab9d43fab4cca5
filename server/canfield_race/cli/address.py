"""Noticing at the start that the server has a new address, or another passphrase or none."""

import logging
import shlex
from contextlib import aclosing
from urllib.parse import urlsplit

from canfield_race.features.players.store import PlayerStore
from canfield_race.settings import THIS_MACHINE, ServerSettings
from canfield_race.storage import Database, open_database
from canfield_race.storage.preflight import CannotStart
from canfield_race.wire.text import clean_passphrase

log = logging.getLogger(__name__)


async def remember(redis_url: str, url: str, settings: ServerSettings) -> str | None:
    """Store this start's address. Returns what to tell the operator, if anybody is cut off."""
    async with open_database(redis_url) as db:
        news = await _remember_privacy(db, settings), await _remember_url(db, url, settings)
    return "\n\n".join(filter(None, news)) or None


async def _remember_privacy(db: Database, settings: ServerSettings) -> str | None:
    """Whoever got in while a passphrase was forgotten would stay in, so that start is refused."""
    if not (settings.private or settings.open) and await db.address.was_private():
        raise CannotStart(
            "This server is private, and was started without its passphrase. "
            "Give --passphrase, or --open to let in anyone who has its address."
        )
    passphrase = settings.passphrase and clean_passphrase(settings.passphrase.get_secret_value())
    is_new = await db.address.remember_passphrase(passphrase or None)
    if passphrase and await db.address.is_stopped(passphrase):
        return "An admin has stopped this passphrase, so it lets nobody in. Give another one."
    if is_new:
        return (
            "The passphrase is new, so earlier rooms' codes and groups' invitations no longer let\n"
            "newcomers onto the server. Whoever is already a player can still use them."
        )
    return None


async def _remember_url(db: Database, url: str, settings: ServerSettings) -> str | None:
    shared = urlsplit(url).hostname not in THIS_MACHINE
    # Friends know only the last shared address, whatever private starts came after it.
    old = (shared and await db.address.last_shared()) or await db.address.last()
    await db.address.remember(url, shared=shared)
    if not (old and cuts_players_off(old, url, only_address=bool(settings.public_url))):
        return None
    async with aclosing(PlayerStore(db).everyone()) as players:
        if await anext(players, None) is None:
            return None
    log.warning(
        "The address has changed",
        extra={
            "cause": "Browsers keep their players by address, so players arrive as new guests.",
            "remedy": "Go back to the old address, or send them links from `admin link`.",
        },
    )
    folder = settings.private_folder
    where = f"--data-dir {shlex.quote(str(folder.absolute()))}" if folder else "--redis-url URL"
    return (
        f"The address has changed. It used to be {old}\n"
        "Browsers keep their players by address, so those who played there will arrive here as\n"
        "new guests. Nothing is deleted. Each can sign in with their recovery key, or with a link\n"
        f"that you make: `canfield-race admin find NAME {where}`,\n"
        f"then `canfield-race admin link PLAYER {where}`.\n"
        "To spare them this, go back to the old address. docs/hosting.md says how to keep one."
    )


def cuts_players_off(old_url: str, new_url: str, only_address: bool) -> bool:
    """A cookie goes to every port of its host, but one from ``https`` never goes to ``http``."""
    old, new = urlsplit(old_url), urlsplit(new_url)
    if old.hostname in THIS_MACHINE and not only_address:
        return False  # The operator can still open the server there.
    return old.hostname != new.hostname or (old.scheme, new.scheme) == ("https", "http")
