"""Routes for stored matches."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from canfield_race.api import access
from canfield_race.api.crowds import Popular
from canfield_race.api.downloads import Column, CsvFile, Table, Workbook, player_columns, yes
from canfield_race.api.identity import Caller
from canfield_race.api.pages import Heading, PageRouter, page_once_known
from canfield_race.api.services import App
from canfield_race.features.matches import service as matches
from canfield_race.wire.fields import LimitOrZero, Offset
from canfield_race.wire.matches import Match, MatchList, MatchReport
from canfield_race.wire.text import inline

router = APIRouter()
pages = PageRouter()

_report = Popular(matches.report)


@router.get("/matches/{match_id}.xlsx", **Workbook.documented())
@access.open_to_strangers
async def get_match_workbook(match_id: str, app: App) -> Workbook:
    """Give a match as a workbook for a spreadsheet, with a row for each player."""
    return await Workbook.of(await _table(match_id, app))


@router.get("/matches/{match_id}.csv", **CsvFile.documented())
@access.open_to_strangers
async def get_match_spreadsheet(match_id: str, app: App) -> CsvFile:
    """Give a match as CSV, with a row for each player."""
    return CsvFile(await _table(match_id, app))


@router.get("/matches/{match_id}", response_model=MatchReport)
@access.open_to_strangers
async def get_match(match_id: str, request: Request, app: App) -> Response:
    """Give a match's table and the grid of its rounds, once its first round has closed."""
    return (await _report(app.db, match_id)).response(request)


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
        return await matches.with_round(app.db, player.id, record)
    return await matches.page(app.db, player.id, offset, limit)


@pages.page("/match/{match_id}")
@access.open_to_strangers
async def match_page(match_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        match = (await _report(app.db, match_id)).model
        title = f"{inline(match.name or 'Canfield match')}: {_verdict(match)}"
        return Heading(title, "The table of a Canfield solitaire match, and each round's replay.")

    return await page_once_known(request, heading())


def _verdict(match: Match) -> str:
    if not match.over:
        return f"the table after round {match.played} of {match.rounds}"
    best = [row for row in match.table if row.player in match.champions]
    names = {f"Team {row.team}" for row in best} if match.teams else [row.name for row in best]
    if len(names) == 1:
        return f"{inline(min(names))} won"
    return f"a {len(names)}-way tie for first" if names else "the final table"


async def _table(match_id: str, app: App) -> Table:
    match = (await _report(app.db, match_id)).model
    day = app.daily.date_at(match.started_at)
    return Table(f"canfield-match-{day}-{match.id[:4]}", list(_columns(match)))


def _columns(match: MatchReport) -> Iterator[Column]:
    """Which columns there are depends only on the match's terms and rounds."""
    rows = match.table
    yield from player_columns(rows)
    yield Column("Wins", [row.wins for row in rows])
    yield Column("Champion", [yes(row.player in match.champions) for row in rows])
    if match.teams:
        teams = [next((t for t in match.team_table if t.team == row.team), None) for row in rows]
        yield Column("Team", [row.team for row in rows])
        yield Column("Team rank", [team.rank if team else None for team in teams])
        yield Column("Team points", [team.points if team else None for team in teams])
    if match.format == "knockout":
        yield Column("Out after round", [row.out for row in rows])
    for index in range(match.played):
        yield from _round_columns(match, index)
    yield Column("Kind", ["program" if row.program else row.kind for row in rows])
    yield Column("Player id", [row.player for row in rows])


def _round_columns(match: MatchReport, index: int) -> Iterator[Column]:
    round = f"Round {index + 1}"
    points = [row.by_round[index] for row in match.table]
    runs = [match.grid[index].runs.get(row.player) for row in match.table]
    handicaps = [run.handicap if run and run.handicap else None for run in runs]
    head_starts = [run.head_start if run and run.head_start else None for run in runs]
    yield Column(f"{round} points", points)
    yield Column(f"{round} cards", [run.cards if run else None for run in runs])
    yield Column(f"{round} handicap", handicaps, rare=True)
    if match.head_starts:
        yield Column(f"{round} head start %", head_starts)
    yield Column(f"{round} seconds", [run.time_ms / 1000 if run else None for run in runs])
    if match.format == "knockout":
        # The table has decided whose run counts, and gives the others no points at all.
        for_fun = [yes(run and earned is None) for run, earned in zip(runs, points, strict=True)]
        yield Column(f"{round} for fun", for_fun, rare=True)
