"""What one client did and was told. It is kept apart from the client, which mends losses."""

from collections import defaultdict
from typing import NamedTuple

from canfield_race.wire import from_server as heard


class Frame(NamedTuple):
    """Some moves of a run, from the index ``first`` up to ``end``. Times are epoch seconds."""

    first: int
    end: int
    sent_at: float
    acknowledged_at: float
    unbroken: bool
    """They were sent and acknowledged on one connection."""


class Dealt(NamedTuple):
    """When a client first saw a round's cards, and how long its clock had been running by then."""

    at: float
    late_s: float


class History:
    """Its keys are a room's code and a round."""

    def __init__(self, violations, now):
        self.played = defaultdict(list)
        self.acknowledged = defaultdict(int)
        self.frames = defaultdict(list)
        self.delays = []
        """From when to when a fault may have kept this client's frames from reaching a server."""
        self.dealt = {}
        self.results = {}
        self.watched = defaultdict(dict)
        self._furthest = defaultdict(dict)
        """The moves of each run, put together from the updates."""
        self._violations, self._now = violations, now

    def hear(self, code, message):
        match message:
            case heard.RoomMessage():
                key = code, message.round
                if message.seq is not None:
                    self._stored(key, message.seq, message.moves)
                self._follow(key, message.boards or (), message.hold)
                if message.phase == "racing":
                    late_s = (message.now - message.clock.starts_at) / 1000
                    self.dealt.setdefault(key, Dealt(self._now(), late_s))
                if message.phase == "results":
                    result = message.record, message.standings, message.clock
                    self._expect(self.results.setdefault(key, result) == result, key, "two results")
                else:
                    self._expect(key not in self.results, key, "a closed round opened again")
            case heard.Ack():
                self._stored((code, message.round), message.seq, None)
            case heard.Refused(moves=tuple()):
                self._stored((code, message.round), message.seq, message.moves)
                self._expect(message.code == "run_over", (code, message.round), message.message)
            case heard.BoardsMessage():
                self._follow((code, message.round), message.boards, message.hold)

    def _stored(self, key, seq, moves):
        before = self.acknowledged[key]
        self._expect(seq >= before, key, f"an acknowledged seq went back from {before} to {seq}")
        self._expect(seq <= len(self.played[key]), key, "more moves were stored than played")
        self._expect(moves is None or list(moves) == self.played[key][:seq], key, "moves differ")
        self.acknowledged[key] = max(before, seq)

    def _follow(self, key, updates, hold):
        """After a reconnection, a held board may take a few messages to get back to its place."""
        for update in updates:
            known = self.watched[key].get(update.player, ())
            self._expect(update.seq in (0, len(known)), key, "an update was missed or doubled")
            moves = self.watched[key][update.player] = known[: update.seq] + update.moves
            furthest = self._furthest[key].get(update.player, ())
            shorter, longer = sorted((moves, furthest), key=len)
            self._furthest[key][update.player] = longer
            self._expect(longer[: len(shorter)] == shorter, key, "a watched run changed its past")
            behind = len(moves) < len(furthest)
            self._expect(not behind or update.player in hold.boards, key, "a live board went back")

    def _expect(self, holds, key, complaint):
        if not holds:
            self._violations.append(f"Room {key[0]}, round {key[1]}: {complaint}")
