"""Random races, watched through the real audiences by every kind of viewer."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import Mock

import pytest

from canfield_race.engine.board import legal_moves, play
from canfield_race.engine.game import Game
from canfield_race.engine.moves import Script
from canfield_race.live import audience
from canfield_race.live.audience import Audience, Spectators
from canfield_race.live.viewer import Viewer
from canfield_race.room.broadcast import View
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import (
    Configure,
    ConfigureSeat,
    EndRound,
    Leave,
    PlayOn,
    Remove,
    Rename,
    Start,
)
from tests.fuzz.screens import Screen
from tests.games import WINNING_LINE, WINS
from tests.room.evening import Evening, refused
from tests.sockets import until

PEOPLE = ("ann", "bob", "cy", "di")
FIRST_TAKE = next(index for index, move in enumerate(WINNING_LINE) if move[0] == "r")


class Race:
    """Some people and a bot, who follow a winning line at different speeds and stray from it."""

    def __init__(self, dice, watch, variant, head_starts):
        self.dice, (deck, self.line) = dice, dice.choice(WINS[variant])
        self.people = PEOPLE[: dice.randint(2, 4)]
        self.evening = evening = Evening(
            *self.people, watch=watch, variant=variant, second_chances=True, bots=[{}]
        )
        evening.say("ann", Configure(after_win=dice.choice([60, 180, "all"])))
        evening.supply(deck, self.line)
        percents = {player: dice.choice(head_starts) for player in (*self.people, "bot-1")}
        for player, percent in percents.items():
            evening.say("ann", ConfigureSeat(player=player, head_start=percent))
        script = Script(self.line, tuple(range(0, 500 * len(self.line), 500)))
        evening.script("bot-1", script)
        evening.say("ann", Start())
        self.progress = {who: len(self.line) * percent // 100 for who, percent in percents.items()}
        """How far along the line each racer's board is."""
        for player, given in self.progress.items():
            assert evening.room.run_of(player).game.moves == self.line[:given]

    def step(self):
        self.evening.wait(1)
        player = self.dice.choice(self.people)
        if self.evening.room.phase == "racing" and self.evening.room.is_racing(player):
            acts = [self.advance] * 25 + [self.stray] * 6 + [self.restart] * 3 + [self.upset] * 2
            self.dice.choice(acts)(player)
        elif self.evening.room.phase == "results" and player in self.evening.room.seats:
            self.evening.say(player, PlayOn(playing_on=self.dice.random() < 0.7))

    def advance(self, player):
        moves = self.line[self.progress[player] :][: self.dice.choice([1, 2, 8, 25])]
        self.evening.play(player, *moves)
        self.progress[player] += len(moves)

    def stray(self, player):
        board = self.evening.room.run_of(player).game.board
        move = self.dice.choice(list(legal_moves(board)))
        if play(board, move).reserve != board.reserve:
            # It can't be undone, so the way back is a second chance.
            self.evening.play(player, move)
            with refused("no_undo" if not play(board, move).won else "run_over"):
                self.evening.play(player, "u")
            self.restart(player)
        else:
            with suppress(Refusal):  # The move may have won.
                self.evening.play(player, move, "u")

    def restart(self, player):
        with suppress(Refusal):
            self.evening.play(player, "s")
        self.progress[player] = 0

    def upset(self, player):
        evening = self.evening
        with suppress(Refusal):
            self.dice.choice(
                [
                    lambda: evening.finish(player),
                    lambda: evening.say(player, Leave()),
                    lambda: evening.say("ann", Remove(player=player)),
                    lambda: evening.say(player, Rename(name="Zed")),
                    lambda: evening.join("late"),
                    lambda: evening.say(player, PlayOn()),
                    lambda: evening.say("ann", EndRound()),
                ]
            )()

    def views(self):
        seats = [View(seat.player) for seat in self.evening.room.connected]
        return [View(None), *seats, *(View(None, spectator=each) for each in (*self.people, "fan"))]


def show(crowd, room):
    for screen in crowd.views:
        screen.room = room
    crowd.show(room)


@pytest.mark.parametrize(
    ("watch", "variant", "races"),
    [
        ("fair", "standard", 12),
        ("live", "standard", 12),
        ("fair", "classic", 5),
        ("live", "rainfall", 5),
    ],
)
def test_every_viewer_is_sent_all_that_is_fair_and_nothing_more(watch, variant, races):
    """``Screen`` checks each frame for secrets as it arrives."""
    met = Counter()
    for seed in range(races):
        dice = Random(f"{watch} {seed}")
        race = Race(dice, watch, variant, head_starts=(0, 0, 5, 30, 80) if seed % 2 else (0,))
        crowd = Audience(race.evening.room, lambda: 0)
        for _ in range(55):
            # Spectators are sent several changes at once.
            for _ in range(dice.choice([1, 1, 4])):
                race.step()
            room = race.evening.room
            show(crowd, room)
            if dice.random() < 0.1:  # Everybody reconnects to a process that has no history.
                crowd = Audience(race.evening.refolded(), lambda: 0)
            for view in race.views():
                if view not in crowd.views.values() and dice.random() < 0.3:
                    crowd.add(Screen(room, view), view)
            for screen in list(crowd.views):
                screen.check_boards()
                met["held" if screen.shown["hold"]["boards"] else "live"] += 1
                if dice.random() < 0.03:
                    crowd.remove(screen)
            met.update(move for run in room.round.people for move in {*run.game.moves} & {"u", "s"})
            met[room.phase] += 1
            met["head start"] += any(run.head_start.moves for run in room.round.people)
            met["playing on"] += any(seat.playing_on for seat in room.seats.values())
    cases = ("held", "live", "u", "s", "results", "head start", "playing on")
    assert all(met[each] > 10 for each in cases), met


