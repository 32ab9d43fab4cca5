"""A room driven by commands, on a clock that the test turns."""

from itertools import count

import pytest
from msgspec.structs import replace

from canfield_race.engine.moves import Script
from canfield_race.room import codec, events, new_rooms, views
from canfield_race.room.apply import advance, apply
from canfield_race.room.commands import Disconnect, FromSeat, Join, SupplyDeal, SupplyScript, Tick
from canfield_race.room.decide import decide
from canfield_race.room.room import SocketId
from canfield_race.room.round import Deal, standings
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Finish, Moves, Ready, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from tests.games import DECK

NOON = 1_800_000_000_000


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


class Evening:
    """Players are known by their names. The first is the host."""

    def __init__(self, host="ann", *others, room=None, **options):
        self.now = NOON
        self._numbers = count()
        request = NewRoom(**options)
        room = room or new_rooms.as_requested(Player(id=host, name=host), request, None, None, NOON)
        self.room = replace(room, code="BCD234FGH")
        self.log = [events.Snapshot(NOON, self.room)]
        for player in (host, *others):
            self.join(player)

    def do(self, command):
        decision = decide(self.room, command, self.now)
        self.room = advance(decision.room, self.now)
        self.log += decision.events
        if decision.refusal:
            raise decision.refusal

    def say(self, player, message):
        self.do(FromSeat(player, message))

    def wait(self, seconds):
        self.now += round(seconds * 1000)
        self.do(Tick(settled_at=self.now))

    def new_socket(self):
        return SocketId("here", next(self._numbers))

    def join(self, player, program=False):
        self.do(Join(player, player, self.new_socket(), program))

    def drop(self, player):
        self.do(Disconnect(player, self.room.seats[player].socket))

    def new_deal_id(self):
        return f"deal-{next(self._numbers)}"

    def supply(self, deck=DECK, proof=None):
        grade, variant = self.room.settings.grade, self.room.settings.rules.variant
        deal = Deal(self.new_deal_id(), deck, "salt", "hush", grade, False, proof)
        self.do(SupplyDeal(deal, variant))

    def deal(self):
        self.supply()
        for seat in self.room.unscripted:
            self.script(seat.player, Script(("d",), (1000,)))
        self.say(self.room.host, Start())
        self.wait(3)
        return self

    def script(self, bot, script):
        variant, head_start = self.room.settings.rules.variant, self.room.seats[bot].head_start
        self.do(SupplyScript(self.room.deal.id, bot, script, variant, head_start))

    def play(self, player, *moves):
        for start in range(0, len(moves), 64):
            seq = len(self.room.run_of(player).game.moves)
            batch = moves[start : start + 64]
            self.say(player, Moves(round=self.room.round.number, seq=seq, moves=batch))

    def finish(self, *players):
        for player in players:
            self.say(player, Finish(round=self.room.round.number))

    def ready(self, *players):
        for player in players:
            self.say(player, Ready())

    @property
    def lobby(self):
        return views.lobby(self.room)

    @property
    def places(self):
        runs = self.room.round.runs.values()
        return [(place.player, place.rank, place.cards, place.time_ms) for place in standings(runs)]

    def refolded(self):
        """The room as another process would read it from the stored log."""
        first, *rest = codec.decode(codec.encode(self.log))
        room = first.room
        for event in rest:
            room = apply(room, event)
        return advance(room, self.now)
