"""Matches that are played by the pure rules, with no waiting, and then recorded for real."""

import asyncio
import secrets
from itertools import count
from random import Random

from msgspec.structs import replace

from canfield_race.community import players, results
from canfield_race.race import codec
from canfield_race.race.events import Snapshot
from canfield_race.race.match import Entrant, Match, MatchRound
from canfield_race.race.match_record import MatchRecord
from canfield_race.race.points import Entry
from canfield_race.race.records import record_of
from canfield_race.store.codes import random_id
from canfield_race.store.logs import NO_LOG
from canfield_race.wire import limits
from canfield_race.wire.http import NewPlayer
from tests.games import line_to
from tests.race.evening import Evening


class Night(Evening):
    """Its players are real players' ids, and its room's codes and deals are its own."""

    def __init__(self, store, *players, **options):
        super().__init__(*players, **options)
        self.store, self._numbers = store, count(secrets.randbits(48))
        self.now = store.clock.now() - 3_600_000
        self.room = replace(self.room, code=random_id().upper(), watch_code=random_id(), at=0)

    def race(self, cards):
        """Play a round in which each player reaches this many cards. Returns the room after it."""
        self.deal()
        for player, reached in cards.items():
            self.wait(0.25)
            self.play(player, *line_to(reached))
        self.finish(*(run.player for run in self.room.round.people if run.open))
        self.wait(2)
        return self.room

    async def record(self, room=None):
        room = room or self.room
        await results.record_round(self.store, room, record_of(room))

    async def leave_a_log(self):
        """Without a log, the room counts as expired."""
        events = codec.encode([Snapshot(self.room.at, self.room)])
        await self.store.logs.append_all([self.store.logs.draft(self.room.code, NO_LOG, events)])

    @property
    def id(self):
        return self.room.match.id


async def store_crowded_match(store, names=None, format="points", teams=None):
    """Store a match of 15 rounds, with no replays. Without names, it has 100 players."""
    names = names or [f"Player {n}" for n in range(limits.SEATS)]
    guests = await asyncio.gather(*(players.welcome(store, NewPlayer(name=n)) for n in names))
    entrants = {
        guest.id: Entrant("", "person", False, n + 1, teams and n % teams + 1)
        for n, guest in enumerate(guests)
    }
    dice, now, played = Random(1), store.clock.now(), []
    for _ in range(limits.MATCH_ROUNDS):
        scores = sorted((dice.randint(1, 52), -dice.randint(9_000, 600_000), p) for p in entrants)
        entries = {p: Entry(cards, -ms, won=p == scores[-1][2]) for cards, ms, p in scores}
        played.append(MatchRound(random_id(), now, entries))
    match = Match(random_id(), len(played), format, teams, entrants, tuple(played))

    async def record(_):
        return MatchRecord(match, "GONE", "The office party", now)

    await store.matches.settle(match.id, record)
    return match.id
