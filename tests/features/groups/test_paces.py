"""What a group remembers of how quickly its members play."""

from dataclasses import replace as changed
from datetime import date
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from canfield_race.features.duties import Cutoff
from canfield_race.features.groups import duties
from canfield_race.features.groups.rules import MemberPace
from canfield_race.features.groups.store import GroupStore
from tests.clubs import Club
from tests.games import DRAWS
from tests.matches import Night


async def test_a_new_room_has_head_starts_at_once_and_paces_are_exported_and_pruned(
    db, guest, stack
):
    ann, bob = await guest("Ann"), await guest("Bob")
    club, store = await Club.of(ann, bob), GroupStore(db)
    night = Night(db, ann.id, bob.id, head_starts=True)
    night.room = replace(night.room, group=club.id)
    await store.change(club.id, lambda group: changed(group, room=night.room.code))
    night.deal()
    for player in (ann, bob):
        night.wait(5)
        night.play(player.id, *DRAWS)
    night.finish(ann.id, bob.id)
    await night.record()

    code = await club.room()
    assert code != night.room.code
    await stack.enter_async_context(ann.join(code))
    seat = await stack.enter_async_context(bob.join(code))
    assert [each.head_start > 0 for each in seat.room.lobby.seats] == [False, True]
    [pace] = (await bob.request("GET", "/api/players/me/export"))["paces"]
    assert (pace["group"], pace["ms_a_move"]) == (club.id, 4000)

    long_ago = {ann.id: MemberPace(at=0, ms_a_move=1000)}
    await store.change(club.id, lambda group: changed(group, paces=group.paces | long_ago))
    await duties.prune(db, Cutoff(date(2000, 1, 1), ZoneInfo("UTC")))
    assert list((await store.get(club.id)).paces) == [bob.id]
