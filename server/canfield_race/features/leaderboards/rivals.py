"""A profile, with the player's record against those whom they met in dailies and groups' deals."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Mapping
from datetime import date

from canfield_race.features.daily.rules import streaks
from canfield_race.features.daily.service import days_of
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.group_deals.store import GroupDealStore
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.store import BOARD, BoardStore
from canfield_race.features.profiles import service as profiles
from canfield_race.features.profiles.rules import outcome_against
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.storage import Database, in_batches
from canfield_race.wire import limits
from canfield_race.wire.players import Player
from canfield_race.wire.profiles import Profile

_AT_ONCE = 20


async def whole_profile(db: Database, player: Player, today: date) -> Profile:
    streak, best = streaks(*await days_of(db, player.id), today)
    return await profiles.profile(db, player, streak, best, await _met_apart(db, player.id))


async def _met_apart(db: Database, player_id: str) -> dict[str, Counter[str]]:
    """Wins, ties and losses against each person. They are not stored, so bans and strikes apply."""
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    async for orders in _fields(db, player_id):
        if own := orders.get(player_id):
            for rival, theirs in orders.items():
                if theirs and rival != player_id:
                    outcomes[rival][outcome_against(own, theirs)] += 1
    return outcomes


async def _fields(db: Database, player_id: str) -> AsyncIterator[Mapping[str, int]]:
    """Yield the order of each score in a deal that the player played. It is 0 for no score.

    In a daily, the rivals are the members of the player's groups, the smallest groups first.
    """
    joined = sorted(await groups.all_of(db, player_id), key=lambda group: len(group.members))
    members = (member for group in joined for member in group.members)
    people = list(dict.fromkeys((player_id, *members)))[: limits.GROUP_MEMBERS]

    async def of_daily(day: date) -> Mapping[str, int]:
        orders = await BoardStore(db).orders(BOARD, Span.day(day), people)
        return dict(zip(people, orders, strict=True)) if orders else {}

    async def of_deal(deal_id: str) -> Mapping[str, int]:
        listed = await AttemptStore(db).listed(deal_id)
        return {player: attempt.order for player, attempt in listed.items()}

    days = sorted(await HistoryStore(db).days_played(player_id)) if len(people) > 1 else []
    for orders in await in_batches(of_daily, days, _AT_ONCE):
        yield orders
    for deal_id in await GroupDealStore(db).ids_of(player_id):
        yield await of_deal(deal_id)
