"""Restoring over data that is there: nobody gets back in, and a half-done restore serves nobody."""

import asyncio
from dataclasses import replace

import pytest

from canfield_client import Client, Refusal
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.players import service as players
from canfield_race.features.players.sign_in_store import SecretStore
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.live.store import LOG
from canfield_race.maintenance.backup import back_up, note_of_backups
from canfield_race.maintenance.migration import migrate
from canfield_race.maintenance.restore import is_in_use
from canfield_race.room import codec
from canfield_race.storage.address import ADDRESS
from canfield_race.storage.clock import CLOCK
from canfield_race.storage.database import open_database
from canfield_race.storage.faults import HALF_RESTORED
from canfield_race.storage.ids import random_id
from canfield_race.wire.players import NewPlayer, SignIn
from tests import moderating
from tests.clubs import Club
from tests.daily import play_daily
from tests.jobs import jobs_done
from tests.operating.sample import FACTS, SAMPLE, load_as_it_was, read, restore_from
from tests.servers import command, complaint, health_is


class Killed(Exception):
    pass


async def restore_in_part(file, db, writes):
    """Returns whether the restore was stopped before it had made all its writes."""
    write, left = db.keyspace.write, iter(range(writes))

    async def until_killed(piece, *, replace):
        if next(left, None) is None:
            raise Killed
        await write(piece, replace=replace)

    db.keyspace.write = until_killed
    try:
        await restore_from(file, db)
    except Killed:
        return True
    finally:
        db.keyspace.write = write
    return False


@pytest.fixture
async def live(outside, stack):
    return await stack.enter_async_context(open_database(outside.url))


async def welcome(db, *names):
    return [await players.welcome(db, NewPlayer(name=name)) for name in names]


async def sign_out(db, player):
    login = await players.login(db, player.token)
    await players.sign_out(db, player, players.id_of(login.device))


async def new_key(db, player):
    key = await players.draft_key(db, player)
    await players.confirm_key(db, player, key)
    return key.key


async def test_deletions_bans_and_strikes_since_the_backup_stay_in_force(
    on, outside, live, guest, tmp_path
):
    on.redis_url = outside.url
    names = "Ann", "Gone", "Banned", "Struck", "Pardoned"
    everyone = ann, gone, banned, struck, pardoned = [await guest(name, on) for name in names]
    club, file = await Club.of(*everyone), tmp_path / "backup"
    await asyncio.gather(*(play_daily(on, each, cards) for cards, each in enumerate(everyone, 2)))
    await jobs_done(outside.url)
    [day] = map(str, await HistoryStore(live).days_played(ann.id))
    await moderating.set_struck(live, pardoned.id, day, True)
    await moderating.set_banned(live, pardoned.id, True)
    await back_up(live, file)

    await gone.request("DELETE", "/api/players/me")
    await moderating.set_banned(live, banned.id, True)
    await moderating.set_struck(live, struck.id, day, True)
    await moderating.set_banned(live, pardoned.id, False)
    await moderating.set_struck(live, pardoned.id, day, False)
    await jobs_done(outside.url)

    async def boards():
        paths = (f"/api/daily/today/leaderboard{query}" for query in ("", f"?group={club.id}"))
        answers = [await ann.request("GET", path) for path in paths]
        return [[row["name"] for row in answer["standings"]] for answer in answers]

    before = await boards()
    assert before[0] == ["Pardoned", "Anonymous", "Ann"]
    done = await command("restore", file, "--replace", "--redis-url", outside.url)
    assert done.returncode == 0, done.stderr
    for player, why in ((gone, "needs a player"), (banned, "has banned you")):
        with pytest.raises(Refusal, match=why):
            await player.request("GET", "/api/players/me/profile")
    await jobs_done(outside.url)
    assert await boards() == before
    await back_up(live, file)
    assert '"Gone' not in file.read_text().replace("\\", "")


async def new_calendar(db, group_id, by):
    return await groups.change_as_owner(
        db, group_id, by, lambda old: replace(old, calendar=random_id())
    )


