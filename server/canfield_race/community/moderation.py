"""What the operator can do about a player."""

from canfield_race.community import leaderboards, players
from canfield_race.race.records import renamed
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal


async def rename(store: Store, player_id: str, name: str) -> None:
    """Their past rounds take the new name too, since the old one is why they are renamed."""
    await players.rename(store, (await players.account_of(store, player_id)).player, name)
    for record_id in await store.histories.records_naming(player_id):
        await store.records.rewrite(record_id, lambda old: renamed(old, player_id, player_id, name))
    await store.players.recall(player_id, store.clock.now())


async def set_banned(store: Store, player_id: str, banned: bool) -> None:
    await players.account_of(store, player_id)
    await store.players.update(player_id, banned=int(banned))
    await store.players.recall(player_id, store.clock.now())
    await leaderboards.repost(store, player_id, await store.histories.days_played(player_id))
    await leaderboards.announce_if_shown(store, player_id)


async def set_struck(store: Store, player_id: str, which: str, struck: bool) -> None:
    """``which`` is a day or a record's id. A struck daily is still a spent attempt."""
    await players.account_of(store, player_id)
    results = await store.histories.results(player_id)
    result = next((each for each in results if which in (each.record, str(each.day))), None)
    if result is None:
        raise Refusal("no_such_record", f"That player has no result for {which}.")
    await store.histories.amend(player_id, result.model_copy(update={"struck": struck}))
    if result.day:
        await leaderboards.repost(store, player_id, [result.day])
        await leaderboards.announce_if_shown(store, player_id)
