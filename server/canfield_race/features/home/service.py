"""Gathering a player's home page from their groups' rooms and boards.

Ranking a group means looking up all its members, so only one group's boards are read.
"""

import asyncio
from datetime import date
from itertools import takewhile

from canfield_race.features.daily.rules import DAY
from canfield_race.features.daily.service import Daily
from canfield_race.features.group_deals import service as group_deals
from canfield_race.features.groups import room as group_room
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.service import Boards, Query
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database
from canfield_race.wire.home import Aftermath, GroupNews, Home, HomeGroup
from canfield_race.wire.leaderboards import WonWeek
from canfield_race.wire.players import Named

TOP_PLACES = 3

NEAREST_ABOVE = 10


async def show(
    db: Database, rooms: Rooms, boards: Boards, daily: Daily, player_id: str, wanted: str | None
) -> Home:
    joined, now = await groups.all_of(db, player_id), db.clock.now()

    async def listed(group: Group) -> HomeGroup:
        return HomeGroup(
            **dict(groups.summary(group)),
            room=await group_room.who_is_in(db, rooms, group.room) if group.room else None,
            night=group.night.shown(now) if group.night else None,
        )

    chosen = max(joined, key=lambda group: (group.id == wanted, len(group.members)), default=None)
    return Home(
        now=now,
        groups=tuple(await asyncio.gather(*map(listed, joined))),
        deals=tuple(await group_deals.waiting_for(db, player_id, joined)),
        news=await _news(db, boards, daily, chosen, player_id) if chosen else None,
    )


async def _news(
    db: Database, boards: Boards, daily: Daily, group: Group, player_id: str
) -> GroupNews:
    today = daily.today()
    board = await boards.read(Query(Span.day(today), group.on_boards, limit=TOP_PLACES), player_id)
    below = (board.you,) if board.you and board.you not in board.standings else ()
    return GroupNews(
        group=group.id,
        places=board.standings + below,
        played=board.total,
        aftermath=await _aftermath(
            db, boards, group, today if board.you else today - DAY, player_id
        ),
        deal=await group_deals.last_played(db, group, player_id, NEAREST_ABOVE),
        last_week=await _last_week(boards, daily, group),
    )


async def _aftermath(
    db: Database, boards: Boards, group: Group, day: date, player_id: str
) -> Aftermath | None:
    span = Span.day(day)
    rows = (await boards.of_group(span, group.on_boards)).rows
    own = next((row for row in rows if row.player == player_id), None)
    if own is None:
        return None
    above = [row.player for row in rows if row.rank < own.rank][-NEAREST_ABOVE:]
    ids = [player_id, *above]
    found = await asyncio.gather(*(HistoryStore(db).dailies(each, [day]) for each in ids))
    finished = {each: result.at for each, [result] in zip(ids, found, strict=True) if result}
    in_order = sorted(finished, key=finished.__getitem__, reverse=True)
    later = takewhile(lambda each: each != player_id, in_order)
    board = await boards.read(Query(span, group.on_boards, limit=0, group=group.id), player_id)
    return Aftermath(
        day=day,
        beaten_by=tuple(
            Named(player=each, name=entrant.person.name)
            for each, entrant in (await boards.entrants(span, later)).items()
        ),
        reactions=board.you.reactions if board.you else (),
    )


async def _last_week(boards: Boards, daily: Daily, group: Group) -> WonWeek | None:
    """There is no winner while a run may still end, or if the group is younger than the week."""
    week = Span.week(daily.today() - 7 * DAY)
    if not daily.date_at(group.created_at) <= week.days[-1] <= await daily.last_finished_sunday():
        return None
    won = await leaderboards.weekly_winners(boards, group, week, offset=0, limit=1)
    return next(iter(won.weeks), None)
