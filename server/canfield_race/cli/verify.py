"""``canfield-race verify``"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Annotated, Any

import click
import httpx
from pydantic import BeforeValidator, JsonValue

from canfield_race.cli.games_file import (
    GAMES_FILE,
    BadFile,
    DealLine,
    parse,
    read_objects,
    variant_option,
)
from canfield_race.cli.server_copy import fetch_copy, is_sealed, parse_address
from canfield_race.engine.game import Game
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VariantName
from canfield_race.features.records.verifying import Comparison, audit, audit_derived, compare
from canfield_race.wire.fields import TypedMove
from canfield_race.wire.records import Record
from canfield_race.wire.text import clean_id, visible

_SHORTEST_HASH = 12


def _split(moves: object) -> object:
    return clean_id(moves).replace(",", " ").split() if isinstance(moves, str) else moves


class GameLine(DealLine):
    moves: Annotated[tuple[TypedMove, ...], BeforeValidator(_split)]


def _noted_hash(text: str) -> str:
    """The start of a hash, however it was noted from the countdown or copied from a page."""
    digits = re.sub(r"[\s.…。-]", "", clean_id(visible(text))).removeprefix("deckhash")
    if not re.fullmatch("[0-9a-f]{0,64}", digits):
        raise click.BadParameter("A hash has up to 64 characters, each one of 0-9 and a-f.")
    if len(digits) < _SHORTEST_HASH:
        raise click.BadParameter(
            f"That is too short to prove anything. Give at least the {_SHORTEST_HASH} characters"
            " that the countdown shows."
        )
    return digits


@click.command()
@click.argument("file", type=GAMES_FILE)
@click.option(
    "--json", "as_json", is_flag=True, help="Print {id, cards, illegal_at} for each game."
)
@click.option(
    "--hash",
    "noted",
    metavar="HASH",
    type=_noted_hash,
    help="The deck hash that the countdown showed. It checks the deck, and nothing else.",
)
@click.option(
    "--against",
    "address",
    metavar="URL",
    type=parse_address,
    help="Compare a record with its server's copy. Give the server's address or the replay's link.",
)
@variant_option
def verify(
    file: IO[str],
    as_json: bool,
    noted: str | None,
    address: httpx.URL | None,
    variant: VariantName | None,
) -> None:
    """Replay the games in FILE: JSON Lines of {id, deck, moves}, or a round's record.

    The exit status is 1 if a move is illegal or a record fails a check, 2 if the file or an option
    can't be read, and 3 if the server's copy can't be had.
    """
    objects = list(read_objects(file))
    if any(is_sealed(item) for _, item in objects):
        raise BadFile(
            "This daily's deal was still secret. Download its record again after its day."
        )
    items = [
        parse(Record, line, item) if "runs" in item else parse(GameLine, line, item, variant)
        for line, item in objects
    ]
    if (noted or address) and not any(isinstance(item, Record) for item in items):
        option = "--hash" if noted else "--against"
        raise BadFile(f"{option} checks a round's record, and this file has only games.")
    sound = True
    for item, (_, written) in zip(items, objects, strict=True):
        if isinstance(item, Record):
            comparison = compare(item, fetch_copy(address, item.id)) if address else None
            faults = list(_faults(item, written, noted, comparison))
            _report(item, faults or _findings(noted, compared=bool(address)), as_json)
            sound &= not faults
        else:
            game = Game.deal(item.deck, item.rules)
            sound &= _verify_game(item.id, f"Game {item.id}", game, item.moves, as_json)
    raise SystemExit(0 if sound else 1)


def _report(record: Record, lines: Iterable[str], as_json: bool) -> None:
    dealt = Game.deal(record.deck, record.rules)
    for run in record.runs:
        _verify_game(run.player, run.name, dealt, run.moves, as_json)
    for line in lines:
        click.echo(visible(line), err=as_json)


def _faults(
    record: Record, written: dict[str, Any], noted: str | None, comparison: Comparison | None
) -> Iterator[str]:
    edits, names = comparison or Comparison([], [])
    for fault in (*audit(record, noted), *audit_derived(record, written), *edits):
        yield f"Tampered with: {fault}"
    for difference in names:
        yield f"Another name: {difference}"
    if names:
        yield (
            "Either the file was edited, or the player was renamed or deleted after it was"
            " downloaded. The server keeps no former names, so it can't say which."
        )


def _findings(noted: str | None, compared: bool) -> Iterator[str]:
    """What has and has not been proved of a record in which no fault was found."""
    yield (
        "Proved: the file agrees with itself. Its moves are legal, its standings follow from its"
        " moves and times, and its deck gives its hash."
    )
    if noted:
        yield f"Proved: the deck's hash matches the {len(noted)} characters that you gave."
    else:
        yield "Not proved: that this deck was announced before the deal. Check that with --hash."
    if compared:
        yield "Proved: the players, their names, moves and times are those in the server's copy."
        yield "Not proved: that the server is honest, or that nobody had help."
    else:
        yield (
            "Not proved: who played, which moves they made and when, or that no run is missing."
            " Anyone can edit those to agree. Check them with --against."
        )


def _verify_game(
    game_id: JsonValue, label: str, dealt: Game, moves: tuple[Move, ...], as_json: bool
) -> bool:
    game, illegal = dealt.replay(moves)
    at = game.seq if illegal else None
    if as_json:
        click.echo(json.dumps({"id": game_id, "cards": game.best, "illegal_at": at}))
    else:
        fault = illegal and f"move {at} ({moves[game.seq]}) is illegal. {illegal.reason}"
        click.echo(visible(f"{label}: {game.best} of 52 cards; {fault or 'every move is legal.'}"))
    return illegal is None
