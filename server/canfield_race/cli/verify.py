"""``canfield-race verify``"""

import json
from typing import IO, Annotated

import click
from pydantic import BeforeValidator, JsonValue

from canfield_race.cli.games_file import GAMES_FILE, BadFile, DealLine, parse, read_objects
from canfield_race.engine.game import RACE_RULES, Game, Rules
from canfield_race.engine.moves import Move
from canfield_race.race.audit import audit
from canfield_race.wire.fields import TypedMove
from canfield_race.wire.records import Record
from canfield_race.wire.text import visible


def _split(moves: object) -> object:
    return moves.replace(",", " ").split() if isinstance(moves, str) else moves


class GameLine(DealLine):
    moves: Annotated[tuple[TypedMove, ...], BeforeValidator(_split)]
    rules: Rules = RACE_RULES


@click.command()
@click.argument("file", type=GAMES_FILE)
@click.option(
    "--json", "as_json", is_flag=True, help="Print {id, cards, illegal_at} for each game."
)
@click.option("--hash", "announced", metavar="HASH", help="The deck hash that the round announced.")
def verify(file: IO[str], as_json: bool, announced: str | None) -> None:
    """Replay the games in FILE: JSON Lines of {id, deck, moves}, or a round's record.

    The exit status is 1 if a move is illegal or a record was tampered with, and 2 if the file
    can't be read.
    """
    objects = list(read_objects(file))
    if any(item.get("opens_at") and item.get("deck") is None for _, item in objects):
        raise BadFile(
            "This daily's deal was still secret. Download its record again after its day."
        )
    items = [
        parse(Record, line, item) if "runs" in item else parse(GameLine, line, item)
        for line, item in objects
    ]
    if announced is not None and not any(isinstance(item, Record) for item in items):
        raise BadFile("--hash checks a round's record, and this file has only games.")
    sound = True
    for item in items:
        if isinstance(item, Record):
            sound &= _verify_record(item, announced and announced.strip().lower(), as_json)
        else:
            game = Game.deal(item.deck, item.rules)
            sound &= _verify_game(item.id, f"Game {item.id}", game, item.moves, as_json)
    raise SystemExit(0 if sound else 1)


def _verify_record(record: Record, announced: str | None, as_json: bool) -> bool:
    dealt = Game.deal(record.deck, record.rules)
    for run in record.runs:
        _verify_game(run.player, run.name, dealt, run.moves, as_json)
    faults = list(audit(record, announced))
    for fault in faults:
        click.echo(visible(f"Tampered with: {fault}"), err=as_json)
    if not faults and not as_json:
        click.echo(f"The moves, the standings and the deck agree with the hash {record.deck_hash}.")
    return not faults


def _verify_game(
    game_id: JsonValue, label: str, dealt: Game, moves: tuple[Move, ...], as_json: bool
) -> bool:
    game, illegal = dealt.replay(moves)
    at = len(game.moves) if illegal else None
    if as_json:
        click.echo(json.dumps({"id": game_id, "cards": game.best, "illegal_at": at}))
    else:
        fault = illegal and f"move {at} ({moves[len(game.moves)]}) is illegal. {illegal.reason}"
        click.echo(visible(f"{label}: {game.best} of 52 cards; {fault or 'every move is legal.'}"))
    return illegal is None
