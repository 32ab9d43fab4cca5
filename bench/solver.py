"""How many deals the solver decides, how quickly, and in how much memory."""

import json
import resource
import sys
from collections import Counter
from statistics import median
from time import process_time
from typing import TextIO

import click

from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import parse_deck, shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.engine.variants import VARIANTS, VariantName
from canfield_race.solver.search import solve


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="standard")
@click.option("--deals", default=2000, help="How many random deals to solve.")
@click.option("--seed", default="bench", help="Names the series of deals.")
@click.option("--seconds", default=2.0, help="CPU time for each deal.")
@click.option("--games", type=click.File(), help="Check these {deck, verdict} lines instead.")
def main(variant: VariantName, deals: int, seed: str, seconds: float, games: TextIO | None) -> None:
    if games:
        rows = [json.loads(line) for line in games if line.strip()]
        cases = [(parse_deck(row["deck"]), row["verdict"]) for row in rows]
    else:
        cases = [(shuffle(f"{seed}-{number}"), "unknown") for number in range(deals)]

    verdicts: Counter[str] = Counter()
    decided, lengths, contradictions = [], [], 0
    for deck, expected in cases:
        started = process_time()
        verdict, moves = solve(lay_out(deck, variant), seconds)
        if verdict != "unknown":
            decided.append(process_time() - started)
        verdicts[verdict] += 1
        contradictions += {verdict, expected} == {"winnable", "unwinnable"}
        if verdict == "winnable":
            contradictions += not Game.deal(deck, Rules(variant=variant)).replay(moves)[0].board.won
            lengths.append(len(moves))

    print(f"{len(cases)} deals:", ", ".join(f"{n} {name}" for name, n in verdicts.most_common()))
    for limit in (seconds / 10, seconds):
        share = sum(spent <= limit for spent in decided) / len(cases)
        print(f"decided within {limit:g} s: {share:.1%}")
    print(f"median: {median(decided) * 1000:.1f} ms, {median(lengths or [0]):.0f} moves")
    print(f"peak memory: {_peak_bytes() / 1e6:.0f} MB")
    print(f"contradictions: {contradictions}")
    sys.exit(bool(contradictions))


def _peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


if __name__ == "__main__":
    main()
