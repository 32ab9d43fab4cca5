"""Whether a move can be stored now."""

import asyncio
from pathlib import Path

from async_lru import alru_cache

from canfield_race.storage import data_folder
from canfield_race.storage.client import Lua, RedisClient
from canfield_race.storage.faults import HALF_RESTORED, Fault, Unavailable
from canfield_race.storage.format import RESTORING
from canfield_race.storage.subscriber import IDLE_CHANNEL

SHARED_FOR_S = 0.1

_CHECK = Lua.beside(__file__, "health.lua")

_CHANNELS = ("room:{*}:log", "leaderboard:changes", IDLE_CHANNEL)
"""One channel of each kind that the server uses, for Redis's ACL to be asked about."""

_BLOCK_BYTES = 4096


class Health:
    def __init__(self, client: RedisClient, folder: Path | None = None) -> None:
        """``folder`` is the private Redis's."""
        self._client, self._folder = client, folder
        self._outages_at_last_pass = 0
        self._disk_fault: Fault | None = None
        """It stays the cause until a check passes, since Redis needs a moment to restart."""
        self.shared_check = alru_cache(ttl=SHARED_FOR_S)(self.check)
        """Like ``check``, but a crowd of callers costs Redis no more than one does."""

    async def check(self) -> Fault | None:
        """Ask every master whether it would take a write.

        Asking writes nothing. But a Redis that a full disk has stopped says
        yes as soon as it is restarted, so after an outage only a real write passes.
        """
        if self._folder and (fault := data_folder.disk_fault(self._folder)):
            self._disk_fault = fault
            return fault
        outages = self._client.outages
        size = _BLOCK_BYTES if outages > self._outages_at_last_pass else 0
        asked = (
            self._client.run(_CHECK, key, size, *_CHANNELS)
            for key in self._client.key_on_each_master("health:{}".format)
        )
        try:
            await asyncio.gather(*asked)
            restoring = await self._client.call("EXISTS", RESTORING())
        except Unavailable as failure:
            return self._disk_fault or failure.fault
        self._outages_at_last_pass, self._disk_fault = outages, None
        return HALF_RESTORED if restoring else None
