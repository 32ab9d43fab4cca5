"""How often the review of a lost bot game finds the last winnable move, and how quickly."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from statistics import median
from time import process_time
from typing import get_args

import click

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.solver.bots import bot_run
from canfield_race.solver.grading import find_deal
from canfield_race.solver.review import review
from canfield_race.wire.fields import Grade, Strength
from canfield_race.wire.room import Bot


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="standard")
@click.option("--games", default=200, help="How many lost games, over all grades and strengths.")
@click.option("--seed", default="bench", help="Names the series of deals.")
@click.option("--seconds", default=5.0, help="CPU time for each review.")
def main(variant: VariantName, games: int, seed: str, seconds: float) -> None:
    findings: Counter[str] = Counter()
    costs, exact = [], 0
    for game, proof in islice(_lost_games(seed, variant), games):
        started = process_time()
        result = review(game.deck, game.rules, game.moves, proof, seconds)
        costs.append(process_time() - started)
        findings[result.finding] += 1
        exact += result.exact
    print(f"{games} games:", ", ".join(f"{n} {name}" for name, n in findings.most_common()))
    print(f"exact: {exact / games:.1%}")
    print(f"median {median(costs) * 1000:.0f} ms, slowest {max(costs):.2f} s")


def _lost_games(seed: str, variant: VariantName) -> Iterator[tuple[Game, tuple[Move, ...] | None]]:
    for number, grade, strength in zip(count(), cycle(get_args(Grade)), cycle(get_args(Strength))):
        entropy = f"{seed}-{number}"
        deal_seed, proof = (
            (entropy, None) if grade == "random" else find_deal(grade, entropy, variant)
        )
        deck = shuffle(deal_seed)
        run = bot_run(deck, Bot(strength=strength), entropy, variant)
        game, _ = Game.deal(deck, Rules(variant=variant)).replay(run.moves)
        if not game.board.won:
            yield game, proof


if __name__ == "__main__":
    main()
