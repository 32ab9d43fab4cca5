"""How casual players and bots fare on each grade, and what finding its deals costs."""

from collections.abc import Iterable
from itertools import cycle
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple, get_args

import click
from casual import HABITS, casual_run

from canfield_race.engine.board import Board, lay_out, play
from canfield_race.engine.deals import Deck, shuffle
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.fields import Grade, Pace, Strength
from canfield_race.wire.limits import DEFAULT_TIME_LIMIT_S
from canfield_race.wire.room import Bot

SLOWNESS = (0.7, 0.9, 1.1, 1.3)
"""A race has a casual player at each of these paces. The first is its fastest racer."""


class Score(NamedTuple):
    cards: int
    seconds: float

    @property
    def won(self) -> bool:
        return self.cards == 52


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--deals", default=200, help="How many deals of each grade.")
@click.option(
    "--variant", "variants", type=click.Choice(VARIANTS), multiple=True, default=list(VARIANTS)
)
@click.option("--grade", "grades", type=click.Choice(get_args(Grade)), multiple=True)
@click.option("--seed", default="bench", help="Names the series of deals.")
def main(deals: int, variants: list[VariantName], grades: list[Grade], seed: str) -> None:
    for variant in variants:
        for grade in grades or get_args(Grade):
            print(f"\n{variant}, {grade}")
            decks = _find_decks(variant, grade, [f"{seed}-{grade}-{n}" for n in range(deals)])
            _race_casual_players([lay_out(deck, variant) for deck in decks], Random(seed))
            _play_bots(decks, variant)


def _find_decks(variant: VariantName, grade: Grade, entropies: list[str]) -> list[Deck]:
    if grade == "random":
        return list(map(shuffle, entropies))
    decks, costs = [], []
    for entropy in entropies:
        started = process_time()
        decks.append(shuffle(find_deal(grade, entropy, variant).seed))
        costs.append((process_time() - started) * 1000)
    print(f"  finding a deal: mean {mean(costs):.0f} ms, slowest {max(costs):.0f} ms")
    return decks


def _race_casual_players(boards: list[Board], rng: Random) -> None:
    """Each deal has one race. Its four players share a habit, so that they tend to fail alike."""
    by_habit: dict[str, list[list[Score]]] = {habit: [] for habit in HABITS}
    for board, habit in zip(boards, cycle(HABITS)):
        runs = (casual_run(board, habit, slowness, rng) for slowness in SLOWNESS)
        by_habit[habit].append([score_of(board, run) for run in runs])
    _report("casual players", [race for races in by_habit.values() for race in races])
    for habit, races in by_habit.items():
        if races:
            _report(f"  {habit}", races)


def _report(title: str, races: list[list[Score]]) -> None:
    scores = [score for race in races for score in race]
    winners = [min(race, key=lambda score: (-score.cards, score.seconds)) for race in races]
    upsets = [winner is not race[0] for race, winner in zip(races, winners, strict=True)]
    print(
        f"  {title:20} runs won {mean(score.won for score in scores):6.1%},"
        f" races with a finisher {mean(winner.won for winner in winners):6.1%},"
        f" fastest racer beaten {mean(upsets):6.1%},"
        f" median cards {median(score.cards for score in scores):2.0f},"
        f" median win {_median_win(scores)}"
    )


def _play_bots(decks: list[Deck], variant: VariantName) -> None:
    bots = [Bot(strength=strength) for strength in get_args(Strength)]
    for bot in bots + [Bot(pace=pace) for pace in get_args(Pace) if pace != Bot().pace]:
        scores = []
        for deck in decks:
            moves, times_ms = bot_run(deck, bot, str(deck), variant)
            run = zip(moves, (time_ms / 1000 for time_ms in times_ms), strict=True)
            scores.append(score_of(lay_out(deck, variant), run))
        print(
            f"  {f'{bot.strength} bot, {bot.pace}':20} runs won"
            f" {mean(score.won for score in scores):6.1%}, median win {_median_win(scores)}"
        )


def _median_win(scores: list[Score]) -> str:
    times = [score.seconds for score in scores if score.won]
    return f"{median(times):.0f} s" if times else "none"


def score_of(board: Board, run: Iterable[tuple[Move, float]]) -> Score:
    """What a run has reached at the default time limit, and when it got there."""
    score = Score(board.cards, 0)
    for move, seconds in run:
        if seconds > DEFAULT_TIME_LIMIT_S:
            break
        board = play(board, move)
        if board.cards > score.cards:
            score = Score(board.cards, seconds)
    return score


if __name__ == "__main__":
    main()
