"""Posting a group's deal, playing it, and closing it.

A deal closes when every member has a result, or when its time is up and no run is under way.
Whoever is a member at that moment is waited for, unless they are banned. A result stays when its
player leaves the group.
"""

import asyncio
import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from canfield_race.features.deals import service as deals
from canfield_race.features.deals.pacers import Finisher
from canfield_race.features.deals.service import CreateRoom, SharedDeal
from canfield_race.features.deals.store import AttemptStore, StoredAttempt, StoredDeal
from canfield_race.features.group_deals.results import as_match, ranks_of
from canfield_race.features.group_deals.store import GroupDealStore, PostedDeal
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import MatchRecord
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.store import RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.room import new_rooms
from canfield_race.room.room import Room
from canfield_race.room.round import Deal
from canfield_race.storage import Database, Job, random_id
from canfield_race.wire import deals as wire
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Named, Player
from canfield_race.wire.text import clean_id

HOUR_MS = 3_600_000

CHECK_EVERY_MS = 60_000
"""A deal also closes because the last member whom it waited for has left or been banned."""

LATEST_CLOSED = 3
"""How many closed deals a group's list has."""

NEWS_MS = 48 * HOUR_MS
"""For how long after its closing a deal is news."""


class DealClosing(Job, frozen=True, tag="deal-closing"):
    """Look at a group's deal now and then, until it has closed."""

    deal: str


