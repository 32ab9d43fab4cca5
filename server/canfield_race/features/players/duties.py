"""An account's part in an export and an erasure."""

from canfield_race.features.duties import Exporter, Sections, nothing
from canfield_race.features.players import service as players
from canfield_race.features.players.sign_in_store import SecretStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    player, device, _ = exporter
    account = await players.account_of(db, player.id)
    return {
        "options": account.options(device),
        "last_seen": account.seen,
        "devices": (await players.devices(db, player, device)).devices,
    }


async def merge(db: Database, old: str, into: str) -> None:
    await SecretStore(db).hand_over_account(old, into)


async def erase(db: Database, player_id: str, _alias: str) -> None:
    await SecretStore(db).delete_recovery_keys(player_id)
    await PlayerStore(db).delete(player_id)


round_closed = credit = rename = ban = strike = prune = nothing
