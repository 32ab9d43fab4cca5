"""Hypothesis plays every part in a room, in any order, and every viewer is watched."""

from datetime import date
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from canfield_race.engine.board import legal_moves
from canfield_race.engine.moves import Script
from canfield_race.features.records.rules import record_of
from canfield_race.live.audience import Audience
from canfield_race.room import codec, commands, new_rooms
from canfield_race.room.apply import advance, apply
from canfield_race.room.broadcast import View
from canfield_race.room.decide import decide
from canfield_race.room.round import DailyTerms, Deal
from canfield_race.room.views import answer_to_moves
from canfield_race.wire import from_client as said
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Player
from tests.fuzz.screens import Screen
from tests.games import DECK, WINNING_LINE
from tests.room.evening import NOON, Evening, refused

PEOPLE = ("ann", "bob", "cy", "di")
SCRIPT = Script(WINNING_LINE, tuple(range(0, 400 * len(WINNING_LINE), 400)))

MESSAGES = [
    said.Say(text="hello"),
    said.React(emoji="🔥"),
    said.Start(),
    said.Leave(),
    said.Here(),
    said.PlayOn(),
    said.AddBot(),
    said.AddBot(id="once", round=1),
    said.Rename(name="Zed"),
    *(said.Ready(ready=ready) for ready in (True, True, True, False)),
    *(said.Finish(round=round) for round in (0, 1, 2)),
    *(said.Remove(player=player) for player in ("ann", "cy", "bot-1", "nobody")),
    *(said.Mute(player="bob", muted=muted) for muted in (True, False)),
    *(said.Configure(locked=on, spectator_chat=on, reactions=on) for on in (True, False)),
    said.Configure(watch="live", time_limit=5),
    said.Configure(watch="fair", after_win="all"),
    said.Configure(rounds=2, teams=2, name="BCD234FGH"),
    said.Configure(unset=["rounds"]),
    said.ConfigureSeat(player="bob", team=1, handicap=5),
    said.ConfigureSeat(player="cy", head_start=60),
    said.Configure(head_starts=True),
    said.HoldPause(),
    said.EndRound(),
    said.EndMatch(),
    said.HandOver(player="cy"),
    *(said.SitOut(sitting_out=out) for out in (True, False)),
    said.Configure(watch="after", grade="hard"),
    said.Configure(public=True, second_chances=True),
    *(
        said.Moves(round=1, seq=seq, moves=moves)
        for seq in (0, 2)
        for moves in (("d", "u", "u"), ("s",), ("r0", "rf", "?"))
    ),
]


def opening(kind):
    ann = Player(id="ann", name="ann")
    if kind == "daily":
        terms = DailyTerms(date(2027, 1, 15), NOON + 300_000, NOON + 1_503_000)
        deal = Deal("daily", DECK, "salt", "hush", "easy", False, daily=terms)
        return Evening(room=new_rooms.daily(ann, deal, NOON))
    if kind == "practice":
        return Evening(practice=True)
    if kind == "quick":
        return Evening(*PEOPLE[:3], room=new_rooms.quick_race(ann, NOON))
    if kind == "match":
        return Evening(*PEOPLE[:3], rounds=3, format="knockout", bots=[{}])
    return Evening(*PEOPLE[:3], watch=kind, bots=[{}])


