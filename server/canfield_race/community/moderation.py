"""What the operator can do about a player."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from canfield_race.community import groups, leaderboards, matches, names, players, results, visits
from canfield_race.live.rooms import Rooms
from canfield_race.race.commands import Ban, Command, Strike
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
    player = (await players.account_of(store, player_id)).player
    with _own_rooms(store) as rooms:
        await names.rename(store, rooms, player, name, by_operator=True)
    await store.revocations.add(player_id, store.clock.steady())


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
    await store.revocations.add(player_id, store.clock.steady())
    for group in await groups.all_of(store, player_id):
        await groups.pass_on(store, group)
    await leaderboards.repost(store, player_id, await store.histories.days_played(player_id))
    await leaderboards.announce_player(store, player_id)
    for match_id in await store.matches.latest(player_id):
        await matches.refresh(store, match_id)
    await _tell_rooms(store, await store.histories.rooms(player_id), Ban(player_id, banned))


async def set_struck(store: Store, player_id: str, which: str, struck: bool) -> None:
    """``which`` is a day or a record's id. A struck daily is still a spent attempt."""
    await players.account_of(store, player_id)
    result = await _find_result(store, player_id, which)
    await store.histories.amend(player_id, result.model_copy(update={"struck": struck}))
    if result.day:
        await leaderboards.repost(store, player_id, [result.day])
        await leaderboards.announce_player(store, player_id)
    match_id = await store.matches.of_round(result.record)
    if match_id and (stored := await store.matches.get(match_id)):
        await matches.strike(store, match_id, result.record, player_id, struck)
        await _tell_rooms(store, [stored.code], Strike(result.record, player_id, struck))


async def _find_result(store: Store, player_id: str, which: str) -> Result:
    async for batch in store.histories.results(player_id):
        for result in batch:
            if which in (result.record, str(result.day)):
                return result
    raise Refusal(
        "no_such_record", f"That player has no result for {which}.", case="no_result", result=which
    )


async def _tell_rooms(store: Store, codes: list[str], command: Command) -> None:
    with _own_rooms(store) as rooms:
        await visits.tell_rooms(rooms, codes, lambda replica: replica.submit(command))


@contextmanager
def _own_rooms(store: Store) -> Iterator[Rooms]:
    """No server need be running, so moderation opens rooms by itself."""

    async def record_overdue_round(room: Room) -> None:
        await results.record_round(store, room, record_of(room))

    # A replica deals only while it has seated sockets, so this pool never starts a process.
    with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
        yield Rooms(store, Dealer(pool), record_overdue_round)
