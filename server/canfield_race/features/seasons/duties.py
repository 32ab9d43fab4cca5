"""A player's standings in their groups' seasons, for an export."""

from canfield_race.features.duties import Duties, Exporter, Sections, nothing
from canfield_race.features.groups import service as groups
from canfield_race.features.seasons.service import Seasons
from canfield_race.storage.database import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    player_id, seasons = exporter.player.id, Seasons(db)
    joined = await groups.all_of(db, player_id)
    return {"standings": [await seasons.standing(group, player_id) for group in joined]}


DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    erase=nothing,
    prune=nothing,
)