async def test_no_withdrawn_secret_works_again_wherever_the_restore_is_interrupted(live, tmp_path):
    ann, bob, cy = await welcome(live, "Ann", "Bob", "Cy")
    old_key, old = await new_key(live, ann), await groups.create(live, ann.id, "Club")
    for member in (bob, cy):
        await groups.admit(live, member.id, old)
    old = await new_calendar(live, old.id, ann.id)
    await back_up(live, tmp_path / "backup")

    key = await new_key(live, ann)
    new_phone = await players.sign_in(live, SignIn(secret=key))
    await sign_out(live, ann)
    await groups.remove(live, old.id, ann.id, bob.id)
    await groups.new_invitation(live, old.id, ann.id)
    await new_calendar(live, old.id, ann.id)
    group = await groups.hand_over(live, old.id, ann.id, cy.id)
    await live.address.remember_passphrase("plum jam")
    address = await live.keyspace.rows(ADDRESS())

    writes = 0
    while await restore_in_part(tmp_path / "backup", live, writes):
        assert await players.login(live, ann.token) is None
        writes += 1
    assert writes > 5
    assert await players.login(live, ann.token) is None
    assert await players.login(live, new_phone.token)
    assert await SecretStore(live).recover(old_key.replace("-", "")) is None
    assert await SecretStore(live).recover(key.replace("-", "")) == ann.id
    assert await GroupStore(live).get(group.id) == group
    assert sorted(await live.keyspace.rows(ADDRESS())) == sorted(address)


async def test_a_backup_by_the_last_release_lets_nobody_back_in(outside, live):
    await load_as_it_was(outside.url)
    await migrate(outside.url)
    token = FACTS["tokens"]["ann"]
    login = await players.login(live, token)
    await players.sign_out(live, login.account.player, players.id_of(login.device))
    assert (
        await command("restore", SAMPLE, "--replace", "--redis-url", outside.url)
    ).returncode == 0
    assert await players.login(live, token) is None
    assert await players.login(live, FACTS["tokens"]["bob"])


async def test_older_data_overrules_nothing_in_a_newer_backup(start_redis, live, stack, tmp_path):
    standby = await stack.enter_async_context(open_database(start_redis().url))
    ann, bob = await welcome(live, "Ann", "Bob")
    await back_up(live, tmp_path / "monday")
    await restore_from(tmp_path / "monday", standby)

    new_phone = await players.sign_in(live, SignIn(secret=await new_key(live, ann)))
    await sign_out(live, ann)
    await moderating.set_banned(live, bob.id, True)
    [cy] = await welcome(live, "Cy")
    await back_up(live, tmp_path / "tuesday")
    await back_up(standby, tmp_path / "the standby's own")
    await restore_from(tmp_path / "tuesday", standby)
    logins = [await players.login(standby, each.token) for each in (ann, new_phone, cy)]
    assert list(map(bool, logins)) == [False, True, True]
    assert (await PlayerStore(standby).get(bob.id)).banned


async def test_a_player_who_was_lost_rather_than_deleted_comes_back(outside, live, tmp_path):
    ann, _ = await welcome(live, "Ann", "Bob")
    await back_up(live, tmp_path / "backup")
    outside.client.delete(PLAYER(ann.id))
    await restore_from(tmp_path / "backup", live)
    assert await players.login(live, ann.token)


async def test_the_clock_stays_with_its_redis_and_restored_rooms_go_by_it(outside, stack, tmp_path):
    outside.client.hset(CLOCK(), "skew", 3_600_000)
    db, file = await stack.enter_async_context(open_database(outside.url)), tmp_path / "backup"
    assert not await is_in_use(db)
    await restore_from(SAMPLE, db)
    assert outside.client.hget(CLOCK(), "skew") == "3600000"
    await back_up(db, file)
    pieces = read(file)[1]
    assert CLOCK() not in {piece.key for piece in pieces}
    logs = (codec.decode(p.rows[0][-1]) for p in pieces if LOG.matches(p.key))
    assert {snapshot.room.skew for (snapshot,) in logs} == {3_600_000}


async def test_a_later_backup_by_a_clock_set_back_lets_nobody_back_in(live, tmp_path):
    [ann] = await welcome(live, "Ann")
    await back_up(live, tmp_path / "backup")
    await live.keyspace.write(note_of_backups([live.clock.now() - 3_600_000]), replace=False)
    await sign_out(live, ann)
    await restore_from(tmp_path / "backup", live)
    assert await players.login(live, ann.token) is None


async def test_half_restored_data_is_refused_until_the_restore_is_finished(
    on, outside, live, tmp_path
):
    where = "--redis-url", outside.url
    assert await restore_in_part(SAMPLE, live, writes=20)
    assert str(HALF_RESTORED) in complaint("--port=0", *where)
    for words in (("backup", tmp_path / "backup"), ("admin", "find", "ann")):
        assert str(HALF_RESTORED) in (await command(*words, *where)).stderr
    await health_is(on, 503)
    assert (await command("restore", SAMPLE, "--replace", *where)).returncode == 0
    await health_is(on, 200)
    async with Client(on.url, FACTS["tokens"]["ann"]) as ann:
        assert await ann.request("GET", "/api/players/me/profile")
