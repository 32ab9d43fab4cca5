"""Deleting a player. Their runs stay, since they are others' races too, but under no name."""

from contextlib import suppress

from canfield_race.community import challenges, groups, leaderboards
from canfield_race.live.rooms import Rooms
from canfield_race.race.commands import Erase
from canfield_race.race.records import renamed
from canfield_race.race.room import ANONYMOUS
from canfield_race.store.codes import random_id
from canfield_race.store.logs import NoSuchRoom
from canfield_race.store.players import Account
from canfield_race.store.store import Store


async def delete(store: Store, rooms: Rooms, account: Account) -> None:
    """The account goes last, so that after a failure its owner can ask again."""
    player_id = account.player.id
    for code in await store.histories.rooms(player_id):
        with suppress(NoSuchRoom):
            async with rooms.open(code) as live:
                await live.current()  # So that no overdue snapshot shares the entry below.
                await live.submit(Erase(player_id))
    alias = random_id()
    await groups.depart(store, player_id, alias)
    await anonymise(store, player_id, alias)
    await store.players.delete(account)
    await store.players.revoke_sockets(player_id, store.clock.now())
    await anonymise(store, player_id)  # A round may have closed in the meantime.


async def anonymise(store: Store, player_id: str, alias: str | None = None) -> None:
    alias = alias or random_id()
    for record_id in await store.histories.records_naming(player_id):
        await store.records.rewrite(
            record_id, lambda old: renamed(old, player_id, alias, ANONYMOUS)
        )
        await challenges.withdraw(store, record_id, player_id)
    for challenge_id in await store.challenges.latest(player_id):
        await store.challenges.remove_attempt(challenge_id, player_id)
    for span in leaderboards.spans_of(await store.histories.days_played(player_id)):
        await store.leaderboards.disown(span, player_id, alias)
    await store.histories.delete(player_id)
    await store.leaderboards.announce_change()
