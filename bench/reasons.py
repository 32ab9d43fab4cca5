"""Measures how often the review of a lost run says why it was lost."""

import argparse
from collections import Counter
from random import Random

from casual import HABITS, casual_run

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Rules
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.features.records.reviews import REVIEW_SECONDS
from canfield_race.solver.review import review


def reasons(variant: VariantName, runs: int) -> Counter[str]:
    """Count the reasons for a casual player's runs that threw away a win on a random deal."""
    rng, found = Random(variant), Counter[str]()
    while found.total() < runs:
        deck = shuffle(f"reasons {rng.random()}")
        run = casual_run(lay_out(deck, variant), rng.choice(list(HABITS)), 1, rng)
        moves = [move for move, _ in run]
        result = review(deck, Rules(variant=variant), moves, None, REVIEW_SECONDS)
        if result.finding == "lost":
            found[result.reason.kind if result.reason else "none"] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="lost runs for each variant")
    parser.add_argument("--variant", choices=VARIANTS, action="append")
    options = parser.parse_args()
    for variant in options.variant or VARIANTS:
        found = reasons(variant, options.runs)
        share = 1 - found["none"] / options.runs
        print(f"{variant}: {share:.0%} have a reason", dict(found.most_common()), flush=True)


if __name__ == "__main__":
    main()
