"""``canfield-race solve``"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import click

from canfield_race.cli.deal import typed_seed
from canfield_race.cli.games_file import GAMES_FILE, DealLine, parse, read_objects, variant_option
from canfield_race.engine.board import lay_out
from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Rules
from canfield_race.engine.variants import VariantName
from canfield_race.solver import search
from canfield_race.wire.text import visible

_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.\w+$")
_CLEAR_LINE = "\r\x1b[K"


@click.command()
@click.argument("source", metavar="[FILE | SEED]", nargs=-1)
@click.option("--seed", metavar="TEXT", help="Solve this seed's deal, whatever it looks like.")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=2.0,
    show_default=True,
    help="CPU time for each deal.",
)
@click.option("--json", "as_json", is_flag=True, help="Print {id, verdict, moves} for each deal.")
@variant_option
def solve(
    source: tuple[str, ...],
    seed: str | None,
    seconds: float,
    as_json: bool,
    variant: VariantName | None,
) -> None:
    """Decide whether deals can be won by a player who knows every card.

    FILE holds JSON Lines of {id, deck}, and - is standard input. A deal that is not decided in
    time is "unknown".
    """
    if bool(source) == (seed is not None):
        raise click.UsageError("Give one file or one seed.")
    deals = _read(source, variant) if seed is None else [_seeded(seed, variant)]
    verdicts: Counter[str] = Counter()
    for number, deal in enumerate(deals, 1):
        _show_progress(f"Solving deal {number} of {len(deals)}…")
        verdict, moves = search.solve(lay_out(deal.deck, deal.rules.variant), seconds)
        _show_progress("")
        verdicts[verdict] += 1
        if as_json:
            click.echo(json.dumps({"id": deal.id, "verdict": verdict, "moves": moves}))
            continue
        length = f" in {len(moves)} moves" if moves else ""
        click.echo(visible(f"Deal {deal.id}: {verdict}{length}"))
        if moves and len(deals) == 1:
            click.echo(" ".join(moves))
    if len(deals) > 1 and (sys.stderr.isatty() or not as_json):
        counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        click.echo(f"{len(deals)} deals: {counts}.", err=as_json)


def _read(words: tuple[str, ...], variant: VariantName | None) -> list[DealLine]:
    """An argument is taken as a seed only if it can't be a mistyped file name."""
    text = " ".join(words)
    if text == "-" or _exists(text):
        file = GAMES_FILE.convert(text, None, click.get_current_context())
        return [parse(DealLine, line, item, variant) for line, item in read_objects(file)]
    if len(words) > 1 and any(_LOOKS_LIKE_A_PATH.search(word) for word in words):
        raise click.UsageError("Give one file or one seed.")
    if _LOOKS_LIKE_A_PATH.search(text.strip()):
        raise click.UsageError(f"There is no file {text!r}. If that is a seed, use --seed.")
    return [_seeded(text, variant)]


def _exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).exists()
    except OSError:  # A long seed can be too long for a file name.
        return False


def _seeded(text: str, variant: VariantName | None) -> DealLine:
    seed = typed_seed(text)
    return DealLine(id=seed, deck=shuffle(seed), rules=Rules(variant=variant or "standard"))


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(_CLEAR_LINE + text, nl=False, err=True)
