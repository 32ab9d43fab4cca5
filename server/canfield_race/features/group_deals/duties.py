"""Keeping groups' deals in step with their runs and their players."""

from msgspec.structs import replace

from canfield_race.features.deals import service as deals
from canfield_race.features.deals.store import AttemptStore, StoredAttempt
from canfield_race.features.duties import Credit, Cutoff, Exporter, Sections, nothing
from canfield_race.features.group_deals import service as group_deals
from canfield_race.features.group_deals.service import DealClosing
from canfield_race.features.group_deals.store import DEALS_OF_PLAYER, GROUP_DEAL, GroupDealStore
from canfield_race.features.records.store import RecordStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database
from canfield_race.wire.deals import OwnDeal
from canfield_race.wire.profiles import Result


async def credit(db: Database, part: Credit) -> None:
    record, player, store, attempts = part.record, part.player, GroupDealStore(db), AttemptStore(db)
    if not (part.result and record.deal and (deal := await store.get(record.deal))):
        return
    if not deal.closed_at:
        [own] = record.standings
        run = StoredAttempt(record.id, record.started_at, own.cards, own.time_ms, "", own.program)
        # A ban or a deletion finds the attempt through the player's list, so that comes first.
        await store.list_for(player, deal.id)
        await attempts.add(deal.id, player, run)
        await deals.relist(db, deal.id, player)
    counted = (await attempts.get(deal.id, [player])).get(player)
    if not (counted and counted.record == record.id):
        await _discount(db, player, deal.id, record.id)
    elif not await group_deals.yet_to_play(db, await store.get(deal.id) or deal):
        await group_deals.close(db, deal.id)


async def _discount(db: Database, player_id: str, deal_id: str, record_id: str) -> None:
    """A second run counts for nothing, and nor does one that ended after the deal had opened."""
    await deals.count_as_repeat(db, player_id, record_id)
    if (deal := await GroupDealStore(db).get(deal_id)) and deal.closed_at:
        await RecordStore(db).open_from(record_id, deal.closed_at)


async def export(db: Database, exporter: Exporter) -> Sections:
    player, own = exporter.player.id, []
    for deal_id in await GroupDealStore(db).ids_of(player):
        if deal := await GroupDealStore(db).get(deal_id):
            run = (await AttemptStore(db).get(deal_id, [player])).get(player)
            posted, record = deal.by == player, run.record if run else None
            own.append(OwnDeal(id=deal_id, group=deal.group, posted=posted, record=record))
    return {"deals": own}


async def ban(db: Database, player_id: str) -> None:
    for deal_id in await GroupDealStore(db).ids_of(player_id):
        await _relist(db, deal_id, player_id)


async def strike(db: Database, _rooms: Rooms, player_id: str, result: Result) -> None:
    if result.kind == "deal" and (deal_id := (await RecordStore(db).as_stored(result.record)).deal):
        await _relist(db, deal_id, player_id)


async def _relist(db: Database, deal_id: str, player_id: str) -> None:
    await deals.relist(db, deal_id, player_id)
    await group_deals.recount(db, deal_id)


async def merge(db: Database, old: str, into: str) -> None:
    store, attempts = GroupDealStore(db), AttemptStore(db)
    for deal_id in await store.ids_of(old):
        await store.list_for(into, deal_id)
        runs = (await attempts.get(deal_id, [old, into])).values()
        in_order = sorted(runs, key=lambda run: (run.at, run.record))
        for later in (run for run in in_order if run != in_order[0]):
            await _discount(db, into, deal_id, later.record)
        for earliest in in_order[:1]:
            await attempts.put(deal_id, into, earliest)
        await deals.relist(db, deal_id, into)
        await _hand_over(db, deal_id, old, into)


async def erase(db: Database, player_id: str, alias: str) -> None:
    """The player's runs keep their places, under the alias."""
    attempts = AttemptStore(db)
    for deal_id in await GroupDealStore(db).ids_of(player_id):
        for run in (await attempts.get(deal_id, [player_id])).values():
            await attempts.put(deal_id, alias, run)
        for run in (await attempts.listed_by(deal_id, player_id)).values():
            await attempts.set_listed(deal_id, alias, run)
        await _hand_over(db, deal_id, player_id, alias)


async def _hand_over(db: Database, deal_id: str, old: str, new: str) -> None:
    """Take an id out of a deal, once its attempt has been copied to the new one."""
    store = GroupDealStore(db)
    await AttemptStore(db).remove(deal_id, old)
    await store.change(deal_id, lambda deal: replace(deal, by=new) if deal.by == old else deal)
    await group_deals.recount(db, deal_id)
    await store.unlist_for(old, deal_id)


async def prune(db: Database, cutoff: Cutoff) -> None:
    store = GroupDealStore(db)
    async for name in db.keyspace.names(GROUP_DEAL):
        deal = await store.get(*GROUP_DEAL.parts(name))
        if deal and deal.closed_at and cutoff.drops(deal.closed_at):
            await store.delete(deal.id)
    await db.keyspace.unlist_missing(DEALS_OF_PLAYER, GROUP_DEAL)


async def close_in_time(db: Database, rooms: Rooms, job: DealClosing) -> int | None:
    deal = await GroupDealStore(db).get(job.deal)
    if deal is None or await group_deals.close_if_due(db, rooms, deal):
        return None
    return db.clock.steady() + group_deals.CHECK_EVERY_MS


round_closed = rename = nothing

JOBS = {DealClosing: close_in_time}
