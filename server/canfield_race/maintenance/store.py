"""What Redis holds about its own automatic backups."""

import secrets
from pathlib import Path

from canfield_race.storage import Key, Store
from canfield_race.wire.status import BackupTrouble

SERIES = Key("backups:series", "The id by which this data knows its own automatic backups.")
DISKS = Key("backups:disks", "Where each backup folder's disk was mounted.", backed_up=False)
TROUBLES = Key("backups:troubles", "Why each folder's last backup failed.", backed_up=False)


class BackupStore(Store):
    async def series(self) -> str:
        return str(await self._redis.update(SERIES(), lambda old: old or secrets.token_hex(4)))

    async def disk(self, folder: Path) -> Path | None:
        stored = await self._redis.call("HGET", DISKS(), str(folder))
        return Path(stored) if stored else None

    async def note_disk(self, folder: Path, mount_point: Path) -> None:
        await self._redis.call("HSET", DISKS(), str(folder), str(mount_point))

    async def trouble(self, folder: Path) -> BackupTrouble | None:
        trouble: BackupTrouble | None = await self._redis.call("HGET", TROUBLES(), str(folder))
        return trouble

    async def note_trouble(self, folder: Path, trouble: BackupTrouble | None) -> None:
        await self._redis.update(TROUBLES(), lambda _: trouble, field=str(folder))
