"""Solved deals, shortest winning line first."""

import json
from pathlib import Path

from canfield_race.engine.game import PRACTICE_RULES, Game

GAMES_FILE = Path(__file__).parent / "fixtures" / "games.jsonl"
GAMES = [json.loads(line) for line in GAMES_FILE.read_text().splitlines()]
WINNABLE = [game for game in GAMES if game["verdict"] == "winnable"]
UNWINNABLE = [game for game in GAMES if game["verdict"] == "unwinnable"]

DECK = tuple(WINNABLE[0]["deck"])
WINNING_LINE = tuple(WINNABLE[0]["moves"])
DRAWS = ("d",) * 5


WINS = {"standard": [(tuple(game["deck"]), tuple(game["moves"])) for game in WINNABLE]}
"""Decks and their winning lines, by variant."""
for game in map(json.loads, GAMES_FILE.with_name("variant-wins.jsonl").read_text().splitlines()):
    win = tuple(game["deck"]), tuple(game["moves"])
    WINS.setdefault(game["rules"]["variant"], []).append(win)


def line_to(cards, line=WINNING_LINE):
    """The start of a winning line, up to the move that brings the foundations to this many."""
    founding = [index for index, move in enumerate(line) if move[1:2] == "f"]
    return tuple(line[: founding[cards - 2] + 1]) if cards > 1 else ()


def played(moves, deck=DECK, rules=PRACTICE_RULES):
    """The game after these moves, which must all be legal."""
    game, illegal = Game.deal(tuple(deck), rules).replay(moves)
    assert illegal is None
    return game
