"""Routes for the daily's leaderboards, and for the daily among a group's members."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from canfield_race.api import quotas
from canfield_race.api.identity import Caller, Visitor
from canfield_race.api.services import App
from canfield_race.api.sockets import OpenSocket, SocketVisitor, id_of
from canfield_race.features.daily.routes import NamedDay
from canfield_race.features.daily.rules import month_of
from canfield_race.features.deals import service as deals
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.rules import Span, SpanKind
from canfield_race.wire.daily import PacerList
from canfield_race.wire.errors import Refusal
from canfield_race.wire.fields import Limit, Model, Offset
from canfield_race.wire.from_client import ClientMessage
from canfield_race.wire.leaderboards import Leaderboard, NewReaction, PlaceList, WeeklyWinners
from canfield_race.wire.records import Record

router = APIRouter()
sockets = APIRouter()


async def _own_group(group_id: str, player: Caller, app: App) -> Group:
    return await groups.of_member(app.db, group_id, player.id)


OwnGroup = Annotated[Group, Depends(_own_group)]


class Page(Model):
    offset: Offset = 0
    limit: Limit = leaderboards.PAGE


class BoardPage(Page):
    span: SpanKind = "day"
    group: str | None = None


@router.get("/daily/{day}/leaderboard")
async def get_leaderboard(
    day: NamedDay, page: Annotated[BoardPage, Query()], viewer: Visitor, app: App
) -> Leaderboard:
    """Give one page of the leaderboard of a day or its week, for everyone or for one group.

    A group also has boards for the day's `month`, and for `all` the days up to it.
    """
    viewer_id = viewer.id if viewer else None
    members = await groups.members(app.db, page.group, viewer_id)
    match page.span:
        case "day":
            span = Span.day(day)
        case "week":
            span = Span.week(day)
        case _ if members is None:
            raise Refusal(
                "bad_request", "Only a group has boards for a month and all time.", case="span"
            )
        case "month":
            span = Span("month", month_of(day))
        case "all":
            span = Span("all", await app.daily.all_days(day))
    query = leaderboards.Query(span, members, page.offset, page.limit, page.group)
    return await app.boards.read(query, viewer_id)


@router.get("/daily/{day}/pacers")
async def get_pacers(player: Caller, day: NamedDay, app: App) -> PacerList:
    """Give the counts on the clock of the caller's groups' finished members, or else a bot's."""
    finishers = {
        finisher
        for group in await groups.all_of(app.db, player.id)
        for finisher in await leaderboards.finishers(app.boards, group, day)
        if finisher.player != player.id
    }
    ghosts = await app.pacers.ghosts(finishers)
    return PacerList(pacers=ghosts or (await app.pacers.bot(await app.daily.deal_of(day)),))


@router.get("/daily/{day}/places")
async def get_places(player: Caller, day: NamedDay, app: App) -> PlaceList:
    """Give the caller's place that day in each of their groups, and who has not played."""
    joined = await groups.all_of(app.db, player.id)
    places = [await leaderboards.place(app.boards, group, day, player.id) for group in joined]
    return PlaceList(places=tuple(places))


@router.post("/groups/{group_id}/daily/{day}/reactions", status_code=204)
async def react(
    group: OwnGroup, day: NamedDay, body: NewReaction, request: Request, player: Caller, app: App
) -> None:
    """React to another member's result, in place of any earlier reaction. Null takes it back."""
    await quotas.new_reaction(request, player, app)
    await leaderboards.react(app.db, app.boards, group, day, player.id, body)


@router.get("/groups/{group_id}/daily/{day}/race")
async def get_daily_race(group: OwnGroup, day: NamedDay, player: Caller, app: App) -> Record:
    """Give the group's runs of an opened daily as one race: the best 20, with the caller's."""
    finishers = await leaderboards.finishers(app.boards, group, day)
    return await deals.as_one_race(app.db, finishers, player.id)


@router.get("/groups/{group_id}/winners")
async def get_weekly_winners(
    group: OwnGroup, page: Annotated[Page, Query()], app: App
) -> WeeklyWinners:
    """Give one page of the winners of the group's finished weeks, newest first."""
    span = Span("all", await app.daily.finished_weeks(group.created_at))
    return await leaderboards.weekly_winners(app.boards, group, span, page.offset, page.limit)


@sockets.websocket("/daily")
async def follow_leaderboard(
    socket: OpenSocket, player: SocketVisitor, app: App, group: str | None = None
) -> None:
    async def refuse(message: ClientMessage) -> None:
        refusal = Refusal("bad_message", "This socket takes only ping.", case="ping_only")
        socket.viewer.refuse(refusal, id_of(message))

    async with app.live_board.follow(socket.viewer, player.id if player else None, group):
        await socket.listen(refuse, app.db.clock.now)
