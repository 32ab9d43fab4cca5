"""Merging any two players loses no result and counts none twice, wherever a crash comes."""

import asyncio
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace as changed
from datetime import date, timedelta
from functools import partial
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from canfield_race.features import accounts, merging, moderation, rounds
from canfield_race.features.admin.service import offer_first
from canfield_race.features.challenges import service as challenges
from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.duties import Merger
from canfield_race.features.groups import service as groups
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.jobs import HANDLERS
from canfield_race.features.leaderboards.rules import Span
from canfield_race.features.leaderboards.store import BoardStore, ReactionStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import MatchRecord, with_merge
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players import service as players
from canfield_race.features.players.merge_store import MERGES, MergeStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles import service as profiles
from canfield_race.features.profiles.rules import total
from canfield_race.features.profiles.store import RESULTS, HistoryStore, ResultList
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.store import RecordStore
from canfield_race.features.seasons import service as seasons
from canfield_race.maintenance.backup import back_up, contents
from canfield_race.maintenance.backup_file import reading
from canfield_race.maintenance.restore import Plan, restore
from canfield_race.maintenance.rooms import open_rooms
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.room import GHOST
from canfield_race.room.scoring import RoundScore
from canfield_race.storage import open_database
from canfield_race.storage.jobs import DUE
from canfield_race.storage.journal import JOURNAL
from canfield_race.storage.keys import DECLARED
from canfield_race.storage.pipeline import Pipeline
from canfield_race.wire.challenges import NewChallenge
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import NewPlayer, SignIn
from tests import moderating
from tests.matches import Night
from tests.operating.backups import before_copying
from tests.room.evening import refused
from tests.unpacking import layers

DAYS = [date(2026, 3, 2) + timedelta(n) for n in range(3)]

READS = ("GET", "HGET", "HMGET", "HKEYS", "EXISTS", "ZRANGE", "ZSCORE", "SMEMBERS", "SISMEMBER")


class Crash(Exception):
    pass


@contextmanager
def crash_after(writes):
    """From that write on, nothing reaches Redis. Gives a list, which is empty if none was cut."""
    call, left, cut = Pipeline.call, count(writes, -1), []

    def counted(pipeline, *command, **options):
        if cut or (not command[0].startswith(READS) and next(left) == 0):
            cut.append(command)
            raise Crash
        return call(pipeline, *command, **options)

    with patch.object(Pipeline, "call", counted), suppress(Crash):
        yield cut


