"""The folder of automatic backups: their names, when another is due, and which are kept.

A file is ours only if its whole name is one that this module gives, with this data's series in it.
So other people's files are safe, and a server that starts empty never removes the backups that
could bring its data back. Files are ordered by their numbers, since the clock may have been wrong.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from canfield_race.storage import DAY_S

KEPT = 14

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(
    r"canfield-(?P<time>\d{4}-\d\d-\d\d-\d{6})-(?P<series>[0-9a-f]{8})-(?P<number>\d+)"
    r"(?P<older>-format-\d+)?\.jsonl\.gz"
)
_DRIFT_MS = 60_000


@dataclass(frozen=True, order=True, slots=True)
class Saved:
    number: int
    at: int
    series: str
    path: Path
    before_migration: bool

    @property
    def redacted(self) -> Path:
        """The copy that an admin may download. Only the latest backup has one."""
        return self.path.with_name(f".{self.path.name.removesuffix('.jsonl.gz')}.redacted.gz")

    def is_fresh(self, now: int) -> bool:
        """A backup from the future is stale, or a clock that was fast would stop all backups."""
        return -_DRIFT_MS < now - self.at < DAY_S * 1000


@dataclass(frozen=True, slots=True)
class BackupFolder:
    path: Path
    series: str

    def of_any_series(self) -> list[Saved]:
        """The latest of a series comes last."""
        return sorted(filter(None, map(_parse, self.path.glob("canfield-*"))))

    def ours(self) -> list[Saved]:
        return [each for each in self.of_any_series() if each.series == self.series]

    def latest(self) -> Saved | None:
        return max(self.ours(), default=None)

    def next(self, now: int, older_format: int | None = None) -> Saved:
        number = latest.number + 1 if (latest := self.latest()) else 1
        time = datetime.fromtimestamp(now / 1000, UTC).strftime(_TIME)
        older = f"-format-{older_format}" if older_format else ""
        name = f"canfield-{time}-{self.series}-{number}{older}.jsonl.gz"
        return Saved(number, now, self.series, self.path / name, bool(older))

    def prune(self) -> None:
        """A power cut must not undo the new backup's arrival and keep the old ones' removal."""
        descriptor, ours = os.open(self.path, os.O_RDONLY), self.ours()
        with suppress(OSError):  # Some network disks can't sync a folder.
            os.fsync(descriptor)
        os.close(descriptor)
        for each in surplus(ours):
            each.path.unlink(missing_ok=True)
        for copy in self.path.glob(f".canfield-*-{self.series}-*.redacted.gz"):
            if copy != ours[-1].redacted:
                copy.unlink(missing_ok=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Raises ``BlockingIOError`` if another process has the lock. A crash releases it."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.touch(mode=0o600)
        with self._lock.open("w") as file:
            _flock(file, shared=False)
            yield

    def is_locked(self) -> bool:
        with suppress(OSError), self._lock.open() as file:
            try:
                _flock(file, shared=True)
            except BlockingIOError:
                return True
        return False

    @property
    def _lock(self) -> Path:
        return self.path / ".canfield-lock"


def surplus(backups: list[Saved]) -> list[Saved]:
    """The backups to remove. A day's later ones go first, so they can't push out older days."""
    *earlier, _ = backups
    firsts = {each.at // (DAY_S * 1000): each for each in reversed(earlier)}.values()
    by_worth = sorted(earlier, key=lambda each: each in firsts or each.before_migration)
    return by_worth[: max(len(backups) - KEPT, 0)]


def mount_point(path: Path) -> Path:
    """Where the disk is mounted that holds this path, or would hold it."""
    path = path.resolve()
    return next(each for each in (path, *path.parents) if each.is_mount())


def _flock(file: IO[str], *, shared: bool) -> None:
    import fcntl  # Only Unix has it, and the command line must load without it.

    fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)


def _parse(path: Path) -> Saved | None:
    with suppress(ValueError):
        if found := _NAME.fullmatch(path.name):
            at = int(datetime.strptime(found["time"], _TIME).replace(tzinfo=UTC).timestamp())
            return Saved(
                int(found["number"]), at * 1000, found["series"], path, bool(found["older"])
            )
    return None
