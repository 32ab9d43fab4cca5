"""How level head starts make a mixed crowd.

Each crowd plays the same easy deals in a room without head starts, and in one with them. The
racers are seated as people, and the room's own rules measure their paces and close each round.
Their moves are those of the project's bots, with every delay multiplied by the racer's slowness.
The first round only gives the paces, and is not counted.
"""

import argparse
from statistics import median
from typing import NamedTuple

from canfield_race.engine.deals import shuffle
from canfield_race.room import new_rooms
from canfield_race.room.commands import FromSeat, Join, RoomCommand, SupplyDeal, Tick
from canfield_race.room.decide import decide
from canfield_race.room.room import SocketId
from canfield_race.room.round import COUNTDOWN_MS, Deal, Round, standings
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.fields import Strength
from canfield_race.wire.from_client import ClientMessage, Finish, Moves, Start
from canfield_race.wire.lobby import NewRoom
from canfield_race.wire.players import Player
from canfield_race.wire.room import Bot
from canfield_race.wire.verdict import winners


class Racer(NamedTuple):
    strength: Strength
    slowness: float
    """How many times as long as a steady bot they take over each move."""

    @property
    def name(self) -> str:
        return f"{self.strength} at {self.slowness}"


CROWDS = {
    "tuned": (
        Racer("expert", 0.65),
        Racer("regular", 0.8),
        Racer("expert", 1.0),
        Racer("regular", 1.3),
        Racer("regular", 1.7),
        Racer("regular", 2.2),
    ),
    "untuned": (
        Racer("regular", 0.8),
        Racer("expert", 1.1),
        Racer("novice", 1.3),
        Racer("regular", 1.8),
        Racer("regular", 2.6),
    ),
}
"""Quickest first. The formula in ``room/head_starts.py`` was fitted to the first crowd only."""


class Evening:
    def __init__(self, crowd: tuple[Racer, ...], head_starts: bool) -> None:
        self._crowd, self._now = crowd, 0
        host, options = Player(id=crowd[0].name, name="Host"), NewRoom(head_starts=head_starts)
        self._room = new_rooms.as_requested(host, options, None, None, self._now)
        for number, racer in enumerate(crowd):
            self._do(Join(racer.name, racer.name, SocketId("bench", number)))

    def race(self, deal: Deal) -> Round:
        self._do(SupplyDeal(deal))
        self._do(FromSeat(self._room.host, Start()))
        self._now += COUNTDOWN_MS
        self._do(Tick(self._now))
        round = self._round
        said = [each for racer in self._crowd for each in _messages(racer, round)]
        for at_ms, player, message in sorted(said, key=lambda each: each[0]):
            self._now = round.starts_at + at_ms
            self._do(Tick(self._now))
            if not self._room.open_round:
                break
            self._do(FromSeat(player, message))
        assert self._round.closed
        return self._round

    @property
    def _round(self) -> Round:
        assert self._room.round
        return self._room.round

    def _do(self, command: RoomCommand) -> None:
        decision = decide(self._room, command, self._now)
        if decision.refusal:
            raise decision.refusal
        self._room = decision.room


def _messages(racer: Racer, round: Round) -> list[tuple[int, str, ClientMessage]]:
    """All that a racer would say in the round, and when. One who is stuck presses Finish."""
    given, entropy = round.runs[racer.name].game.moves, f"{round.deal.id} {racer.name}"
    run = bot_run(round.deal.deck, Bot(strength=racer.strength), entropy, head_start=given)
    times_ms = [int(at_ms * racer.slowness) for at_ms in run.times_ms]
    moves = [
        (times_ms[seq], racer.name, Moves(round=round.number, seq=seq, moves=(run.moves[seq],)))
        for seq in range(len(given), len(run.moves))
    ]
    return [*moves, (times_ms[-1], racer.name, Finish(round=round.number))]


def easy_deal(entropy: str) -> Deal:
    seed, proof = find_deal("easy", entropy)
    return Deal(entropy, shuffle(seed), "", seed, "easy", known=False, proof=proof)


def report(crowd: tuple[Racer, ...], rounds: list[Round]) -> None:
    firsts = [winners(standings(round.runs.values())) for round in rounds]
    for racer in crowd:
        runs = [round.runs[racer.name] for round in rounds]
        first = sum(racer.name in each for each in firsts) / len(rounds)
        reached = sum(run.game.won for run in runs) / len(rounds)
        percent = median(run.head_start.percent for run in runs)
        print(f"  {racer.name:16} start {percent:2.0f}%  first {first:4.0%}  all 52 {reached:4.0%}")
    seconds = [(round.closed.at - round.starts_at) / 1000 for round in rounds if round.closed]
    print(f"  The median round takes {median(seconds):.0f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--crowd", choices=CROWDS, action="append")
    options = parser.parse_args()
    deals = [easy_deal(f"head starts {number}") for number in range(options.rounds + 1)]
    for name in options.crowd or CROWDS:
        for head_starts in (False, True):
            print(f"The {name} crowd, {'with' if head_starts else 'without'} head starts")
            evening = Evening(CROWDS[name], head_starts)
            report(CROWDS[name], [evening.race(deal) for deal in deals][1:])


if __name__ == "__main__":
    main()