class Family:
    """Three players with a past that a seed chooses. ``old`` is to be merged into ``into``."""

    def __init__(self, db, rooms):
        self.db, self.rooms, self.now = db, rooms, db.clock.now() - 10**9

    async def live(self, seed):
        db, dice = self.db, Random(seed)
        self.dice, self.runs, self.matches = dice, [], []
        self.people = [await players.welcome(db, NewPlayer(name=name)) for name in "ABC"]
        self.ids = [each.id for each in self.people]
        self.group = await groups.create(db, self.ids[0], "Tea")
        for member in self.ids:
            self.group = await groups.admit(db, member, self.group)
        self.old, self.into = dice.sample(self.ids, 2)
        for day in DAYS[: dice.randint(2, 3)]:
            for player in dice.sample(self.ids, dice.randint(2, 3)):
                record = await self.alone(player, day, kind="daily", day=day)
                await ReactionStore(db).set(self.old, day, self.group.id, record.id, "👏")
        for field in (self.ids, dice.sample(self.ids, 2)):
            night = await self.match(field, rounds=dice.randint(1, 2))
        await seasons.close(db, self.group, self.ids[0], 1)
        run = NewChallenge(record=night.room.round.deal.id, player=dice.choice(field))
        self.dare = await challenges.offer(db, run, self.people[0])
        for player in dice.sample(self.ids, 3):
            await self.alone(player, run.record, ghost=run.player, kind="challenge", known=True)
        return self

    def night(self, *field, **options):
        night = Night(self.db, *field, **options)
        night.now = self.now = self.now + 600_000
        return night

    async def match(self, field, rounds):
        night = self.night(*field, rounds=rounds, format="points")
        night.room = replace(night.room, group=self.group.id)
        for _ in range(rounds):
            night.race({player: self.dice.randint(2, 6) for player in field})
            await night.record()
            self.runs += [(record_of(night.room).id, player, None) for player in field]
        return night

    async def alone(self, player, deal, ghost=None, **fields):
        """Record a daily or an attempt. It is played as a race, which needs no such room."""
        field = [player, GHOST + ghost] if ghost else [player]
        record = record_of(self.night(*field).race(dict.fromkeys(field, self.dice.randint(2, 6))))
        for name in ("standings", "runs"):
            fields[name] = tuple(
                each if each.player == player else each.model_copy(update={"kind": "ghost"})
                for each in getattr(record, name)
            )
        deck = record.deck[::-1] if fields["kind"] == "daily" else record.deck
        record = record.model_copy(update=fields | {"deck": deck})
        await RecordStore(self.db).save(record)
        await rounds.follow_up(self.db, rounds.FollowUp("GONE", record.id, ghost and self.dare.id))
        self.runs.append((record.id, player, deal))
        return record

    async def merge(self, old=None, into=None):
        await merging.merge(self.db, self.rooms, old or self.old, into or self.into, wait_s=None)

    async def run_jobs(self):
        handlers = {
            kind: lambda job, run=run: run(self.db, self.rooms, job)
            for kind, run in HANDLERS.items()
        }
        while await self.db.keyspace.has(DUE()):
            await self.db.jobs.make_all_due()
            await asyncio.gather(*await self.db.jobs.start_due(handlers, 50))
            assert not await self.db.jobs.count_failing()

    async def keys_naming(self, *ids):
        kinds = [kind for kind in DECLARED if kind.backed_up]
        return {
            piece.key
            async for pieces in contents(self.db, *kinds)
            for piece in pieces
            for text in (piece.key, *(cell for row in piece.rows for cell in row))
            for layer in layers(text.encode(errors="surrogateescape"))
            if any(each.encode() in layer for each in ids)
        }

    async def check(self):
        """Compare what the merged player has with what the two had played."""
        db, into, both = self.db, self.into, (self.old, self.into)
        own = [(record, deal) for record, player, deal in self.runs if player in both]
        first = {deal: record for record, deal in reversed(own) if isinstance(deal, date)}
        standing = {record for record, deal in own if first.get(deal, record) == record}
        results = await ResultList(db, into).page(0, 100)
        assert Counter(result.record for result in results) == Counter(standing)
        assert {record for record, _ in own} <= standing | await HistoryStore(db).mentions(into)
        for record_id, _ in own:
            seats = [place.player for place in await RecordStore(db).standings(record_id)]
            assert seats.count(into) == 1

        assert sorted(await HistoryStore(db).days_played(into)) == sorted(first)
        for span in (Span.week(DAYS[0]), *map(Span.day, DAYS)):
            rows = (await BoardStore(db).excerpt(span, 0, 10, [])).page
            score = total(result for result in results if result.day in span.days)
            assert [row.score for row in rows if row.player in both] == ([score] if score else [])
        given = [each.record async for batch in ReactionStore(db).all_by(into) for each in batch]
        assert not standing.intersection(given)

        # Everybody met this deck in the first match, so only a latecomer's attempt could count.
        assert (await challenges.show(db, self.dare.id, None)).tried == 0
        group = await groups.of_member(db, self.group.id, into)
        assert group.members == tuple(dict.fromkeys(into if i in both else i for i in self.ids))
        played = await MatchStore(db).latest(into)
        assert len(played) == 2
        for match_id in played:
            report = await matches.report(db, match_id)
            assert all(into in round.runs for round in report.grid)
        [row] = [row for row in (await seasons.show(db, group, 1)).table if row.player in both]
        assert (row.player, row.matches) == (into, 2)
        profile = await profiles.profile(db, self.people[self.ids.index(into)], 0, 0, {})
        assert not {rival.player for rival in profile.rivals}.intersection(both)
        for guest in self.people:
            login = await players.login(db, guest.token)
            assert login.account.player.id == (into if guest.id in both else guest.id)
        assert await self.keys_naming(self.old) <= {MERGES(), f"challenge:{{{self.dare.id}}}"}


