"""Stores of any size for the sweep. Most is written directly, since playing it would take hours."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from dataclasses import replace as replace_fields
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from itertools import chain, islice

import year
from msgspec import json
from msgspec.structs import replace

from canfield_race.engine.deals import shuffle
from canfield_race.features.challenges import service as challenges
from canfield_race.features.daily.rules import current_terms
from canfield_race.features.daily.store import DailyStore
from canfield_race.features.deals.store import (
    AttemptStore,
    KnownDealStore,
    StoredAttempt,
    StoredDeal,
)
from canfield_race.features.door.store import ArrivalStore
from canfield_race.features.group_deals.store import GroupDealStore, PostedDeal
from canfield_race.features.groups.rules import Group, Night
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.leaderboards.store import BOARD, ReactionStore
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.rules import MatchRecord, outcome_of
from canfield_race.features.matches.store import MATCH, MATCHES_OF_PLAYER, MatchStore
from canfield_race.features.players.store import PLAYER, PlayerStore
from canfield_race.features.profiles.rules import week_of
from canfield_race.features.profiles.store import DAYS, RESULTS, RESULTS_ORDER, StoredResult
from canfield_race.features.records.store import RecordStore
from canfield_race.features.seasons import service as seasons
from canfield_race.features.seasons.store import ClosedSeason, SeasonStore
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.round import Deal
from canfield_race.room.scoring import RoundScore, score
from canfield_race.storage.database import Database
from canfield_race.wire import limits
from canfield_race.wire.challenges import NewChallenge
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record

NAMES = "Ann", "Bob", "Chloé", "Dmitri", "Jürgen", "María José", "Søren", "さくら", "王芳", "ليلى"
RECENT_DAYS = 3
"""Every member's daily has its replay on these. On earlier days only the veterans' have."""
MATCHES_IN_A_SEASON = 50
HOUR_MS = 3_600_000


def id_of(*what: object) -> str:
    return sha256(repr(what).encode()).hexdigest()[:24]


def token_of(player: str) -> str:
    return f"{player}.token"


class Store:
    """What a store holds, at ``scale`` times the usual size. Its ids follow from that alone.

    The two veterans have played in every race, and in every match of the club.
    """

    def __init__(self, scale: float) -> None:
        def scaled(usual: int, least: int) -> int:
            return max(least, round(usual * scale))

        self.scale, self.today = scale, datetime.now(UTC).date()
        self.players = [id_of("player", n) for n in range(scaled(5000, 20))]
        self.members = self.players[: min(scaled(200, 10), limits.GROUP_MEMBERS)]
        self.veterans = self.members[:2]
        self.on_the_board = self.players[: scaled(1000, 10)]
        """Those who have played today's daily."""
        self.signed_in = self.on_the_board[:1000]
        self.days = [self.today - timedelta(back) for back in range(scaled(110, 8))]
        self.races = [id_of("race", n) for n in range(scaled(500, 2))]
        self.matches = [id_of("match", n) for n in range(scaled(1000, 2))]
        self.groups = [id_of("group", n) for n in range(scaled(100, 2))]
        self.clubs = self.groups[: min(scaled(2, 1), limits.GROUPS)]
        """These have the same members. The first is the club, which has the matches."""
        self.attempts = self.players[-scaled(200, 2) :]
        """Those who have tried the challenge."""
        self.crowd = self.members[: limits.SEATS]
        """They have played the big match."""
        self.big_match, self.big_record = id_of("big match"), id_of("big record")
        self.open_deal, self.closed_deal = id_of("open deal"), id_of("closed deal")
        self.challenge = challenges._id_of(self.races[0], self.veterans[0])

    async def fill(self, db: Database) -> None:
        await _Filling(db, self).run()