class RoomMachine(RuleBasedStateMachine):
    def __init__(self, kind):
        super().__init__()
        self.evening = opening(kind)
        self.audience = None
        self.newcomers = {}
        self.stored, self.records = {}, {}
        self.follower, self.folded = None, 0

    @property
    def room(self):
        return self.evening.room

    def do(self, command):
        try:
            self.evening.do(command)
        except Refusal as refusal:
            return refusal
        return None

    @initialize(seed=st.integers())
    def shuffle(self, seed):
        self.dice = Random(seed)

    # One rule, with weights: left to choose among several, Hypothesis seldom finishes a round.
    @rule(turn=st.integers(0, 3))
    def step(self, turn):
        player = PEOPLE[(turn + self.dice.randrange(4)) % 4]
        acts = [self.join, self.join, self.drop, self.heckle, self.wait, *[self.say] * 5]
        acts += [self.play] * 4 + [self.finish] if self.room.is_racing(player) else [self.start] * 2
        self.dice.choice([*acts * 3, self.upset])(player)

    def start(self, _):
        if not self.room.open_round and not self.room.one_round:
            self.evening.supply(proof=WINNING_LINE)
            for seat in self.room.unscripted:
                self.do(commands.SupplyScript(self.room.deal.id, seat.player, SCRIPT))
        self.do(commands.FromSeat(self.room.host, said.Start()))
        for seat in self.room.connected[: self.dice.choice([0, 2, 4])]:
            self.do(commands.FromSeat(seat.player, said.Ready()))
        self.evening.wait(self.dice.choice([0, 3, 3]))

    def join(self, player):
        self.do(commands.Join(player, player, self.evening.new_socket(), player == "di"))

    def drop(self, player):
        if (seat := self.room.seats.get(player)) and seat.socket:
            self.evening.drop(player)

    def say(self, player):
        player, message = self.dice.choice([player, self.room.host]), self.dice.choice(MESSAGES)
        refusal = self.do(commands.FromSeat(player, message))
        if isinstance(message, said.Moves):
            answer = answer_to_moves(self.room, player, refusal)
            Screen(self.room, View(player)).send(answer)

    def play(self, player):
        if not self.room.round.dealt:
            return
        game = self.room.run_of(player).game
        seq, count = len(game.moves), self.dice.choice([1, 5, 20, 64, 1000])
        on_the_line = game.moves == WINNING_LINE[:seq]
        moves = WINNING_LINE[seq:][:count] if on_the_line else [*legal_moves(game.board)][:1]
        frame = said.Moves(round=self.room.round.number, seq=seq, moves=moves[:64])
        command = commands.FromSeat(player, frame)
        self.evening.play(player, *moves)
        assert self.do(command) is None  # Sent again.
        Screen(self.room, View(player)).send(answer_to_moves(self.room, player, None))
        assert self.room.run_of(player).game.moves == (*game.moves, *moves)

    def finish(self, player):
        self.do(commands.FromSeat(player, said.Finish(round=self.room.round.number)))

    def heckle(self, player):
        self.do(commands.FromSpectator(player, player, said.Say(text="boo")))

    def upset(self, player):
        self.do(commands.CountWatchers("here", 2))
        self.do(self.dice.choice([commands.Erase(player), commands.ForgetReplica("here", NOON)]))

    def wait(self, _):
        self.evening.wait(self.dice.choice([0.1, 3, 20, 61, 500]))

    @invariant()
    def the_stored_log_folds_to_the_same_room(self):
        for event in codec.decode(codec.encode(self.evening.log[self.folded :])):
            self.follower = apply(self.follower, event) if self.follower else event.room
        self.folded = len(self.evening.log)
        assert advance(self.follower, self.evening.now) == self.room

    @invariant()
    def viewers_see_no_secret_and_agree_with_a_newcomer(self):
        room = self.room
        players = [None, *(seat.player for seat in room.connected)]
        views = [View(each, changes_only=only) for each in players for only in (False, True)]
        views.append(View(None, spectator="bob"))
        self.audience = self.audience or Audience(room, lambda: 0)
        for screen in list(self.audience.views):
            screen.room = room
            if screen.view not in views:
                self.audience.remove(screen)
        self.audience.show(room)
        for view in set(views) - set(self.audience.views.values()):
            self.audience.add(Screen(room, view), view)
        for screen, view in self.audience.views.items():
            newcomer = self.newcomers.get(view)
            if not newcomer or newcomer.room != room:  # Many steps are refused, and change nothing.
                newcomer = self.newcomers[view] = Screen(room, view)
                Audience(room, lambda: 0).add(newcomer, view)
            assert screen.shown == newcomer.shown
            screen.check_boards()

    @invariant()
    def stored_moves_and_results_never_change(self):
        if round := self.room.round:
            for run in round.people:
                before = self.stored.get((round.number, run.player), ())
                assert run.game.moves[: len(before)] == before
                self.stored[round.number, run.player] = run.game.moves
            if round.closed:
                places = [
                    (p.player, p.rank, p.cards, p.time_ms) for p in record_of(self.room).standings
                ]
                assert self.records.setdefault(round.number, places) == places

    @invariant()
    def a_match_counts_each_round_once(self):
        if match := self.room.match:
            assert (
                len({round.record for round in match.played}) == len(match.played) <= match.rounds
            )

    @invariant()
    def an_open_round_closes_when_it_says_if_nobody_acts(self):
        if (round := self.room.open_round) and round.dealt and round.closes_by:
            assert (
                decide(self.room, commands.Tick(round.closes_by), round.closes_by).room.phase
                == "results"
            )

    @invariant()
    def no_daily_runs_once_its_seed_is_open(self):
        if (round := self.room.round) and round.deal.daily:
            assert round.closes_by <= round.deal.daily.opens_at


@pytest.mark.parametrize("kind", ["fair", "live", "after", "match", "quick", "practice", "daily"])
def test_a_room_keeps_its_invariants_whatever_anyone_does(kind):
    budget = settings(max_examples=10, stateful_step_count=60)
    run_state_machine_as_test(lambda: RoomMachine(kind), settings=budget)


def test_a_daily_cannot_be_called_now_to_be_dealt_after_its_seed_opens():
    evening = opening("daily")
    evening.drop("ann")
    with refused("no_seat"):
        evening.say("ann", said.Start())
    evening.wait(2_000)
    evening.join("ann")
    assert evening.room.phase == "lobby"
