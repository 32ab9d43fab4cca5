"""A ban ends being an admin. The log names players, so it is exported, erased and pruned."""

from canfield_race.features.admin.store import DeedStore
from canfield_race.features.duties import Cutoff, Exporter, Sections, nothing
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import Database
from canfield_race.wire.admin import Deed


async def export(db: Database, exporter: Exporter) -> Sections:
    """What was done by the player or to them, without saying who else it concerned."""
    deeds = await DeedStore(db).naming(exporter.player.id)
    return {"moderation": [Deed.model_validate(deed, from_attributes=True) for deed in deeds]}


async def ban(db: Database, player_id: str) -> None:
    account = await PlayerStore(db).get(player_id)
    if account and account.banned and account.admin:
        await PlayerStore(db).update(player_id, admin=0)


async def merge(db: Database, old: str, into: str) -> None:
    await DeedStore(db).replace_player(old, into)


async def erase(db: Database, player_id: str, alias: str) -> None:
    await DeedStore(db).replace_player(player_id, alias)


async def prune(db: Database, cutoff: Cutoff) -> None:
    await DeedStore(db).remove_before(cutoff.at)


round_closed = credit = rename = strike = nothing
