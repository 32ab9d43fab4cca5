"""What the operator can do about a player."""

from contextlib import closing

from canfield_race.community import leaderboards, names, players, results
from canfield_race.live.rooms import Rooms
from canfield_race.race.records import record_of
from canfield_race.race.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.store import keys
from canfield_race.store.codes import CODE_LENGTH, random_code
from canfield_race.store.store import Store
from canfield_race.wire.errors import Refusal
from canfield_race.wire.profile import Result


async def rename(store: Store, player_id: str, name: str) -> None:
    """No server need be running, so this opens the player's rooms by itself."""

    async def record_overdue_round(room: Room) -> None:
        await results.record_round(store, room, record_of(room))

    player = (await players.account_of(store, player_id)).player
    # A replica deals only while it has seated sockets, so this pool never starts a process.
    with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
        await names.rename(store, Rooms(store, Dealer(pool), record_overdue_round), player, name)
    await store.players.revoke_sockets(player_id, store.clock.now())


async def sign_in_code(store: Store, player_id: str) -> str:
    """A link code for someone who has no device left to make one on."""
    if (await players.account_of(store, player_id)).banned:
        raise Refusal("lift_ban", "That player is banned. Lift the ban first.")
    code = random_code(CODE_LENGTH)
    await store.players.offer_link(player_id, "", code, keys.OPERATOR_LINK_LIFETIME_S)
    return code


async def set_banned(store: Store, player_id: str, banned: bool) -> None:
    await players.account_of(store, player_id)
    await store.players.update(player_id, banned=int(banned))
    await store.players.revoke_sockets(player_id, store.clock.now())
    await leaderboards.repost(store, player_id, await store.histories.days_played(player_id))
    await leaderboards.announce_player(store, player_id)


async def set_struck(store: Store, player_id: str, which: str, struck: bool) -> None:
    """``which`` is a day or a record's id. A struck daily is still a spent attempt."""
    await players.account_of(store, player_id)
    result = await _find_result(store, player_id, which)
    await store.histories.amend(player_id, result.model_copy(update={"struck": struck}))
    if result.day:
        await leaderboards.repost(store, player_id, [result.day])
        await leaderboards.announce_player(store, player_id)


async def _find_result(store: Store, player_id: str, which: str) -> Result:
    async for batch in store.histories.results(player_id):
        for result in batch:
            if which in (result.record, str(result.day)):
                return result
    raise Refusal(
        "no_such_record", f"That player has no result for {which}.", case="no_result", result=which
    )
