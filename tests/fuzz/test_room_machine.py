"""Hypothesis plays every part in a room, in any order, and every viewer is watched."""

import json
from datetime import date

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from canfield_race.engine.board import legal_moves
from canfield_race.race import commands, events, messages, openings
from canfield_race.race.apply import advance, apply
from canfield_race.race.decide import decide
from canfield_race.race.records import record_of
from canfield_race.race.round import DailyTerms, Deal
from canfield_race.race.run import Script
from canfield_race.wire import from_client as said
from canfield_race.wire.errors import Refusal
from canfield_race.wire.http import Player
from tests.fuzz.screens import Screen
from tests.games import DECK, WINNING_LINE
from tests.race.evening import NOON, Evening, refused

PEOPLE = ("ann", "bob", "cy", "di")
SCRIPT = Script(WINNING_LINE, tuple(range(0, 400 * len(WINNING_LINE), 400)))

people = st.sampled_from(PEOPLE)
anyone = st.sampled_from([*PEOPLE, "bot-1", "nobody"])
talk = st.builds(said.Say, text=st.just("hello")) | st.builds(said.React)
messages_of_a_seat = st.one_of(
    talk,
    st.builds(said.Ready, ready=st.booleans()),
    st.builds(said.Start),
    st.builds(said.Leave),
    st.builds(said.AddBot),
    st.builds(said.Rename, name=st.sampled_from(["Zed", "Yo"])),
    st.builds(said.Finish, round=st.integers(0, 3)),
    st.builds(said.Remove, player=anyone),
    st.builds(said.Mute, player=anyone, muted=st.booleans()),
    st.builds(said.Configure, locked=st.booleans(), spectator_chat=st.booleans()),
    st.builds(
        said.Configure,
        watch=st.sampled_from([None, "live", "after"]),
        grade=st.sampled_from([None, "hard"]),
        time_limit=st.sampled_from([None, 5, 200]),
        public=st.none() | st.booleans(),
        second_chances=st.none() | st.booleans(),
    ),
    st.builds(
        said.Moves,
        round=st.integers(0, 3),
        seq=st.integers(0, 4),
        moves=st.lists(st.sampled_from(["d", "u", "s", "rf", "r0", "w1", "01:2", "?"]), max_size=4),
    ),
)


def opening(kind):
    ann = Player(id="ann", name="ann")
    if kind == "daily":
        terms = DailyTerms(date(2027, 1, 15), NOON + 300_000, NOON + 1_503_000)
        deal = Deal("daily", DECK, "salt", "hush", "easy", False, daily=terms)
        return Evening(room=openings.daily(ann, deal, NOON))
    if kind == "practice":
        return Evening(practice=True)
    if kind == "quick":
        return Evening(*PEOPLE[:3], room=openings.quick_race(ann, NOON))
    return Evening(*PEOPLE[:3], watch=kind, bots=[{}])


class RoomMachine(RuleBasedStateMachine):
    @initialize(kind=st.sampled_from(["live", "after", "quick", "practice", "daily"]))
    def open(self, kind):
        self.evening = opening(kind)
        self.screens = {}
        self.stored, self.records = {}, {}
        self.follower, self.folded = None, 0
        self.start_a_round()

    @property
    def room(self):
        return self.evening.room

    def do(self, command):
        try:
            self.evening.do(command)
        except Refusal as refusal:
            return refusal
        return None

    @rule()
    def start_a_round(self):
        self.prepare()
        self.do(commands.FromSeat(self.room.host, said.Start()))
        self.evening.wait(3)

    @rule()
    def prepare(self):
        if not self.room.open_round and not self.room.one_round:
            self.evening.supply()
            for seat in self.room.unscripted:
                self.do(commands.SupplyScript(self.room.deal.id, seat.player, SCRIPT))

    @rule(player=people)
    def join(self, player):
        self.do(commands.Join(player, player, self.evening.new_socket()))

    @rule(player=people)
    def drop(self, player):
        if (seat := self.room.seats.get(player)) and seat.socket:
            self.evening.drop(player)

    @rule(player=people, message=messages_of_a_seat)
    def say(self, player, message):
        refusal = self.do(commands.FromSeat(player, message))
        if isinstance(message, said.Moves):
            answer = messages.answer_to_moves(self.room, player, refusal)
            Screen(self.room, player).check_secrecy(json.loads(answer.model_dump_json()), self.room)

    @precondition(lambda self: self.room.phase == "racing")
    @rule(player=people, count=st.sampled_from([1, 10, 64, 1000]), again=st.booleans())
    def play(self, player, count, again):
        if not self.room.is_racing(player):
            return
        game = self.room.run_of(player).game
        seq = len(game.moves)
        on_the_line = game.moves == WINNING_LINE[:seq]
        moves = WINNING_LINE[seq:][:count] if on_the_line else [*legal_moves(game.board)][:1]
        self.evening.play(player, *moves)
        if again:
            resent = said.Moves(round=self.room.round.number, seq=seq, moves=moves[:64])
            self.do(commands.FromSeat(player, resent))
        assert self.room.run_of(player).game.moves == (*game.moves, *moves)

    @precondition(lambda self: self.room.phase == "racing")
    @rule(player=people)
    def finish(self, player):
        self.do(commands.FromSeat(player, said.Finish(round=self.room.round.number)))

    @rule(player=people, message=talk)
    def heckle(self, player, message):
        self.do(commands.FromSpectator(player, player, message))

    @rule(
        command=st.builds(commands.Erase, people)
        | st.builds(commands.CountWatchers, st.just("here"), st.integers(0, 2))
        | st.builds(commands.ForgetReplica, st.just("here"), st.just(NOON))
    )
    def upset(self, command):
        self.do(command)

    @rule(seconds=st.sampled_from([0.1, 3, 20, 61, 500]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @invariant()
    def the_stored_log_folds_to_the_same_room(self):
        for event in events.decode(events.encode(self.evening.log[self.folded :])):
            self.follower = apply(self.follower, event) if self.follower else event.room
        self.folded = len(self.evening.log)
        assert advance(self.follower, self.evening.now) == self.room

    @invariant()
    def viewers_see_no_secret_and_agree_with_a_newcomer(self):
        room = self.room
        viewers = [None, *(seat.player for seat in room.connected)]
        self.screens = {each: self.screens.get(each) or Screen(room, each) for each in viewers}
        for viewer, screen in self.screens.items():
            screen.catch_up(room)
            assert screen.shown == Screen(room, viewer).shown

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
    def an_open_round_closes_when_it_says_if_nobody_acts(self):
        if (round := self.room.open_round) and round.dealt and round.closes_by:
            assert decide(self.room, commands.Tick(), round.closes_by).room.phase == "results"

    @invariant()
    def no_daily_runs_once_its_seed_is_open(self):
        if (round := self.room.round) and round.deal.daily:
            assert round.closes_by <= round.deal.daily.opens_at


TestRoom = RoomMachine.TestCase
TestRoom.settings = settings(max_examples=50, stateful_step_count=40)


def test_a_daily_cannot_be_called_now_to_be_dealt_after_its_seed_opens():
    evening = opening("daily")
    evening.drop("ann")
    with refused("no_seat"):
        evening.say("ann", said.Start())
    evening.wait(2_000)
    evening.join("ann")
    assert evening.room.phase == "lobby"
