"""Which deals a player knows. A deal is its deck, whichever round or link led to it.

They know one that they were dealt, began to practise or made a challenge of. The list expires once
they stop playing, and is then made again from their history.
"""

import asyncio
from contextlib import suppress

from canfield_race.engine.deals import Deck
from canfield_race.live.rooms import Rooms
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.store import Store
from canfield_race.wire.records import Record

LATEST_ROOMS = 5


async def knows(store: Store, player_id: str, deck: Deck) -> bool:
    await _complete(store, player_id)
    return await store.histories.first_met(player_id, deck) is not None


async def meet(store: Store, player_id: str, record: Record) -> bool:
    """Note that the player knows this round's deal, and say whether they did before the round.

    The answer is the same each time that this is called.
    """
    if record.known:
        await _complete(store, player_id)
    await store.histories.note_deal(player_id, record.deck, record.id)
    return record.known and await store.histories.first_met(player_id, record.deck) != record.id


async def note_open_runs(store: Store, rooms: Rooms, player_id: str) -> None:
    """Note the deals that the player has just walked away from, which are not yet recorded."""
    for code in await store.histories.rooms(player_id, LATEST_ROOMS):
        with suppress(NoSuchRoom):
            round = (await rooms.look(code)).open_round
            if round and round.dealt and player_id in round.runs:
                await store.histories.note_deal(player_id, round.deal.deck, round.deal.id)


async def _complete(store: Store, player_id: str) -> None:
    if await store.histories.deals_are_complete(player_id):
        return

    async def note(record_id: str) -> None:
        if deck := await store.records.deck(record_id):
            await store.histories.note_deal(player_id, deck, record_id)

    async for batch in store.histories.in_batches(await _records_of(store, player_id)):
        await asyncio.gather(*map(note, batch))
    await store.histories.mark_deals_complete(player_id)


async def _records_of(store: Store, player_id: str) -> list[str]:
    ids = [*await store.histories.mentions(player_id), *await store.histories.practice(player_id)]
    async for results in store.histories.results(player_id):
        ids += [result.record for result in results]
    for challenge_id in await store.challenges.latest(player_id):
        if run := await store.challenges.get(challenge_id):
            ids.append(run.record)
    return ids
