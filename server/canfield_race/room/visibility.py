"""What is secret from whom. Every card that a room sends to a viewer is allowed by this file.

``visibility`` says what a viewer may see, and ``HeldBoards`` holds each board at the last move that
they may see.
"""

from typing import Final

from msgspec import Struct

from canfield_race.engine.board import RESERVE_SIZE
from canfield_race.engine.cards import Card
from canfield_race.engine.game import Game
from canfield_race.engine.moves import UNDO
from canfield_race.room.room import Room
from canfield_race.room.round import Round
from canfield_race.room.run import Run
from canfield_race.wire.from_server import Hold


class Visibility(Struct, frozen=True):
    """Everyone sees the counts, the seats and the clock. This says what else a viewer sees."""

    own_board: bool = False
    all_boards: bool = False
    """The boards are shown as their players see them, so face-down cards stay face down."""
    hidden: int = 0
    """How many cards at the bottom of the reserve are secret on those boards.

    Each board is shown as far as its last move before it uncovered one of them.
    """
    sideline_chat: bool = True
    sideline_reactions: bool = True
    """A big screen shows these even if it was opened in the browser of someone who is racing."""


def visibility(
    room: Room, seat: str | None, insider: bool = False, spectator: str | None = None
) -> Visibility:
    """What the holder of a seat may see, or with None, a spectator.

    A spectator who connected as a player is named, because they may have a run in this round.
    An insider has finished this daily and shares a group with its player.
    """
    round = room.round
    if round is None:
        return Visibility()
    run = room.run_of(seat or spectator)
    racing = run is not None and run.open
    own_board = own_game(room, seat) is not None
    if round.deal.terms:
        boards_open = insider or own_board
    else:
        boards_open = round.watch != "after" or round.closed is not None
    all_boards = round.dealt and boards_open and not (own_board and racing)
    return Visibility(
        own_board=own_board,
        all_boards=all_boards,
        hidden=_hidden(round, run) if all_boards else 0,
        sideline_chat=not racing,
        sideline_reactions=not (racing and seat),
    )


def _hidden(round: Round, own: Run | None) -> int:
    """The fair view hides every card that an open run has yet to uncover.

    A viewer whose run has ended may also see the cards that it uncovered. A viewer whose run is
    open sees no more than a stranger, because a rival's moves with those cards would help them.
    """
    if round.watch == "live" and not (own and own.open):
        return 0
    hidden = max((face_down(run.game) for run in could_peek(round)), default=0)
    return min(hidden, face_down(own.game)) if own and not own.open else hidden


def could_peek(round: Round) -> list[Run]:
    """The runs that could gain from seeing a card. Bots' and ghosts' moves are already fixed."""
    return [run for run in round.people if run.open and run.counts]


def face_down(game: Game) -> int:
    """How many reserve cards the game has never uncovered. Undo and restarts don't raise it."""
    return max(game.lowest_reserve - 1, 0)


def own_game(room: Room, seat: str | None) -> Game | None:
    """The game of whoever holds this seat, which they may see once the cards are dealt."""
    round = room.round
    return round.runs[seat].game if round and round.dealt and seat in round.runs else None


def reserve_to_play_on(room: Room, seat: str | None) -> tuple[Card, ...] | None:
    """The whole reserve, top first, for a racer whom the round's close interrupted.

    The record has the same cards. A deal that others may play later stays secret, so it has none.
    """
    round, run = room.round, room.run_of(seat)
    if round and run and run.interrupted and run.started and not round.deal.terms:
        return round.deal.deck[:RESERVE_SIZE][::-1]
    return None


MOVES_AT_A_TIME = 1_500
"""How many moves are replayed for one state of a room. That takes a few milliseconds."""

UNDO_COST = 15
"""An undo counts as this many moves, because the engine replays about that many to make it."""

NO_HOLD: Final = Hold()


class ShownBoards(Struct, frozen=True):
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
        self._earlier: dict[int, ShownBoards] = {}
        self._latest: dict[int, ShownBoards] = {}
        self._moves_left = MOVES_AT_A_TIME

    @property
    def unfinished(self) -> bool:
        """Whether another step may show more, even if the room does not change."""
        return self._moves_left <= 0

    def step(self) -> None:
        """Move on to the room's next state, and forget the boards that nobody asked for."""
        if self._latest or self._earlier:
            self._earlier, self._latest, self._moves_left = self._latest, {}, MOVES_AT_A_TIME

    def earlier(self, hidden: int) -> ShownBoards:
        """What ``latest`` answered before the last step."""
        return self._earlier[hidden]

    def latest(self, round: Round, hidden: int) -> ShownBoards:
        if round.deal.id != self._deal_id:
            self._deal_id, self._earlier, self._latest = round.deal.id, {}, {}
        if hidden not in self._latest:
            self._latest[hidden] = self._hold_back(round, hidden)
        return self._latest[hidden]

    def _hold_back(self, round: Round, hidden: int) -> ShownBoards:
        games = {player: run.game for player, run in round.runs.items()}
        held = tuple(player for player, game in games.items() if face_down(game) < hidden)
        if not held:
            return ShownBoards(games, NO_HOLD, frozenset())
        earlier, stopped = self._earlier.get(hidden), set()
        for player in held:
            if earlier and player in earlier.stopped:
                games[player], stops = earlier.games[player], True
            elif round.runs[player].head_start.reserve <= hidden:
                # A head start is the winning line, so none of it is shown until all of it can be.
                games[player], stops = Game.deal(round.deal.deck, round.rules), True
            else:
                games[player], stops = self._replay(player, games[player], hidden)
            if stops:
                stopped.add(player)
        slowest = (run.player for run in could_peek(round) if face_down(run.game) >= hidden)
        return ShownBoards(games, Hold(boards=held, waiting_for=tuple(slowest)), frozenset(stopped))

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
