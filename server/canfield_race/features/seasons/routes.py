"""Routes for a group's seasons."""

from fastapi import APIRouter, Request, Response

from canfield_race.api.crowds import Built, Popular
from canfield_race.api.downloads import Column, CsvFile, Table, Workbook, player_columns, yes
from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.seasons import service as seasons
from canfield_race.storage import Database
from canfield_race.wire.players import Player
from canfield_race.wire.seasons import ClosingSeason, Season

router = APIRouter()


@router.get("/groups/{group_id}/season.xlsx", **Workbook.documented())
async def get_season_workbook(
    group_id: str, player: Caller, app: App, number: int | None = None
) -> Workbook:
    """Give a season's table as a workbook, with a row for each member who has played."""
    return await Workbook.of(_table(group_id, (await _season(app, group_id, player, number)).model))


@router.get("/groups/{group_id}/season.csv", **CsvFile.documented())
async def get_season_spreadsheet(
    group_id: str, player: Caller, app: App, number: int | None = None
) -> CsvFile:
    """Give a season's table as CSV, with a row for each member who has played."""
    return CsvFile(_table(group_id, (await _season(app, group_id, player, number)).model))


@router.get("/groups/{group_id}/season", response_model=Season)
async def get_season(
    group_id: str, request: Request, player: Caller, app: App, number: int | None = None
) -> Response:
    """Give the open season, or the one with this `number`, with the ratings and the honours."""
    return (await _season(app, group_id, player, number)).response(request)


@router.post("/groups/{group_id}/season/close")
async def close_season(group_id: str, body: ClosingSeason, player: Caller, app: App) -> Season:
    """As the owner, close the open season and begin the next. This gives the closed one."""
    group = await groups.of_member(app.db, group_id, player.id)
    await seasons.close(app.db, group, player.id, body.number)
    return await seasons.show(app.db, group, body.number)


async def _season(app: App, group_id: str, player: Player, number: int | None) -> Built[Season]:
    await groups.of_member(app.db, group_id, player.id)
    return await _for_any_member(app.db, group_id, number)


@Popular
async def _for_any_member(db: Database, group_id: str, number: int | None) -> Season:
    if group := await GroupStore(db).get(group_id):
        return await seasons.show(db, group, number)
    raise groups.NotAMember


def _table(group_id: str, season: Season) -> Table:
    rows, champions = season.table, season.leaders if season.closed_at else ()
    ratings = {each.player: each.rating for each in season.ratings}
    columns = (
        *player_columns(rows),
        Column("Rounds won", [row.wins for row in rows]),
        Column("Matches", [row.matches for row in rows]),
        Column("Matches won", [row.titles for row in rows]),
        Column("Champion", [yes(row.player in champions) for row in rows]),
        Column("Rating today", [ratings.get(row.player) for row in rows]),
        Column("Program", [yes(row.program) for row in rows], rare=True),
        Column("Player id", [row.player for row in rows]),
    )
    return Table(f"canfield-season-{season.number}-{group_id[:4]}", columns)
