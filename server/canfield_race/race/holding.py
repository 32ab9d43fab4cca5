"""Holding each board at the last move that a viewer may see."""

from typing import Final

from msgspec import Struct

from canfield_race.engine.game import Game
from canfield_race.engine.moves import UNDO
from canfield_race.race.round import Round
from canfield_race.race.visibility import could_peek, face_down
from canfield_race.wire.from_server import Hold

MOVES_AT_A_TIME = 1_500
"""How many moves are replayed for one state of a room. That takes a few milliseconds."""
UNDO_COST = 15
"""An undo counts as this many moves, because the engine replays about that many to make it."""

NO_HOLD: Final = Hold()


class Boards(Struct, frozen=True):
    """Every run of a round, as it is shown to viewers from whom some reserve cards are hidden."""

    games: dict[str, Game]
    hold: Hold
    stopped: frozenset[str]
    """The players whose next move uncovers a hidden card."""


class HeldBoards:
    """The boards that one audience is shown, for each number of cards that is hidden from it.

    A run keeps only its latest position, so a held board has to be replayed. That is done only for
    a viewer who asks, and goes on from what was shown before. A replay that would take too long
    stops early, and the board is shown that far until the next step.
    """

    __slots__ = ("_deal_id", "_earlier", "_latest", "_moves_left")

    def __init__(self) -> None:
        self._deal_id = ""
        self._earlier: dict[int, Boards] = {}
        self._latest: dict[int, Boards] = {}
        self._moves_left = MOVES_AT_A_TIME

    @property
    def unfinished(self) -> bool:
        """Whether another step may show more, even if the room does not change."""
        return self._moves_left <= 0

    def step(self) -> None:
        """Move on to the room's next state, and forget the boards that nobody asked for."""
        if self._latest or self._earlier:
            self._earlier, self._latest, self._moves_left = self._latest, {}, MOVES_AT_A_TIME

    def earlier(self, hidden: int) -> Boards:
        """What ``latest`` answered before the last step."""
        return self._earlier[hidden]

    def latest(self, round: Round, hidden: int) -> Boards:
        if round.deal.id != self._deal_id:
            self._deal_id, self._earlier, self._latest = round.deal.id, {}, {}
        if hidden not in self._latest:
            self._latest[hidden] = self._hold_back(round, hidden)
        return self._latest[hidden]

    def _hold_back(self, round: Round, hidden: int) -> Boards:
        games = {player: run.game for player, run in round.runs.items()}
        held = tuple(player for player, game in games.items() if face_down(game) < hidden)
        if not held:
            return Boards(games, NO_HOLD, frozenset())
        earlier, stopped = self._earlier.get(hidden), set()
        for player in held:
            if earlier and player in earlier.stopped:
                games[player], stops = earlier.games[player], True
            else:
                games[player], stops = self._replay(player, games[player], hidden)
            if stops:
                stopped.add(player)
        slowest = (run.player for run in could_peek(round) if face_down(run.game) >= hidden)
        return Boards(games, Hold(boards=held, waiting_for=tuple(slowest)), frozenset(stopped))

    def _replay(self, player: str, whole: Game, hidden: int) -> tuple[Game, bool]:
        """The start of a game that uncovers a hidden card, and whether its next move does so."""
        shown = [
            boards.games[player]
            for cards, boards in (*self._earlier.items(), *self._latest.items())
            if cards >= hidden
        ]
        game = (
            max(shown, key=lambda game: game.seq) if shown else Game.deal(whole.deck, whole.rules)
        )
        for move in whole.moves_since(game.seq):
            if self.unfinished:
                break
            self._moves_left -= UNDO_COST if move == UNDO else 1
            following = game.play(move)
            if face_down(following) < hidden:
                return game, True
            game = following
        return game, False
