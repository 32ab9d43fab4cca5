"""Routes for stored matches."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response

from canfield_race.api import door
from canfield_race.api.identity import Caller
from canfield_race.api.paging import LimitOrZero, Offset
from canfield_race.api.services import App
from canfield_race.api.spreadsheet import Cell, Spreadsheet
from canfield_race.community import match_pages
from canfield_race.wire.matches import MatchList, MatchReport, MatchRow

router = APIRouter()


@router.get(
    "/matches/{match_id}.csv",
    response_class=Response,
    responses={200: {"content": {Spreadsheet.media_type: {}}}},
)
@door.open_to_strangers
async def get_match_spreadsheet(match_id: str, app: App) -> Spreadsheet:
    """Give a match as a spreadsheet, with a row for each player."""
    match = await match_pages.report(app.store, match_id)
    day = datetime.fromtimestamp(match.started_at / 1000, app.settings.daily_timezone).date()
    return Spreadsheet(_rows(match), f"canfield-match-{day}-{match.id[:4]}.csv")


@router.get("/matches/{match_id}")
@door.open_to_strangers
async def get_match(match_id: str, app: App) -> MatchReport:
    """Give a match's table and the grid of its rounds, once its first round has closed."""
    return await match_pages.report(app.store, match_id)


@router.get("/players/me/matches")
async def list_own_matches(
    player: Caller,
    app: App,
    offset: Offset = 0,
    limit: LimitOrZero = 25,
    record: Annotated[str | None, Query(max_length=100)] = None,
) -> MatchList:
    """List the matches that the caller played in or hosted, or only the one with this `record`."""
    if record is not None:
        return await match_pages.with_round(app.store, player.id, record)
    return await match_pages.page(app.store, player.id, offset, limit)


def _rows(match: MatchReport) -> Iterator[list[Cell]]:
    """The headings and then the table. The columns depend only on the match's terms and rounds."""
    headings: list[Cell] = ["Rank", "Name", "Points", "Cards", "Seconds", "Wins", "Champion"]
    if match.teams:
        headings += ["Team", "Team rank", "Team points"]
    if match.format == "knockout":
        headings.append("Out after round")
    for number in range(1, match.played + 1):
        headings += [f"Round {number} {what}" for what in ("points", "cards", "seconds")]
    yield [*headings, "Kind", "Player id"]
    yield from (_cells(match, row) for row in match.table)


def _cells(match: MatchReport, row: MatchRow) -> list[Cell]:
    cells: list[Cell] = [row.rank, row.name, row.points, row.cards, row.time_ms / 1000, row.wins]
    cells.append("yes" if row.player in match.champions else None)
    for team in match.team_table:
        if team.team == row.team:
            cells += [team.team, team.rank, team.points]
    if match.format == "knockout":
        cells.append(row.out)
    for points, round in zip(row.by_round, match.grid, strict=True):
        run = round.runs.get(row.player)
        cells += [points, run.cards, run.time_ms / 1000] if run else [None] * 3
    return [*cells, "program" if row.program else row.kind, row.player]
