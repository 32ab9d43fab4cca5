"""Matches that are played by the pure rules, with no waiting, and then recorded for real."""

import asyncio
from random import Random

from msgspec.structs import replace

from canfield_race.features import rounds
from canfield_race.features.matches.rules import MatchRecord
from canfield_race.features.matches.store import MatchStore
from canfield_race.features.players import service as players
from canfield_race.features.records.rules import record_of
from canfield_race.live.store import NO_LOG, LogStore
from canfield_race.room import codec
from canfield_race.room.events import Snapshot
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.scoring import RoundScore
from canfield_race.storage.ids import random_id
from canfield_race.wire import limits
from canfield_race.wire.players import NewPlayer
from tests.games import line_to
from tests.room.evening import Evening


class Night(Evening):
    """Its players are real players' ids, and its room's codes and deals are its own."""

    def __init__(self, db, *players, **options):
        super().__init__(*players, **options)
        self.db = db
        self.now = db.clock.now() - 3_600_000
        self.room = replace(self.room, code=random_id().upper(), watch_code=random_id(), at=0)

    def new_deal_id(self):
        return random_id()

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
        await rounds.record_round(self.db, room, record_of(room))

    async def leave_a_log(self):
        """Without a log, the room counts as expired."""
        events = codec.encode([Snapshot(self.room.at, self.room)])
        await LogStore(self.db).append_all(
            [LogStore(self.db).draft(self.room.code, NO_LOG, events)]
        )

    @property
    def id(self):
        return self.room.match.id


async def store_crowded_match(db, names=None, format="points", teams=None):
    """Store a match of 15 rounds, with no replays. Without names, it has 100 players."""
    names = names or [f"Player {n}" for n in range(limits.SEATS)]
    guests = await asyncio.gather(*(players.welcome(db, NewPlayer(name=n)) for n in names))
    entrants = {
        guest.id: Entrant("", "person", False, n + 1, teams and n % teams + 1)
        for n, guest in enumerate(guests)
    }
    dice, now, played = Random(1), db.clock.now(), []
    for _ in range(limits.MATCH_ROUNDS):
        scores = sorted((dice.randint(1, 52), -dice.randint(9_000, 600_000), p) for p in entrants)
        entries = {p: RoundScore(cards, -ms, won=p == scores[-1][2]) for cards, ms, p in scores}
        played.append(MatchRound(random_id(), now, entries))
    match = Match(random_id(), len(played), format, teams, entrants, tuple(played))

    async def record(_):
        return MatchRecord(match, "GONE", "The office party", now)

    await MatchStore(db).settle(match.id, record)
    return match.id