def watched(evening, *views):
    crowd = Audience(evening.room, lambda: 0)
    screens = [Screen(evening.room, view) for view in views]
    for screen in screens:
        crowd.add(screen, screen.view)
    return crowd, screens


def test_a_board_waits_for_the_slowest_racer_but_not_for_a_bot():
    evening = Evening("ann", "bob", "cy", bots=[{}]).deal()
    crowd, [fan] = watched(evening, View(None))
    for player in ("ann", "bob"):
        evening.play(player, *WINNING_LINE[: FIRST_TAKE + 1])
    show(crowd, evening.room)
    assert fan.shown["hold"] == {"boards": ["ann", "bob"], "waiting_for": ["cy"]}
    assert fan.moves["ann"] == WINNING_LINE[:FIRST_TAKE]
    evening.say("cy", Leave())
    show(crowd, evening.room)
    assert fan.shown["hold"] == {"boards": [], "waiting_for": []}
    assert fan.moves["ann"] == WINNING_LINE[: FIRST_TAKE + 1]


@pytest.mark.parametrize("variant", ["classic", "rainfall"])
def test_a_board_is_held_before_a_move_whose_gap_fills_itself(variant):
    evening = Evening("ann", "bob", variant=variant).deal()
    crowd, [fan] = watched(evening, View(None))
    evening.play("ann", "d", "3f")
    show(crowd, evening.room)
    assert (fan.moves["ann"], fan.shown["hold"]["waiting_for"]) == (("d",), ["bob"])
    evening.play("bob", "3f")
    show(crowd, evening.room)
    assert fan.moves == {"ann": ("d", "3f"), "bob": ("3f",)}


def test_no_move_of_a_head_start_is_shown_until_everybody_has_seen_its_cards():
    evening = Evening("ann", "bob")
    evening.say("ann", ConfigureSeat(player="bob", head_start=50))
    evening.supply(proof=WINNING_LINE)
    crowd, [fan] = watched(evening.deal(), View(None))
    given = evening.room.run_of("bob").game.moves
    evening.play("ann", *WINNING_LINE[: FIRST_TAKE + 1])
    show(crowd, evening.room)
    assert (fan.moves["bob"], fan.shown["hold"]["waiting_for"]) == ((), ["ann"])
    evening.play("ann", *given[FIRST_TAKE + 1 :])
    show(crowd, evening.room)
    assert fan.moves["bob"] == given


def test_those_who_see_the_same_are_sent_one_encoding():
    evening = Evening("ann", "bob").deal()
    views = [View(None), *(View(None, spectator=each) for each in ("fan", "bob"))]
    crowd, screens = watched(evening, *views)
    evening.play("ann", *WINNING_LINE[: FIRST_TAKE + 1])
    show(crowd, evening.room)
    assert screens[0].latest is screens[1].latest
    evening.finish("ann", "bob")
    show(crowd, evening.room)
    assert screens[0].latest is screens[1].latest is screens[2].latest


def test_nothing_is_replayed_for_racers_or_twice_for_a_spectator(monkeypatch):
    evening = Evening("ann", "bob").deal()
    crowd, rooms = Audience(evening.room, lambda: 0), []
    for move in WINNING_LINE[:-1]:
        evening.play("ann", move)
        rooms.append(evening.room)
    crowd.add(Mock(Viewer), View("bob"))
    moves, real = [], Game.play
    monkeypatch.setattr(Game, "play", lambda game, move: moves.append(move) or real(game, move))
    for room in rooms[:-5]:
        crowd.show(room)
    assert moves == []
    crowd.add(Mock(Viewer), View(None))
    for room in rooms[-5:]:
        crowd.show(room)
    assert tuple(moves) == WINNING_LINE[: FIRST_TAKE + 1]


@pytest.mark.parametrize("kind", [Audience, Spectators])
async def test_a_long_run_is_replayed_in_steps_even_if_the_room_is_quiet(kind, monkeypatch):
    monkeypatch.setattr("canfield_race.room.visibility.MOVES_AT_A_TIME", 100)
    monkeypatch.setattr(audience, "SHORTEST_REST_S", 0)
    evening = Evening("ann", "bob").deal()
    detour = ("d", "u") * 40
    evening.play("ann", *detour, *WINNING_LINE[: FIRST_TAKE + 1])
    crowd, late = kind(evening.refolded(), lambda: 0), Screen(evening.room, View(None))
    passes = asyncio.create_task(crowd.run() if kind is Spectators else asyncio.sleep(0))
    crowd.add(late, late.view)
    assert 0 < len(late.moves["ann"]) < len(detour)
    await until(lambda: late.moves["ann"] == (*detour, *WINNING_LINE[:FIRST_TAKE]))
    late.check_boards()
    passes.cancel()
