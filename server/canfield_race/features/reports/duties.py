"""A report goes when it has been dealt with, and when its player or its result does."""

from msgspec.structs import replace

from canfield_race.features.duties import Cutoff, Exporter, Sections, nothing
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.reports.rules import with_merge, without_player
from canfield_race.features.reports.store import ReportStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database
from canfield_race.wire.profiles import Result
from canfield_race.wire.reports import NewReport


async def export(db: Database, exporter: Exporter) -> Sections:
    """Only the reports that the player made. Those about them could show who made them."""
    made = [
        each for each in await ReportStore(db).waiting() if exporter.player.id in each.reporters
    ]
    return {"reports": [NewReport(player=each.player, record=each.record) for each in made]}


async def rename(db: Database, player_id: str) -> None:
    """The report stays, or a player could shake it off by changing their name and back."""
    await ReportStore(db).change(
        lambda waiting: [
            replace(each, renamed=True) if (each.player, each.record) == (player_id, None) else each
            for each in waiting
        ]
    )


async def ban(db: Database, player_id: str) -> None:
    if (await PlayerStore(db).person(player_id)).banned:
        await erase(db, player_id)


async def strike(db: Database, _rooms: Rooms, _player_id: str, result: Result) -> None:
    await ReportStore(db).remove(lambda each: result.struck and each.record == result.record)


async def merge(db: Database, old: str, into: str) -> None:
    await ReportStore(db).change(lambda waiting: with_merge(waiting, old, into))


async def erase(db: Database, player_id: str, _alias: str = "") -> None:
    await ReportStore(db).change(lambda waiting: without_player(waiting, player_id))


async def prune(db: Database, cutoff: Cutoff) -> None:
    await ReportStore(db).remove(lambda each: cutoff.drops(each.at, each.day))


round_closed = credit = nothing
