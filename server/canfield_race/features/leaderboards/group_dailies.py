"""The daily among a group's members: their places, their reactions and each week's winners."""

from datetime import date

from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.leaderboards.boards import Boards, Days
from canfield_race.features.leaderboards.store import BoardStore, ReactionStore
from canfield_race.storage.database import Database
from canfield_race.wire.daily import NewReaction, Place, WeeklyWinners, WonWeek
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Named

WAITING_NAMED = 8


async def places(db: Database, boards: Boards, day: date, player_id: str) -> list[Place]:
    joined = await groups.all_of(db, player_id)
    return [await _place(boards, group, day, player_id) for group in joined]


async def _place(boards: Boards, group: Group, day: date, player_id: str) -> Place:
    rows = await boards.ranking(day, group.on_boards)
    waiting = [
        Named(player=member, name=entrant.name)
        for member, entrant in (await boards.entrants((day,), group.members)).items()
        if member != player_id and not (entrant.record or entrant.banned)
    ]
    return Place(
        **dict(groups.summary(group)),
        rank=next((row.rank for row in rows if row.player == player_id), None),
        total=len(rows),
        waiting=len(waiting),
        waiting_for=tuple(waiting[:WAITING_NAMED]),
    )


async def react(
    db: Database, boards: Boards, group: Group, day: date, by: str, reaction: NewReaction
) -> None:
    """A member has one reaction to each result, so a new one replaces it."""
    if reaction.player == by:
        raise Refusal("own_result", "You can react only to other members' results.")
    entrants = await boards.entrants((day,), {reaction.player}.intersection(group.members))
    entrant = entrants.get(reaction.player)
    if not (entrant and entrant.record and entrant.score):
        raise Refusal("no_such_result", "They have no result on this group's board for that day.")
    await ReactionStore(db).set(by, day, group.id, entrant.record, reaction.emoji)
    await BoardStore(db).changes.announce(by, public=False)


async def weekly_winners(
    boards: Boards, group: Group, days: Days, offset: int, limit: int
) -> WeeklyWinners:
    weeks = await boards.best_of_each_week(days, group.on_boards)
    page = weeks[::-1][offset : offset + limit]
    entrants = await boards.entrants((), {player for week in page for player in week.players})
    return WeeklyWinners(
        total=len(weeks),
        weeks=tuple(
            WonWeek(
                first_day=week.days[0],
                last_day=week.days[-1],
                winners=tuple(Named(player=p, name=entrants[p].name) for p in week.players),
                cards=week.score.cards,
                time_ms=week.score.time_ms,
            )
            for week in page
        ),
    )
