"""Exporting a player's streaks. Other features keep the rest of what they have of a daily."""

from canfield_race.features.daily.rules import streaks
from canfield_race.features.daily.service import days_of
from canfield_race.features.duties import Duties, Exporter, Sections, nothing
from canfield_race.features.profiles import service as profiles
from canfield_race.storage import Database


async def export(db: Database, exporter: Exporter) -> Sections:
    streak, best = streaks(*await days_of(db, exporter.player.id), exporter.today)
    return {"profile": await profiles.profile(db, exporter.player, streak, best)}


DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=export,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    merge=nothing,
    erase=nothing,
    prune=nothing,
)