@pytest.fixture
def own_redis(start_redis):
    return start_redis(appendonly="no")


@pytest.fixture
async def family(own_redis):
    async with open_database(own_redis.url) as db:
        with open_rooms(db) as rooms:
            yield Family(db, rooms)


async def crashed_merge(family, writes):
    """Returns whether the merge had that many writes."""
    job = Merger(family.old, family.into)
    await family.db.jobs.add(job)
    with crash_after(writes) as cut:
        await merging.carry_out(family.db, family.rooms, job)
    await family.db.keyspace.delete(JOURNAL())  # It would soon expire.
    return bool(cut)


async def test_any_two_players_merge_whole_across_a_crash(family, own_redis):
    for seed in range(12):
        own_redis.client.flushall()
        await family.live(seed)
        assert await crashed_merge(family, family.dice.randrange(80))
        await family.run_jobs()
        await family.check()


async def test_a_crash_at_each_write_of_a_merge_loses_nothing(family, own_redis):
    await (await family.live(1)).run_jobs()
    before = [piece async for pieces in contents(family.db, *DECLARED) for piece in pieces]
    for writes in count():
        own_redis.client.flushall()
        await asyncio.gather(*(family.db.keyspace.write(each, replace=False) for each in before))
        crashed = await crashed_merge(family, writes)
        await family.run_jobs()
        await family.check()
        if not crashed:
            break
    assert writes > 80


@pytest.mark.parametrize("writes", [0, 30, 1000])
async def test_deleting_the_merged_player_leaves_no_trace_of_either_id(family, writes):
    await family.live(2)
    await crashed_merge(family, writes)
    await accounts.delete(family.db, family.rooms, family.into)
    await family.run_jobs()
    assert await family.keys_naming(family.old, family.into) == set()
    assert not await PlayerStore(family.db).get(family.old)


async def test_a_deletion_as_a_merge_runs_again_still_finds_the_former_id(family, monkeypatch):
    await family.live(2)
    await family.merge()
    get = PlayerStore.get

    async def deleted_just_before(store, player_id):
        await store.mark_deleted(family.into)
        return await get(store, player_id)

    with monkeypatch.context() as racing:
        racing.setattr(PlayerStore, "get", deleted_just_before)
        await merging.move(family.db, family.rooms, family.old)
    assert await MergeStore(family.db).former_ids(family.into) == [family.old]


async def test_a_player_who_is_deleted_before_the_job_runs_is_not_merged(family):
    await family.live(3)
    before = await ResultList(family.db, family.into).page(0, 100)
    await MergeStore(family.db).add(family.old, family.into)
    await family.db.jobs.add(Merger(family.old, family.into))
    await accounts.delete(family.db, family.rooms, family.old)
    await family.run_jobs()
    assert await ResultList(family.db, family.into).page(0, 100) == before
    assert await family.keys_naming(family.old) == set()


