"""Gives hints and reviews. Requests for the same one share a single search."""

from async_lru import alru_cache

from canfield_race.engine.board import Board
from canfield_race.engine.deals import Deck
from canfield_race.engine.game import Rules
from canfield_race.engine.moves import Move
from canfield_race.features.records.rules import recorded_run
from canfield_race.features.records.store import RecordStore
from canfield_race.room.room import Room
from canfield_race.search.pool import Pool
from canfield_race.solver.hints import hint, way_back
from canfield_race.solver.review import review
from canfield_race.solver.search import Solution
from canfield_race.wire.errors import Refusal
from canfield_race.wire.lobby import Hint
from canfield_race.wire.records import Record, Review

HINT_SECONDS = 2

WAY_BACK_SECONDS = 5

REVIEW_SECONDS = 5

_PlayedGame = tuple[Deck, Rules, tuple[Move, ...], tuple[Move, ...] | None]
"""The last part is a winning line, if the deal has one."""


class Analyst:
    def __init__(self, pool: Pool, records: RecordStore) -> None:
        self._pool, self._records = pool, records
        self._hint_for = alru_cache(maxsize=1024)(self._search_hint)
        self._way_back = alru_cache(maxsize=64)(self._search_way_back)
        # Redis stores finished reviews. This cache only joins requests that arrive during a search.
        self._review = alru_cache(maxsize=64, ttl=0)(self._find_review)

    async def hint(self, room: Room, player: str) -> Hint:
        run = room.run_of(player)
        if not room.policy.hints:
            raise Refusal("not_practice", "Hints are only given in practice.")
        if run is None or not run.open:
            raise Refusal("run_over", "You have no game running in this room.", case="hint")
        game = run.game
        verdict, moves = await self._hint_for(game.board)
        if verdict == "unwinnable":
            moves = await self._way_back(game.deck, game.rules, game.moves)
        return Hint(seq=len(game.moves), verdict=verdict, moves=moves)

    async def review(self, record: Record, player: str) -> Review:
        run = recorded_run(record, player)
        game = record.deck, record.rules, run.moves, record.proof
        return await self._review(record.id, record.runs.index(run), game)

    async def _search_hint(self, board: Board) -> Solution:
        return await self._pool.run(hint, board, HINT_SECONDS)

    async def _search_way_back(
        self, deck: Deck, rules: Rules, moves: tuple[Move, ...]
    ) -> tuple[Move, ...]:
        return await self._pool.run(way_back, deck, rules, moves, WAY_BACK_SECONDS)

    async def _find_review(self, record_id: str, run: int, game: _PlayedGame) -> Review:
        if stored := await self._records.review(record_id, run):
            return stored
        found = await self._pool.run(review, *game, REVIEW_SECONDS)
        await self._records.save_review(record_id, run, found)
        return found
