"""The long run: ``scripts/faults``."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.faults.harness import Harness

BACK_WITHIN_S = 5


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--faults", default=200, show_default=True, help="At least this many.")
@click.option("--moves", default=100_000, show_default=True, help="At least this many.")
@click.option("--rooms", default=3, show_default=True, help="Each has four racers.")
def main(seed, faults, moves, rooms):
    """Race on real processes while faults strike, and check that nothing is lost."""
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(Harness(seed, rooms).run(Path(folder), faults, moves))
    click.echo(f"Seed {seed}: {report.faults.total()} faults in {time.monotonic() - began:.0f} s")
    for name, times in sorted(report.faults.items()):
        click.echo(f"{times:6} {name}")
    click.echo(f"{report.moves:,} acknowledged moves")
    click.echo(f"{report.rounds} rounds, of which {report.dailies} dailies")
    click.echo(f"{report.waited} frames waited over 2 s for Redis and kept their times")
    seconds = [seconds for seconds, _ in report.returns]
    click.echo(f"All back: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
    late = [
        f"Somebody took {seconds:.1f} s to be back after {' and '.join(names)}"
        for seconds, names in report.returns
        if seconds > BACK_WITHIN_S
    ]
    click.echo("\n".join(report.violations + late) or "No violations.")
    sys.exit(bool(report.violations or late))


main()