async def test_a_chain_of_merges_keeps_every_way_in_and_never_makes_a_circle(family):
    db, (ann, bob, cy) = family.db, (await family.live(4)).people
    keys = [(await players.draft_key(db, each)) for each in (ann, bob, cy)]
    await players.confirm_key(db, cy, keys[2])
    link = await players.link_code(db, ann, (await players.login(db, ann.token)).device)
    await PlayerStore(db).update(ann.id, admin=1, **{"option:theme": '"dark"'})
    await family.merge(ann.id, bob.id)
    with refused("no_such_player"):
        await family.merge(bob.id, ann.id)
    tries = family.merge(bob.id, cy.id), family.merge(cy.id, bob.id)
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    assert Counter(map(type, outcomes)) == {type(None): 1, Refusal: 1}
    await family.run_jobs()

    login = await players.login(db, ann.token)
    last = login.account.player.id
    assert (login.account.admin, login.account.options(login.device).theme) == (True, "dark")
    for secret in (link.code, *(each.key for each in keys)):
        assert (await players.sign_in(db, SignIn(secret=secret))).id == last
    group = await GroupStore(db).change(family.group.id, partial(changed, calendar="secret"))
    assert (await groups.with_calendar(db, group.calendar_of(ann.id))).members == (last,)
    await players.confirm_key(
        db, login.account.player, await players.draft_key(db, login.account.player)
    )
    with refused("no_such_secret"):
        await players.sign_in(db, SignIn(secret=keys[0].key))
    await accounts.delete(db, family.rooms, last)
    await family.run_jobs()
    assert await family.keys_naming(*family.ids) == set()


async def test_the_earlier_attempt_at_a_challenge_stands_and_a_strike_stays(family):
    db, dare = family.db, (await family.live(5)).dare
    late, early = [(await players.welcome(db, NewPlayer())).id for _ in range(2)]
    fields = {"ghost": dare.player, "kind": "challenge", "known": True}
    first, second = [await family.alone(each, None, **fields) for each in (early, late)]
    struck = await family.alone(early, DAYS[0], kind="daily", day=DAYS[0])
    await family.alone(late, DAYS[0], kind="daily", day=DAYS[0])
    await moderating.set_struck(db, early, struck.id, True)
    await family.merge(early, late)
    attempts = await AttemptStore(db).page(dare.id, 0, 10)
    assert {player: each.record for player, each in attempts.items()} == {late: first.id}
    assert [(r.record, r.repeat, r.struck) for r in await ResultList(db, late).page(0, 10)] == [
        (struck.id, False, True),
        (second.id, True, False),
        (first.id, False, False),
    ]


async def test_a_round_that_is_recorded_after_the_merge_goes_to_the_player_who_stays(family):
    await family.live(6)
    [other] = set(family.ids) - {family.old, family.into}
    await family.merge()
    night = await family.match([family.old, other], rounds=2)
    await family.run_jobs()
    assert await HistoryStore(family.db).result(family.into, night.room.round.deal.id)
    report = await matches.report(family.db, (await MatchStore(family.db).latest(family.into))[0])
    assert [set(round.runs) for round in report.grid] == [{family.into, other}] * 2
    assert not await family.db.keyspace.has(RESULTS(family.old))


async def test_a_ban_a_program_and_oneself_are_refused(family):
    db = (await family.live(7)).db
    program = await players.welcome(db, NewPlayer(bot=True))
    for other in (program.id, family.old):
        with refused("cannot_merge"):
            await family.merge(into=other)
    await moderating.set_banned(db, family.old, True)
    with refused("lift_ban"):
        await family.merge()
    assert not await db.keyspace.has(MERGES())


@pytest.mark.parametrize("writes", [0, 30])
@pytest.mark.parametrize("act", ["ban", "strike"])
@pytest.mark.parametrize("whom", ["old", "into"])
async def test_a_ban_and_a_strike_outlast_a_merge_that_is_under_way(family, whom, act, writes):
    db, rooms, named = (await family.live(1)).db, family.rooms, getattr(family, whom)
    record = (await ResultList(db, family.old).page(0, 1))[0].record
    await MergeStore(db).add(family.old, family.into)
    await crashed_merge(family, writes)
    if act == "ban":
        await moderation.set_banned(db, rooms, None, named, True)
    else:
        await moderation.set_struck(db, rooms, None, named, record, True)
    await family.run_jobs()
    assert (await PlayerStore(db).get(family.into)).banned == (act == "ban")
    assert (await HistoryStore(db).result(family.into, record)).struck == (act == "strike")


