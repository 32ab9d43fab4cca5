"""How races between bots go on each grade, and how the bots' strengths and paces differ."""

from itertools import accumulate
from statistics import mean, median
from time import process_time
from typing import NamedTuple, get_args

import click

from canfield_race.engine.deals import Deck, shuffle
from canfield_race.engine.game import Game
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.wire.fields import Grade, Pace, Strength
from canfield_race.wire.limits import DEFAULT_TIME_LIMIT_S
from canfield_race.wire.views import Bot

RACERS = 4


class Score(NamedTuple):
    cards: int
    seconds: float


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--deals", default=200, help="How many deals of each grade.")
@click.option("--seed", default="bench", help="Names the series of deals.")
def main(deals: int, seed: str) -> None:
    decks: dict[Grade, list[Deck]] = {}
    print("grade    finisher  bot wins  median cards  finding a deal (mean, max)")
    for grade in get_args(Grade):
        decks[grade], costs = [], []
        for number in range(deals):
            entropy, started = f"{seed}-{grade}-{number}", process_time()
            deal_seed = entropy if grade == "random" else find_deal(grade, entropy).seed
            costs.append((process_time() - started) * 1000)
            decks[grade].append(shuffle(deal_seed))
        races = [[_score(deck, Bot(), seat) for seat in range(RACERS)] for deck in decks[grade]]
        cards = [score.cards for race in races for score in race]
        print(
            f"{grade:8} {mean(max(race).cards == 52 for race in races):8.1%}"
            f" {cards.count(52) / len(cards):9.1%} {median(cards):13.0f}"
            f" {mean(costs):8.0f} ms {max(costs):6.0f} ms"
        )

    print("\nbot             wins on easy  median win  wins on medium")
    bots = [Bot(strength=strength) for strength in get_args(Strength)]
    for bot in bots + [Bot(pace=pace) for pace in get_args(Pace) if pace != Bot().pace]:
        easy, medium = (_winning_times(decks[grade], bot) for grade in ("easy", "medium"))
        print(
            f"{bot.strength:7} {bot.pace:7} {len(easy) / deals:12.1%}"
            f" {median(easy or [0]):9.0f} s {len(medium) / deals:15.1%}"
        )


def _winning_times(decks: list[Deck], bot: Bot) -> list[float]:
    scores = (_score(deck, bot, seat=0) for deck in decks)
    return [score.seconds for score in scores if score.cards == 52]


def _score(deck: Deck, bot: Bot, seat: int) -> Score:
    """What the bot has reached at the default time limit."""
    moves, times_ms = bot_run(deck, bot, f"{seat}:{deck}")
    games = accumulate(moves, Game.play, initial=Game.deal(deck))
    return max(
        Score(game.best, time_ms / 1000)
        for game, time_ms in zip(games, (0, *times_ms), strict=True)
        if time_ms <= DEFAULT_TIME_LIMIT_S * 1000
    )


if __name__ == "__main__":
    main()
