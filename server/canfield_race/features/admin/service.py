"""Who is an admin, and the log of what admins did."""

from canfield_race.features.admin.store import DeedStore, OfferStore, StoredDeed
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import Database, random_id
from canfield_race.wire.admin import AdminAction
from canfield_race.wire.errors import Refusal
from canfield_race.wire.text import clean_code


async def log(
    db: Database,
    by: str | None,
    action: AdminAction,
    *,
    player: str | None = None,
    group: str | None = None,
) -> None:
    """``by`` is the admin's id, or None for the command line. The log holds ids, never names."""
    await DeedStore(db).add(StoredDeed(db.clock.now(), action, by, player, group))


async def set_flag(db: Database, player_id: str, is_admin: bool) -> None:
    account = await players.account_of(db, player_id)
    if is_admin:
        players.check_not_banned(account)
        await OfferStore(db).end_all()
    await PlayerStore(db).update(player_id, admin=int(is_admin))
    await PlayerStore(db).update_expiry(player_id)


async def offer_first(db: Database) -> str | None:
    """The secret of a link that makes the first admin, unless there is an admin."""
    if await _has_admin(db):
        return None
    await OfferStore(db).add(secret := random_id())
    return secret


async def take_offer(db: Database, link: str) -> None:
    """A restore can bring an admin back while a link is still out."""
    secret = clean_code(link.rpartition("#")[2]).lower()
    if not await OfferStore(db).take(secret) or await _has_admin(db):
        raise Refusal(
            "no_such_secret",
            "This link is incomplete, used or out of date. "
            "A server with no admin prints one when it starts.",
            case="first_admin",
        )


async def _has_admin(db: Database) -> bool:
    return any([entry.admin async for entry in PlayerStore(db).roster()])