async def test_a_ban_that_comes_before_the_merge_is_noted_stops_it(family):
    db = (await family.live(1)).db
    await db.jobs.add(Merger(family.old, family.into))
    await moderation.set_banned(db, family.rooms, None, family.old, True)
    await family.run_jobs()
    assert (await PlayerStore(db).get(family.old)).banned
    assert not await db.keyspace.has(MERGES())


async def test_the_last_admin_is_still_one_after_a_merge_that_had_to_wait(family):
    db, rooms, mum, into = (await family.live(1)).db, family.rooms, family.old, family.into
    await moderation.set_admin(db, None, mum, True)
    async with db.journal.held():
        await merging.merge(db, rooms, mum, into, wait_s=0)
        assert (await moderation.facts(db, into)).merging
        with refused("not_to_yourself"):
            await moderation.delete(db, rooms, mum, into)
    with refused("not_to_yourself"):
        await moderation.set_banned(db, rooms, mum, into, True)
    facts = await moderation.facts(db, into)
    assert (facts.admin, facts.banned, facts.merging) == (True, False, False)
    await family.run_jobs()
    assert await offer_first(db) is None


@pytest.mark.parametrize("taken", ["before", "as it begins", "after a crash"])
async def test_a_restore_keeps_a_merge(family, tmp_path, taken):
    db, path = (await family.live(8)).db, tmp_path / "backup.jsonl"
    if taken == "as it begins":
        begin = merging.merge(db, family.rooms, family.old, family.into, wait_s=0.05)
        before_copying(db, DUE, lambda: begin)
    elif taken == "after a crash":
        await crashed_merge(family, 30)
    await back_up(db, path)
    await merging.carry_out(db, family.rooms, Merger(family.old, family.into))
    await family.run_jobs()
    with path.open("rb") as file, reading(file) as backup:
        await restore(db, Plan(backup))
    await family.run_jobs()
    await family.check()


async def test_a_restore_from_before_the_player_who_stayed_lets_nobody_back_in(family, tmp_path):
    db, path = (await family.live(9)).db, tmp_path / "backup.jsonl"
    old = family.people[0]
    key, before = await players.draft_key(db, old), await ResultList(db, old.id).count()
    await back_up(db, path)
    new = await players.welcome(db, NewPlayer())
    await family.merge(old.id, new.id)
    await players.sign_out(db, new, players.id_of((await players.login(db, old.token)).device))
    with path.open("rb") as file, reading(file) as backup:
        await restore(db, Plan(backup))
    assert await players.login(db, old.token) is None
    assert (await players.sign_in(db, SignIn(secret=key.key))).id == old.id
    assert await ResultList(db, old.id).count() == before
    assert (await groups.of_member(db, family.group.id, old.id)).owner == old.id


@pytest.mark.parametrize(
    ("format", "team", "joined"),
    [("points", None, True), ("knockout", None, False), ("points", 2, False)],
)
def test_rounds_of_one_match_are_joined_unless_that_gives_a_second_life_or_team(
    format, team, joined
):
    entrants = {
        "old": Entrant("", "person", False, 1, team),
        "new": Entrant("", "person", False, 2, None),
    }
    one, two, missed = RoundScore(1, 0), RoundScore(2, 0), RoundScore(0, 0, missed=True)
    rounds = [{"old": one}, {"old": missed, "new": two}, {"old": one, "new": two}]
    match = Match(
        "m", 3, format, None, entrants, tuple(MatchRound("r", 0, each) for each in rounds)
    )
    after = with_merge(MatchRecord(match, "", None, 0), "old", "new", "alias").match
    assert [each.entries for each in after.played] == [
        {"new" if joined else "alias": one},
        {"new": two} if joined else {"new": two, "alias": missed},
        {"new": two, "alias": one},
    ]
