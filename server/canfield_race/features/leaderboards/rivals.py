"""A profile, with the player's record against those whom they met in dailies and groups' deals."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from datetime import date
from operator import eq, gt

from canfield_race.features.daily.rules import streaks
from canfield_race.features.daily.service import days_of
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.group_deals.store import GroupDealStore
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards.rules import Orders, Span
from canfield_race.features.leaderboards.store import BOARD, BoardStore
from canfield_race.features.profiles import service as profiles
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
    async for players, deals in _fields(db, player_id):
        own, *others = zip(*deals, strict=True)
        for rival, theirs in zip(players[1:], others, strict=True):
            # Years of dailies are too many pairs for a loop. Every score's order is below 0.
            losses, ties = sum(map(gt, own, theirs)), sum(map(eq, own, theirs))
            if met := len(theirs) - theirs.count(0):
                outcomes[rival].update(wins=met - losses - ties, ties=ties, losses=losses)
    return outcomes


async def _fields(db: Database, player_id: str) -> AsyncIterator[tuple[list[str], list[Orders]]]:
    """Yield some players, with the given one first, and their orders in deals that that one played.

    An order is 0 for no score. In a daily, the rivals are the members of the player's groups, the
    smallest groups first.
    """
    joined = sorted(await groups.all_of(db, player_id), key=lambda group: len(group.members))
    members = (member for group in joined for member in group.members)
    people = list(dict.fromkeys((player_id, *members)))[: limits.GROUP_MEMBERS]

    async def of_daily(day: date) -> Orders | None:
        return await BoardStore(db).orders(BOARD, Span.day(day), people)

    days = sorted(await HistoryStore(db).days_played(player_id)) if len(people) > 1 else []
    if played := [each for each in await in_batches(of_daily, days, _AT_ONCE) if each and each[0]]:
        yield people, played
    for deal_id in await GroupDealStore(db).ids_of(player_id):
        listed = await AttemptStore(db).listed(deal_id)
        if own := listed.pop(player_id, None):
            yield [player_id, *listed], [[own.order, *(each.order for each in listed.values())]]
