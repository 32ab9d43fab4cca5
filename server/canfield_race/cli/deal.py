"""``canfield-race deal``"""

import json

import click

from canfield_race.cli.games_file import variant_option
from canfield_race.engine.board import lay_out
from canfield_race.engine.cards import rank_name
from canfield_race.engine.deals import clean_seed, shuffle
from canfield_race.engine.variants import VariantName


@click.command()
@click.argument("seed", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print {id, seed, deck} on one line.")
@variant_option
def deal(seed: tuple[str, ...], as_json: bool, variant: VariantName | None) -> None:
    """Show the deal that SEED gives.

    The cards are the same in every variant. With --json, a variant is passed on as "rules".
    """
    text = typed_seed(" ".join(seed))
    deck = shuffle(text)
    if as_json:
        rules = {"rules": {"variant": variant}} if variant else {}
        click.echo(json.dumps({"id": text, "seed": text, "deck": deck, **rules}))
        return
    board = lay_out(deck)
    rows = {
        "Seed": text,
        **({"Variant": variant} if variant else {}),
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
