"""Solved deals, shortest winning line first."""

import json
from pathlib import Path

GAMES_FILE = Path(__file__).parent / "fixtures" / "games.jsonl"
GAMES = [json.loads(line) for line in GAMES_FILE.read_text().splitlines()]
WINNABLE = [game for game in GAMES if game["verdict"] == "winnable"]
UNWINNABLE = [game for game in GAMES if game["verdict"] == "unwinnable"]

DECK = tuple(WINNABLE[0]["deck"])
WINNING_LINE = tuple(WINNABLE[0]["moves"])


def line_to(cards):
    """The start of the winning line, up to the move that brings the foundations to this many."""
    founding = [index for index, move in enumerate(WINNING_LINE) if move[1:2] == "f"]
    return WINNING_LINE[: founding[cards - 2] + 1]