class _Filling:
    def __init__(self, db: Database, store: Store) -> None:
        self._db, self._store, self._dice = db, store, random.Random(0)
        self._now, self._call = db.clock.now(), db.redis.call
        self._results: dict[str, list[StoredResult]] = defaultdict(list)
        self._deals = min(year.DEALS, len(store.races))

    async def run(self) -> None:
        for part in (self._players, self._groups, self._dailies, self._races):
            await _in_batches(part())
        await _in_batches(self._histories(), 20)
        await _in_batches(self._matches(), 50)
        await self._seasons()
        await self._big_match()
        await self._shared_deals()

    def _players(self) -> Iterable[Awaitable[object]]:
        for player in self._store.players:
            name = f"{self._dice.choice(NAMES)} {self._dice.randrange(1000)}"
            came, seen = sorted(self._now - self._dice.randrange(2000 * HOUR_MS) for _ in "ab")
            fields = {"name": name, "bot": 0, "seen": seen, "came_at": came, "came_by": "open"}
            yield self._call("HSET", PLAYER(player), *chain(*fields.items()))
        for player in self._store.signed_in:
            yield PlayerStore(self._db).add_device(player, token_of(player), "A phone", self._now)
            yield ArrivalStore(self._db).add(player, "passphrase", None)
            yield KnownDealStore(self._db).mark_complete(player)  # Playing a round does this.

    def _groups(self) -> Iterable[Awaitable[object]]:
        store, night = self._store, Night(datetime(2020, 1, 2, 19, 30), "Europe/London", True)
        for number, id in enumerate(store.groups):
            others = self._dice.sample(store.players[len(store.members) :], 5)
            members = tuple(store.members if id in store.clubs else others)
            group = Group(id, f"{self._dice.choice(NAMES)}'s {number}", id_of(id), members)
            yield GroupStore(self._db).create(replace_fields(group, night=night, calendar=id))
            yield from (GroupStore(self._db).list_for(member, id) for member in members)

    def _dailies(self) -> Iterable[Awaitable[object]]:
        store, boards = self._store, defaultdict[str, dict[str, int]](lambda: defaultdict(int))
        for back, day in enumerate(store.days):
            played = year.new_round(back % self._deals, [""], day, daily=True)
            terms = current_terms([], played.started_at, UTC)
            deal = Deal(
                str(day), played.deck, played.salt, played.seed, "easy", False, played.proof
            )
            yield DailyStore(self._db).propose_deal(day, replace_fields(deal, daily=terms))
            at, names = (
                min(played.closed_at, self._now),
                (BOARD(day, day), BOARD(*week_of(day)[::6])),
            )
            for player in store.members if back else store.on_the_board:
                result = self._note(player, id_of(player, back), at, "daily", day)
                for name in names:
                    boards[name][player] += score(result.cards, result.time_ms).order
            for player in store.members if back < RECENT_DAYS else store.veterans:
                record = year.new_round(back % self._deals, [player], day, daily=True)
                yield self._save(record, id_of(player, back), opens_at=terms.opens_at)
        for name, orders in boards.items():
            yield self._call("ZADD", name, *chain(*((o, who) for who, o in orders.items())))
        for player in store.members:
            for other in self._dice.sample(store.members, 10):
                reaction = store.today, store.clubs[0], id_of(other, 0), "🔥"
                yield ReactionStore(self._db).set(player, *reaction)

    def _races(self) -> Iterable[Awaitable[object]]:
        store = self._store
        for number, id in enumerate(store.races):
            players = [*store.veterans, *self._dice.sample(store.players[2:], 2)]
            day = store.days[-1 - number * (len(store.days) - 1) // len(store.races)]
            record = year.new_round(number % self._deals, players, day)
            yield self._save(record, id)
            for player in players:
                self._note(player, id, record.closed_at, "race", None)

    def _note(self, player: str, record: str, at: int, kind: str, day: date | None) -> StoredResult:
        cards, time_ms = self._dice.randint(1, 52), self._dice.randrange(1_200_000)
        runs = 1 if day else year.RACE_SEATS
        result = StoredResult(record, at, kind, day, "easy", True, cards, time_ms, 1, runs, True)
        self._results[player].append(result)
        return result

    def _histories(self) -> Iterable[Awaitable[object]]:
        for player, results in self._results.items():
            fields = {str(each.day or each.record): each for each in results}
            texts = ((field, json.encode(each)) for field, each in fields.items())
            yield self._call("HSET", RESULTS(player), *chain(*texts))
            order = ((each.at, field) for field, each in fields.items())
            yield self._call("ZADD", RESULTS_ORDER(player), *chain(*order))
            if days := [each.day.toordinal() for each in results if each.day]:
                yield self._call("SADD", DAYS(player), *days)

    def _matches(self) -> Iterable[Awaitable[object]]:
        """Fifty matches are played over and over. One in ten has 30 players, and the rest 6."""
        store, lists = self._store, defaultdict[str, list[object]](list)
        others = store.members[2:]
        fields = (self._dice.sample(others, len(others))[: 4 if n % 10 else 28] for n in range(50))
        records = [self._match([*store.veterans, *field], 3) for field in fields]
        outcomes = list(map(outcome_of, records[: len(store.matches)]))
        for number, id in enumerate(store.matches):
            at = self._now - (len(store.matches) - number) * HOUR_MS
            record, race = records[number % 50], store.races[number % len(store.races)]
            first, *rest = record.match.played
            match = replace(record.match, id=id, played=(replace(first, record=race), *rest))
            record = replace(record, match=match, started_at=at, group=store.clubs[0])
            outcome = replace(outcomes[number % 50], id=id, started_at=at)
            texts = "record", json.encode(record), "outcome", json.encode(outcome)
            yield self._call("HSET", MATCH(id), *texts)
            yield MatchStore(self._db).list_in_group(store.clubs[0], id, at)
            if number < len(store.races):
                yield MatchStore(self._db).note_round(race, id)
            for player in match.entrants:
                lists[player] += at, id
        for player, pairs in lists.items():
            yield self._call("ZADD", MATCHES_OF_PLAYER(player), *pairs)

    def _match(self, players: list[str], rounds: int) -> MatchRecord:
        dice, entrant = self._dice, Entrant("", "person", False, 1, None)
        played = tuple(
            MatchRound(
                id_of(dice.random()),
                self._now,
                {who: RoundScore(dice.randint(1, 52), dice.randrange(480_000)) for who in players},
            )
            for _ in range(rounds)
        )
        match = Match("", rounds, "points", None, dict.fromkeys(players, entrant), played)
        return MatchRecord(match, "GONE", None, self._now)

    async def _seasons(self) -> None:
        store, club = self._store, self._store.clubs[0]
        members = frozenset(await PlayerStore(self._db).aliases(store.members))
        for number in range((len(store.matches) - 1) // MATCHES_IN_A_SEASON):
            ids = store.matches[number * MATCHES_IN_A_SEASON :][:MATCHES_IN_A_SEASON]
            season = ClosedSeason(self._now, tuple(ids), members)
            await SeasonStore(self._db).close(club, number + 1, season)
        await seasons.up_to_date(self._db, club)

    async def _big_match(self) -> None:
        store = self._store
        await self._save(year.new_round(0, store.crowd, store.days[1]), store.big_record)
        record = self._match(store.crowd, limits.MATCH_ROUNDS)
        await matches.store(
            self._db, replace(record, match=replace(record.match, id=store.big_match))
        )

    async def _shared_deals(self) -> None:
        """The club's two deals, whose runs are those of yesterday's daily, and a challenge."""
        store, now, veteran = self._store, self._now, self._store.veterans[0]
        for id, closed_at in ((store.open_deal, None), (store.closed_deal, now)):
            cards = StoredDeal(id, shuffle(id), id, id, "random", False)
            ends_at = closed_at or now + 48 * HOUR_MS
            deal = PostedDeal(id, store.clubs[0], veteran, now - HOUR_MS, ends_at, cards, closed_at)
            await GroupDealStore(self._db).add(deal)
            await _in_batches(self._attempts(id, store.members[2:], ""))
        run = NewChallenge(record=store.races[0], player=veteran)
        await challenges.offer(self._db, run, Player(id=veteran, name="Ann", bot=False))
        await _in_batches(self._attempts(store.challenge, store.attempts, "lost"))

    def _attempts(self, deal: str, players: list[str], outcome: str) -> Iterable[Awaitable[object]]:
        for at, player in enumerate(players, start=self._now - len(players)):
            attempt = StoredAttempt(id_of(player, 1), at, self._dice.randint(1, 52), 0, outcome)
            yield AttemptStore(self._db).add(deal, player, attempt)
            yield AttemptStore(self._db).set_listed(deal, player, attempt)

    def _save(self, record: Record, id: str, **changes: object) -> Awaitable[object]:
        return RecordStore(self._db).save(record.model_copy(update={"id": id, **changes}))


async def _in_batches(writes: Iterable[Awaitable[object]], size: int = 250) -> None:
    rest = iter(writes)
    while batch := list(islice(rest, size)):
        await asyncio.gather(*batch)
