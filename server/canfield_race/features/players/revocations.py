"""Closing the sockets of a player who was signed out, renamed, banned or deleted.

Their clients then reconnect and authenticate again.
"""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

from canfield_race.features.players.sign_in_store import RevocationStore
from canfield_race.live.viewer import Viewer
from canfield_race.storage import Database, Unavailable
from canfield_race.wire.errors import Close, Refusal

POLL_S = 1


class Revocations:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._sockets: WeakKeyDictionary[Viewer, tuple[str, int]] = WeakKeyDictionary()

    def cover(self, viewer: Viewer, player_id: str, identified_at: int) -> None:
        self._sockets[viewer] = player_id, identified_at

    def players(self) -> set[str]:
        """Those who have a socket on this process."""
        return {player_id for player_id, _ in self._sockets.values()}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(POLL_S)
            with suppress(Unavailable):
                if self._sockets and (revocations := await RevocationStore(self._db).latest()):
                    self._dismiss(revocations)

    def _dismiss(self, revocations: dict[str, int]) -> None:
        for viewer, (player_id, identified_at) in self._sockets.items():
            if revocations.get(player_id, 0) >= identified_at:
                viewer.dismiss(Close.TRY_AGAIN, Refusal("recalled", "Your account has changed."))
