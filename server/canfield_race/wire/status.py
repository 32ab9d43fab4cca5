"""How the server is doing, as its admins see it."""

from typing import Literal, TypeAlias

from canfield_race.wire.fields import Model
from canfield_race.wire.players import Named

BackupTrouble: TypeAlias = Literal["full", "no_disk", "unwritable", "interrupted"]


class LatestBackup(Model):
    at: int
    bytes: int
    can_download: bool


class BackupStatus(Model):
    running: bool
    trouble: BackupTrouble | None
    """Why the last try failed, if it did."""
    latest: LatestBackup | None
    beside_data: bool
    """The backups are on the same disk as the data."""


class ServerStatus(Model):
    version: str
    now: int
    can_store: bool
    disk_low: bool
    failing_jobs: int
    online: tuple[Named, ...]
    """Up to a hundred of the players who have a room or a live board open, by name."""
    more_online: int
    data_bytes: int
    free_bytes: int | None
    """The room on the data's disk. Null with an outside Redis."""
    backups: BackupStatus | None
    """Null if the server makes none."""
