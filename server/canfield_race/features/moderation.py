"""What an admin sees of players and groups, and does to them, by the page or the command line.

``by`` is the admin's id, or None for the command line. Every action is written to the admins' log.
"""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

from canfield_race.features import accounts, merging
from canfield_race.features.admin import service as admin
from canfield_race.features.door import service as door
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players import service as players
from canfield_race.features.players.merge_store import MergeStore
from canfield_race.features.players.sign_in_store import RevocationStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.features.profiles.store import ResultList
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database, in_batches
from canfield_race.wire.errors import Refusal
from canfield_race.wire.groups import GroupSummary
from canfield_race.wire.moderation import DeviceFacts, PlayerFacts

_FACTS_AT_ONCE = 25


async def facts(db: Database, player_id: str) -> PlayerFacts:
    return await _facts(db, await groups.summaries_of(db, [player_id]), player_id)


async def _facts(
    db: Database, joined: Mapping[str, list[GroupSummary]], player_id: str
) -> PlayerFacts:
    account = await players.account_of(db, player_id)
    arrival, visited, results, to_move = await asyncio.gather(
        door.arrival(db, player_id),
        VisitStore(db).latest(player_id),
        ResultList(db, player_id).count(),
        PlayerStore(db).still_to_merge(player_id),
    )
    devices = [DeviceFacts(name=name, since=since) for name, since in account.devices.values()]
    return PlayerFacts(
        player=player_id,
        name=account.player.name,
        bot=account.player.bot,
        admin=account.admin,
        banned=account.banned,
        name_kept=account.name_kept,
        merging=bool(to_move),
        arrival=arrival,
        seen=max(account.seen, visited, *(device.since for device in devices)),
        results=results,
        groups=tuple(joined[player_id]),
        devices=tuple(sorted(devices, key=lambda device: device.since)),
    )


async def facts_of(db: Database, player_ids: Iterable[str]) -> list[PlayerFacts]:
    """Whoever has just been deleted is left out."""
    people = await PlayerStore(db).look_up(player_ids)
    ids = [id for id, person in people.items() if not person.deleted]
    joined = await groups.summaries_of(db, ids)
    return await in_batches(partial(_facts, db, joined), ids, _FACTS_AT_ONCE)


async def set_admin(db: Database, by: str | None, player_id: str, appointed: bool) -> None:
    await _check_other(db, by, player_id)
    await admin.set_flag(db, player_id, appointed)
    await admin.log(db, by, "appoint" if appointed else "dismiss", player=player_id)


async def sign_in_code(db: Database, by: str | None, player_id: str) -> str:
    code = await players.sign_in_code(db, player_id, by)
    await admin.log(db, by, "link", player=player_id)
    return code


async def rename(
    db: Database, rooms: Rooms, by: str | None, player_id: str, name: str, *, keep: bool
) -> None:
    """A name that is kept can be changed only by an admin, and has no emoji beside it."""
    before = await players.account_of(db, player_id)
    await PlayerStore(db).update(player_id, name_kept=int(keep))
    if keep:
        await PlayerStore(db).update(player_id, emoji="")
    await accounts.rename(db, rooms, player_id, name, by_operator=True)
    await RevocationStore(db).add(player_id)  # Their own pages reconnect, and learn of the name.
    only_freed = before.name_kept and not keep and name == before.player.name
    await admin.log(db, by, "free_name" if only_freed else "rename", player=player_id)


async def set_banned(
    db: Database, rooms: Rooms, by: str | None, player_id: str, banned: bool
) -> None:
    async def ban(current: str) -> None:
        await _check_other(db, by, current)
        await accounts.set_banned(db, rooms, current, banned)

    current = await merging.to_whoever_stays(db, rooms, player_id, ban)
    await admin.log(db, by, "ban" if banned else "lift_ban", player=current)


async def set_struck(
    db: Database, rooms: Rooms, by: str | None, player_id: str, which: str, struck: bool
) -> None:
    strike = partial(accounts.set_struck, db, rooms, which=which, struck=struck)
    current = await merging.to_whoever_stays(db, rooms, player_id, strike)
    await admin.log(db, by, "strike" if struck else "lift_strike", player=current)


async def merge(db: Database, rooms: Rooms, by: str | None, player_id: str, into: str) -> None:
    """The command line waits for the job, since there may be no server to finish it."""
    await merging.merge(db, rooms, player_id, into, wait_s=merging.WAIT_S if by else None)
    await admin.log(db, into if by == player_id else by, "merge", player=into)


async def delete(db: Database, rooms: Rooms, by: str, player_id: str) -> None:
    await _check_other(db, by, player_id)
    await players.account_of(db, player_id)
    await accounts.delete(db, rooms, player_id)
    await admin.log(db, by, "delete")


async def group(db: Database, group_id: str) -> Group:
    if found := await GroupStore(db).get(group_id):
        return await groups.pass_on(db, found)
    raise Refusal("no_such_group", "There is no such group.", case="unknown")


async def change_owner(db: Database, by: str, group_id: str, player_id: str) -> None:
    await groups.hand_over(db, group_id, (await group(db, group_id)).owner, player_id)
    await admin.log(db, by, "change_owner", player=player_id, group=group_id)


async def _check_other(db: Database, by: str | None, player_id: str) -> None:
    """A slip on the page must not leave the server without an admin, during a merge either."""
    merges = MergeStore(db)
    if by and (await merges.chain(by))[-1] == (await merges.chain(player_id))[-1]:
        raise Refusal("not_to_yourself", "Another admin has to do that to you.")
