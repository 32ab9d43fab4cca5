"""What the operator can do about a player."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards import service as leaderboards
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore, RevocationStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records import service as records
from canfield_race.features.records.rules import record_of
from canfield_race.live import visits
from canfield_race.live.rooms import Rooms
from canfield_race.room.commands import Ban, RoomCommand, Strike
from canfield_race.room.room import Room
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.storage import keys
from canfield_race.storage.database import Database
from canfield_race.storage.ids import CODE_LENGTH, random_code
from canfield_race.wire.errors import Refusal
from canfield_race.wire.profile import Result


async def rename(db: Database, player_id: str, name: str) -> None:
    player = (await players.account_of(db, player_id)).player
    with _own_rooms(db) as rooms:
        await players.rename(db, rooms, player, name, by_operator=True)
    await RevocationStore(db).add(player_id, db.clock.steady())


async def sign_in_code(db: Database, player_id: str) -> str:
    """A link code for someone who has no device left to make one on."""
    if (await players.account_of(db, player_id)).banned:
        raise Refusal("lift_ban", "That player is banned. Lift the ban first.")
    code = random_code(CODE_LENGTH)
    await PlayerStore(db).offer_link(player_id, "", code, keys.OPERATOR_LINK_LIFETIME_S)
    return code


async def set_banned(db: Database, player_id: str, banned: bool) -> None:
    await players.account_of(db, player_id)
    await PlayerStore(db).update(player_id, banned=int(banned))
    await RevocationStore(db).add(player_id, db.clock.steady())
    for group in await groups.all_of(db, player_id):
        await groups.pass_on(db, group)
    await leaderboards.repost(db, player_id, await HistoryStore(db).days_played(player_id))
    await leaderboards.announce_player(db, player_id)
    for match_id in await MatchStore(db).latest(player_id):
        await matches.refresh(db, match_id)
    await _tell_rooms(db, await HistoryStore(db).rooms(player_id), Ban(player_id, banned))


async def set_struck(db: Database, player_id: str, which: str, struck: bool) -> None:
    """``which`` is a day or a record's id. A struck daily is still a spent attempt."""
    await players.account_of(db, player_id)
    result = await _find_result(db, player_id, which)
    await HistoryStore(db).amend(player_id, result.model_copy(update={"struck": struck}))
    if result.day:
        await leaderboards.repost(db, player_id, [result.day])
        await leaderboards.announce_player(db, player_id)
    match_id = await MatchStore(db).of_round(result.record)
    if match_id and (stored := await MatchStore(db).get(match_id)):
        await matches.strike(db, match_id, result.record, player_id, struck)
        await _tell_rooms(db, [stored.code], Strike(result.record, player_id, struck))


async def _find_result(db: Database, player_id: str, which: str) -> Result:
    async for batch in HistoryStore(db).results(player_id):
        for result in batch:
            if which in (result.record, str(result.day)):
                return result
    raise Refusal(
        "no_such_record", f"That player has no result for {which}.", case="no_result", result=which
    )


async def _tell_rooms(db: Database, codes: list[str], command: RoomCommand) -> None:
    with _own_rooms(db) as rooms:
        await visits.tell_rooms(rooms, codes, lambda replica: replica.submit(command))


@contextmanager
def _own_rooms(db: Database) -> Iterator[Rooms]:
    """No server need be running, so moderation opens rooms by itself."""

    async def record_overdue_round(room: Room) -> None:
        await records.record_round(db, room, record_of(room))

    # A replica deals only while it has seated sockets, so this pool never starts a process.
    with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
        yield Rooms(db, Dealer(pool), record_overdue_round)
