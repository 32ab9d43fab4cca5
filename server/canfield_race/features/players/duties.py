"""An account's part in an export and an erasure."""

from canfield_race.features.duties import Duties, Exporter, Sections, nothing
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage.database import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    player, device, _ = exporter
    return {
        "options": await PlayerStore(db).options(player.id, device),
        "devices": (await players.devices(db, player, device)).devices,
    }


async def erase(db: Database, player_id: str, _alias: str) -> None:
    await PlayerStore(db).delete(player_id)


DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    erase=erase,
    prune=nothing,
)
