"""Writing down what an admin did."""

from canfield_race.features.admin.store import DeedStore, StoredDeed
from canfield_race.storage import Database
from canfield_race.wire.admin import AdminAction


async def log(
    db: Database,
    by: str | None,
    action: AdminAction,
    *,
    player: str | None = None,
    other: str | None = None,
    group: str | None = None,
    detail: str | None = None,
) -> None:
    """``by`` is the admin's id, or None for the command line. The log holds ids, never names."""
    await DeedStore(db).add(StoredDeed(db.clock.now(), action, by, player, other, group, detail))