class NoSuchDeal(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_deal", "None of your groups has such a deal.")


async def of_member(db: Database, deal_id: str, player_id: str) -> tuple[PostedDeal, Group]:
    deal = await GroupDealStore(db).get(clean_id(deal_id))
    group = await GroupStore(db).get(deal.group) if deal else None
    if not (deal and group and player_id in group.members):
        raise NoSuchDeal
    return deal, group


async def post(
    db: Database, rooms: Rooms, group_id: str, by: str, wanted: wire.NewDeal, deal_id: str
) -> None:
    if len(await _startable(db, group_id)) >= limits.OPEN_DEALS:
        raise Refusal(
            "too_many_deals",
            f"A group has at most {limits.OPEN_DEALS} deals open at a time.",
            limit=limits.OPEN_DEALS,
        )
    cards = StoredDeal.of(await rooms.dealer.deal(wanted.grade))
    now = db.clock.now()
    # The job comes first, so that no crash leaves a deal which nothing will close.
    await db.jobs.add(DealClosing(deal_id, at=db.clock.steady() + CHECK_EVERY_MS))
    await GroupDealStore(db).add(
        PostedDeal(deal_id, group_id, by, now, now + wanted.hours * HOUR_MS, cards)
    )


def cards_of(deal: PostedDeal) -> Deal:
    return dataclasses.replace(deal.cards.as_deal(), posted=deal.terms)


async def attempt(
    db: Database, rooms: Rooms, deal: PostedDeal, player: Player, create_room: CreateRoom
) -> RoomCodes:
    """A member who has started gets their room again, even when the deal's time is up."""
    codes, phase = await deals.latest_room(db, rooms, deal.id, player.id)
    if codes and phase and phase != "lobby":
        return codes
    if await AttemptStore(db).get(deal.id, [player.id]):
        raise Refusal("one_round", "You have played this deal.", case="deal")
    if not deal.can_start(db.clock.now()):
        raise Refusal("deal_over", "This deal can't be started any more.")

    def room_for(player: Player) -> Room:
        cards = dataclasses.replace(cards_of(deal), id=random_id())
        return new_rooms.group_deal(player, cards, db.clock.now())

    shared = SharedDeal(deal.id, deal.cards.deck, deal.terms.opens_at, room_for)
    return await deals.attempt(db, rooms, shared, player, create_room)


async def yet_to_play(db: Database, deal: PostedDeal) -> list[str]:
    group = None if deal.closed_at else await GroupStore(db).get(deal.group)
    members = group.members if group else ()
    played = await AttemptStore(db).get(deal.id, members)
    people = await PlayerStore(db).look_up(each for each in members if each not in played)
    return [member for member, person in people.items() if person.active]


async def close_if_due(db: Database, rooms: Rooms, deal: PostedDeal) -> bool:
    """Returns whether the deal is closed, with all that follows from that."""
    waiting = await yet_to_play(db, deal)
    if waiting and db.clock.now() < deal.ends_at:
        return False
    for member in waiting:  # Looking at a room records a run that ended while no server was on.
        _, phase = await deals.latest_room(db, rooms, deal.id, member)
        if phase not in (None, "lobby") and not await AttemptStore(db).get(deal.id, [member]):
            return False
    await close(db, deal.id)
    return True


async def close(db: Database, deal_id: str) -> None:
    """Open the runs' records, and count the deal. This is safe to repeat."""
    store, now = GroupDealStore(db), db.clock.now()
    await store.change(deal_id, lambda old: replace(old, closed_at=old.closed_at or now))
    if (deal := await store.get(deal_id)) and deal.closed_at:
        for each in (await AttemptStore(db).every(deal_id)).values():
            await RecordStore(db).open_from(each.record, deal.closed_at)
        await recount(db, deal_id)


async def recount(db: Database, deal_id: str) -> None:
    """Make a closed deal's match agree with its attempts. Playing alone earns no points."""

    async def match() -> MatchRecord | None:
        deal, attempts = await GroupDealStore(db).get(deal_id), AttemptStore(db)
        if not (deal and deal.closed_at and (every := await attempts.every(deal_id))):
            return None
        if len(every) < 2 and not await MatchStore(db).get(deal_id):
            return None
        return as_match(deal, every, await attempts.listed(deal_id))

    async def store(record: MatchRecord | None) -> None:
        if record:
            await matches.store(db, record, combine=lambda _stored, offered: offered)

    await deals.copy_latest(match, store)


async def finishers(db: Database, deal_id: str) -> list[Finisher]:
    listed = await AttemptStore(db).listed(deal_id)
    people = await PlayerStore(db).look_up(listed)
    return [
        Finisher(each.order, player, people[player].name, each.record, each.program)
        for player, each in listed.items()
    ]


async def beaten_by(db: Database, deal_id: str, player_id: str) -> list[str]:
    """The players whose runs rank below this player's."""
    ranks = ranks_of(await AttemptStore(db).listed(deal_id))
    return [other for other, rank in ranks.items() if rank > ranks.get(player_id, len(ranks))]


async def waiting_for(
    db: Database, player_id: str, groups: Iterable[Group]
) -> list[wire.WaitingDeal]:
    """The deals that the player can still start, the one that ends soonest first."""

    async def shown(deal: PostedDeal, group: Group) -> wire.WaitingDeal | None:
        played = await AttemptStore(db).get(deal.id, [player_id])
        return None if played else await _summary(db, deal, group)

    async def in_group(group: Group) -> list[wire.WaitingDeal | None]:
        return await asyncio.gather(*(shown(d, group) for d in await _startable(db, group.id)))

    found = await asyncio.gather(*map(in_group, groups))
    return sorted((deal for each in found for deal in each if deal), key=lambda deal: deal.ends_at)


async def last_played(
    db: Database, group: Group, player_id: str, most_named: int
) -> wire.PlayedDeal | None:
    """The player's place in the newest deal that is still news, and who has pushed them down."""
    attempts, now = AttemptStore(db), db.clock.now()
    for deal in await GroupDealStore(db).of_group(group.id, most=limits.OPEN_DEALS + LATEST_CLOSED):
        old = deal.closed_at and now - deal.closed_at > NEWS_MS
        if old or not await attempts.listed_by(deal.id, player_id):
            continue
        listed = await attempts.listed(deal.id)
        ranks = ranks_of(listed)
        if rank := ranks.get(player_id):
            own = listed[player_id].at
            above = [each for each in ranks if ranks[each] < rank][-most_named:]
            later = [each for each in listed if each in above and listed[each].at > own]
            return wire.PlayedDeal(
                **dict(await _summary(db, deal, group)),
                closed_at=deal.closed_at,
                rank=rank,
                beaten_by=await PlayerStore(db).named(later),
            )
    return None


async def latest(db: Database, rooms: Rooms, group: Group, viewer: str) -> list[wire.GroupDeal]:
    """The group's open deals, and the last few that have closed."""
    recent = await GroupDealStore(db).of_group(group.id, most=limits.PAGE_ROWS)
    closed = [deal for deal in recent if deal.closed_at][:LATEST_CLOSED]
    listed = (deal for deal in recent if not deal.closed_at or deal in closed)
    return [await show(db, rooms, deal, group, viewer) for deal in listed]


async def show(
    db: Database, rooms: Rooms, deal: PostedDeal, group: Group, viewer: str
) -> wire.GroupDeal:
    store, running = GroupDealStore(db), None
    if not deal.closed_at:
        codes, phase = await deals.latest_room(db, rooms, deal.id, viewer)
        running = codes if phase == "racing" else None
        await close_if_due(db, rooms, deal)
        deal = await store.get(deal.id) or deal
    listed, waiting = await AttemptStore(db).listed(deal.id), await yet_to_play(db, deal)
    people = await PlayerStore(db).look_up([*listed, *waiting])

    def place(player: str, rank: int, run: StoredAttempt) -> wire.DealPlace:
        return wire.DealPlace(
            player=player,
            name=people[player].name,
            emoji=people[player].emoji,
            rank=rank,
            cards=run.cards,
            time_ms=run.time_ms,
            program=run.program,
            record=run.record if deal.closed_at or player == viewer else None,
        )

    return wire.GroupDeal(
        **dict(await _summary(db, deal, group)),
        grade=deal.cards.grade,
        posted_at=deal.posted_at,
        closed_at=deal.closed_at,
        now=db.clock.now(),
        time_limit=limits.DAILY_TIME_LIMIT_S,
        standings=tuple(place(who, rank, listed[who]) for who, rank in ranks_of(listed).items()),
        yet_to_play=tuple(Named(player=each, name=people[each].name) for each in waiting),
        running=running,
        return_match=deal.return_match if await store.get(deal.return_match) else None,
    )


async def _summary(db: Database, deal: PostedDeal, group: Group) -> wire.WaitingDeal:
    poster, (played, _) = await asyncio.gather(
        PlayerStore(db).person(deal.by), AttemptStore(db).totals(deal.id)
    )
    return wire.WaitingDeal(
        id=deal.id,
        group=group.id,
        group_name=group.name,
        by=Named(player=deal.by, name=poster.name),
        ends_at=deal.ends_at,
        played=played,
    )


async def _startable(db: Database, group_id: str) -> list[PostedDeal]:
    now = db.clock.now()
    recent = await GroupDealStore(db).of_group(group_id, now - limits.DEAL_HOURS * HOUR_MS)
    return [deal for deal in recent if deal.can_start(now)]
