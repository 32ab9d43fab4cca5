"""How often players of different strengths beat all three rivals of "Race bots"."""

from collections.abc import Callable, Iterable
from random import Random
from statistics import mean, median
from typing import get_args

import click
from casual import HABITS, casual_run
from grades import Score, score_of

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import Deck, shuffle
from canfield_race.engine.moves import Move
from canfield_race.solver import rivals
from canfield_race.solver.bots import bot_run, pick_rivals
from canfield_race.solver.grading import find_deal
from canfield_race.wire.fields import Grade, Strength
from canfield_race.wire.limits import DEFAULT_TIME_LIMIT_S
from canfield_race.wire.room import Bot

Player = Callable[[Deck, Random], Iterable[tuple[Move, float]]]
"""It gives each move of a run, with the seconds since the deal."""


def _casual(slowness: float) -> Player:
    def play(deck: Deck, rng: Random) -> Iterable[tuple[Move, float]]:
        return casual_run(lay_out(deck), rng.choice(list(HABITS)), _today(slowness, rng), rng)

    return play


def _like_a_bot(strength: Strength, slowness: float) -> Player:
    def play(deck: Deck, rng: Random) -> Iterable[tuple[Move, float]]:
        bot, entropy = Bot(strength=strength), str(rng.random())
        return _in_seconds(*bot_run(deck, bot, entropy, slowness=_today(slowness, rng)))

    return play


def _today(slowness: float, rng: Random) -> float:
    """Nobody plays every round at the same pace."""
    return slowness * rng.lognormvariate(0, 0.15)


def _in_seconds(moves: Iterable[Move], times_ms: Iterable[int]) -> Iterable[tuple[Move, float]]:
    return zip(moves, (ms / 1000 for ms in times_ms), strict=True)


PLAYERS = {
    "casual, 6 times as slow": _casual(6),
    "casual, 3 times as slow": _casual(3),
    "casual, 1.2 times as slow": _casual(1.2),
    "quick and careless": _like_a_bot("novice", 0.8),
    "casual, twice as quick": _casual(0.5),
    "expert": _like_a_bot("expert", 0.45),
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--deals", default=100, help="How many deals the races are drawn from.")
@click.option("--careers", default=20, help="How many times each player starts as a newcomer.")
@click.option("--races", default=20, help="How many races a career has.")
@click.option("--sitting", default=4, help="Races for each click: the others are rematches.")
@click.option("--grade", type=click.Choice(get_args(Grade)), default="easy")
@click.option("--seed", default="rivals", help="Names the deals and the players' choices.")
def main(deals: int, careers: int, races: int, sitting: int, grade: Grade, seed: str) -> None:
    seeds = [f"{seed}-{number}" for number in range(deals)]
    decks = [shuffle(each if grade == "random" else find_deal(grade, each).seed) for each in seeds]
    for name, player in PLAYERS.items():
        rng = Random(seed + name)
        played = [_career(player, rng.sample(decks, races), sitting, rng) for _ in range(careers)]
        later = [race for career in played for race in career[1:]]
        print(
            f"{name:26} first race won {mean(career[0][0] for career in played):4.0%},"
            f" later races {mean(won for won, _ in later):4.0%},"
            f" bots' median slowness {median(slowness for _, slowness in later):.2f}"
        )


def _career(
    player: Player, decks: list[Deck], sitting: int, rng: Random
) -> list[tuple[bool, float]]:
    """Whether each race was won, and how slow its bots were."""
    efforts: list[rivals.Effort] = []
    races = []
    for number, deck in enumerate(decks):
        if number % sitting == 0:
            strengths, ties = pick_rivals(efforts[-rivals.RECENT :])
        board, slowness = lay_out(deck), rivals.slowness(ties)
        runs = [
            bot_run(deck, Bot(strength=strength), str(rng.random()), slowness=slowness)
            for strength in strengths
        ]
        own = score_of(board, player(deck, rng))
        races.append((all(_beats(own, score_of(board, _in_seconds(*r))) for r in runs), slowness))
        time_ms, allowed_ms = round(own.seconds * 1000), DEFAULT_TIME_LIMIT_S * 1000
        efforts.append(rivals.Effort(deck, "standard", own.cards, time_ms, allowed_ms))
        ties = rivals.with_effort(ties, efforts[-1], runs, slowness)
    return races


def _beats(one: Score, other: Score) -> bool:
    return (one.cards, -one.seconds) > (other.cards, -other.seconds)


if __name__ == "__main__":
    main()
