"""The private Redis's files: whether they have room to grow, and tidying them after a crash."""

import logging
import os
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

from canfield_race.storage.faults import Fault

LOG = "redis.log"

MANIFEST = "appendonlydir/appendonly.aof.manifest"

LEAST_FREE_BYTES = 2**20

FULL = Fault(
    "The disk that holds the data folder is full.",
    "Free some space on it. Nothing that was stored is lost.",
)

GONE = Fault(
    "The data folder has been moved or removed, or its disk has failed.",
    "Put it back. If it is lost, stop the server and restore a backup.",
)

log = logging.getLogger(__name__)


def disk_fault(folder: Path) -> Fault | None:
    try:
        return FULL if shutil.disk_usage(folder).free < LEAST_FREE_BYTES else None
    except OSError:
        return GONE


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.glob("appendonlydir/*"))


def has_room_for_a_rewrite(folder: Path) -> bool:
    """A rewrite makes its new file before it removes the old ones."""
    return shutil.disk_usage(folder).free > size(folder) + LEAST_FREE_BYTES


def tidy(folder: Path) -> None:
    """Undo what a crash leaves behind. Redis must not be running."""
    for unfinished in folder.glob("temp-rewriteaof-*"):
        unfinished.unlink()
    with suppress(FileNotFoundError):
        # Each line is "file NAME seq N type T", and Redis was writing to the last line's file.
        for line in (folder / MANIFEST).read_text(errors="replace").splitlines()[-1:]:
            if line.endswith(" type i"):
                _trim_zeros(folder / "appendonlydir" / line.split()[1])


def log_size(folder: Path) -> int:
    with suppress(FileNotFoundError):
        return (folder / LOG).stat().st_size
    return 0


def why_redis_stopped(folder: Path, program: str, log_start: int) -> Fault:
    """``log_start`` is how long the log was when ``program`` started."""
    said = b""
    with suppress(OSError), (folder / LOG).open("rb") as file:
        file.seek(log_start)
        said = file.read()
    if b"reading the append only file" in said:
        return Fault(
            "The private Redis's append-only file is damaged.",
            f"Copy the data folder, then run `{_repair_command(folder, program)}`, which "
            "drops everything after the damage. Or restore a backup into a new folder.",
        )
    if b"No space left on device" in said:
        return FULL
    return disk_fault(folder) or Fault("The private Redis stopped.", f"See why in {folder / LOG}.")


def _repair_command(folder: Path, program: str) -> str:
    """Redis and Valkey are their own repair tool when they are run under its name.

    The embedded Valkey comes with no link of that name, and the one on the PATH may be too old.
    """
    words = [program, "--fix", str(folder.absolute() / MANIFEST)]
    return shlex.join(["bash", "-c", 'exec -a redis-check-aof "$0" "$@"', *words])


def _trim_zeros(path: Path) -> None:
    """A power cut can lengthen a file without writing to it, and Redis then refuses the file.

    Every command ends with a line break, so final zeros are never data. Redis itself drops the
    half of a command that may come before them.
    """
    with path.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        data = b""
        while end and not data:
            start = file.seek(max(end - 2**16, 0))
            data = file.read(end - start).rstrip(b"\0")
            end = start + len(data)
        if end < size:
            file.truncate(end)
            cause = "It ended in zeros, as after a power cut in the middle of a write."
            facts = {"cause": cause, "remedy": "None is needed.", "bytes": size - end}
            log.warning("The append-only file was repaired", extra=facts)
