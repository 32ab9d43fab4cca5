"""``canfield-race deal``"""

import json

import click

from canfield_race.engine.board import lay_out
from canfield_race.engine.cards import rank_name
from canfield_race.engine.deals import clean_seed, shuffle


@click.command()
@click.argument("seed", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print {id, seed, deck} on one line.")
def deal(seed: tuple[str, ...], as_json: bool) -> None:
    """Show the deal that SEED gives."""
    text = typed_seed(" ".join(seed))
    deck = shuffle(text)
    if as_json:
        click.echo(json.dumps({"id": text, "seed": text, "deck": deck}))
        return
    board = lay_out(deck)
    rows = {
        "Seed": text,
        "Reserve": f"{' '.join(board.reserve)}  (bottom first)",
        "Foundation": f"{deck[len(board.reserve)]}  (base rank: {rank_name(board.base)})",
        "Columns": " ".join(column[0] for column in board.columns),
        "Stock": f"{' '.join(board.stock)}  (in drawing order)",
    }
    for label, cards in rows.items():
        click.echo(f"{label:<11}{cards}")


def typed_seed(text: str) -> str:
    try:
        return clean_seed(text)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="SEED") from None
