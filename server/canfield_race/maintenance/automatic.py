"""Backups that make themselves: once a day, when an admin asks, and before a migration."""

import asyncio
import errno
import logging
import multiprocessing
import os
import shutil
import signal
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from canfield_race.maintenance.backup import Inconsistent, back_up
from canfield_race.maintenance.backup_folder import BackupFolder, Saved, mount_point
from canfield_race.maintenance.migration import migrate
from canfield_race.maintenance.restore import is_in_use
from canfield_race.maintenance.store import BackupStore
from canfield_race.search.process import end_with_parent
from canfield_race.storage import Database, Unavailable, data_folder, open_database
from canfield_race.storage.client import RedisClient
from canfield_race.storage.faults import Fault
from canfield_race.storage.format import Format
from canfield_race.storage.preflight import CannotStart
from canfield_race.wire.status import BackupStatus, BackupTrouble, LatestBackup

LOOK_EVERY_S = 10
RETRY_AFTER_S = 600
LONGEST_S = 3600
SPARE_BYTES = 64 * 2**20
"""A backup leaves this much of its disk free, or a tenth of a smaller disk."""

_NICENESS = 10

FAULTS: dict[BackupTrouble, Fault] = {
    "full": Fault(
        "The backups' disk has too little room for another.",
        "Free some space on it, or give a --backup-dir on another disk.",
    ),
    "no_disk": Fault(
        "The disk that held the backup folder is not mounted.",
        "Mount it, or give another --backup-dir.",
    ),
    "unwritable": Fault(
        "The backup folder can't be written to.",
        "Let the server's user write to it, or give another --backup-dir.",
    ),
    "interrupted": Fault(
        "The backup was interrupted, or Redis failed it.",
        "If it keeps happening, run `canfield-race backup FILE` to see why.",
    ),
}

log = logging.getLogger(__name__)


class Failed(Exception):
    def __init__(self, trouble: BackupTrouble) -> None:
        self.trouble = trouble


class Backups:
    """Every server process runs one. The folder's lock lets only one of them take a backup."""

    def __init__(self, db: Database, url: str, path: Path, data_dir: Path | None) -> None:
        """``data_dir`` is the private Redis's folder."""
        self._db, self._url, self._path, self._data_dir = db, url, path, data_dir
        self._store, self._asked = BackupStore(db), asyncio.Event()

    def ask(self) -> None:
        """Begin a backup now, unless one is under way."""
        self._asked.set()

    async def run(self, report: Callable[[BackupStatus], None]) -> None:
        retry_at = 0.0
        while True:
            with suppress(Unavailable):  # The health check reports that.
                if self._asked.is_set() or time.monotonic() >= retry_at:
                    retry_at = 0 if await self._look() else time.monotonic() + RETRY_AFTER_S
            self._asked.clear()
            with suppress(Unavailable):
                report(await self.status())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._asked.wait(), LOOK_EVERY_S)

    async def status(self) -> BackupStatus:
        folder, trouble = await _folder(self._db, self._path), await self._store.trouble(self._path)

        def read() -> BackupStatus:
            latest = None
            with suppress(OSError):
                if saved := folder.latest():
                    size, copied = saved.path.stat().st_size, saved.redacted.exists()
                    latest = LatestBackup(at=saved.at, bytes=size, can_download=copied)
            return BackupStatus(
                running=self._asked.is_set() or folder.is_locked(),
                trouble=trouble,
                latest=latest,
                beside_data=_beside_data(self._path, self._data_dir),
            )

        return await asyncio.to_thread(read)

    async def latest(self) -> Saved | None:
        return await asyncio.to_thread((await _folder(self._db, self._path)).latest)

    async def _look(self) -> bool:
        """Take a backup if one is wanted. Returns False if that failed."""
        db, folder = self._db, await _folder(self._db, self._path)
        try:
            with _failing():
                latest = await asyncio.to_thread(folder.latest)
                if not await self._is_wanted(folder, latest):
                    return True
                async with _turn(db, folder):
                    if await asyncio.to_thread(folder.latest) == latest:
                        await self._take(folder)
        except Failed as failure:
            log.error("A backup failed", extra=FAULTS[failure.trouble]._asdict())
            with suppress(Unavailable):
                await self._store.note_trouble(self._path, failure.trouble)
            return False
        return True

    async def _is_wanted(self, folder: BackupFolder, latest: Saved | None) -> bool:
        if self._asked.is_set() or await self._store.trouble(self._path):
            return True
        if latest:
            return not latest.is_fresh(self._db.clock.now())
        # After a dead disk, the newest file in the folder must not be a backup of nothing.
        return not await asyncio.to_thread(folder.of_any_series) or await is_in_use(self._db)

    async def _take(self, folder: BackupFolder) -> None:
        """The work is done in a process of low priority, so that no race waits for it."""
        saved = await asyncio.to_thread(folder.next, self._db.clock.now())
        context, began = multiprocessing.get_context("spawn"), time.monotonic()
        outcome, sender = context.Pipe(duplex=False)
        child = context.Process(
            target=_in_child, args=(self._url, folder, saved, self._data_dir, sender)
        )
        with sender:
            child.start()
        try:
            trouble = await asyncio.wait_for(asyncio.to_thread(outcome.recv), LONGEST_S)
        except (EOFError, TimeoutError):
            trouble = "interrupted"
        finally:
            child.kill()
        await asyncio.to_thread(child.join)
        if trouble:
            raise Failed(trouble)
        seconds = round(time.monotonic() - began, 1)
        log.info("Backed up", extra={"file": saved.path.name, "seconds": seconds})
        await self._store.note_trouble(self._path, None)


async def back_up_and_migrate(url: str, path: Path | None, data_dir: Path | None) -> None:
    """The folder stays locked during the migration, so that no other process backs that up."""
    # This connection subscribes to nothing, or it would be taken for a server of the old release.
    client = await RedisClient.open(url)
    db = Database(client, data_dir)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(client.close)
        try:
            if path and await Format(client).older():
                await db.clock.sync()
                folder = await _folder(db, path)
                await stack.enter_async_context(_turn(db, folder))
                if older := await Format(client).older():  # Unless another process came first.
                    saved = folder.next(db.clock.now(), older.format)
                    await _save(db, folder, saved, data_dir)
                    log.info("Backed up", extra={"file": saved.path.name})
        except Failed as failure:
            raise CannotStart(
                f"The data must be backed up to {path} before it is migrated, and it is "
                f"unchanged. {FAULTS[failure.trouble]} To do without, give --backup-dir none."
            ) from None
        await migrate(url)


async def _folder(db: Database, path: Path) -> BackupFolder:
    return BackupFolder(path, await BackupStore(db).series())


@asynccontextmanager
async def _turn(db: Database, folder: BackupFolder) -> AsyncIterator[None]:
    """Hold the folder's lock. A folder whose disk is away is not made anew on the wrong disk."""
    store = BackupStore(db)
    with ExitStack() as stack:
        with _failing():
            disk = await store.disk(folder.path)
            if disk and not await asyncio.to_thread(lambda: disk.is_mount() or folder.ours()):
                raise Failed("no_disk")
            while True:
                with suppress(BlockingIOError):
                    await asyncio.to_thread(stack.enter_context, folder.locked())
                    break
                await asyncio.sleep(0.2)
            mounted = await asyncio.to_thread(mount_point, folder.path)
        with suppress(Unavailable):  # A Redis that takes no writes can still be backed up.
            await store.note_disk(folder.path, mounted)
        yield


@contextmanager
def _failing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise Failed("full" if full else "unwritable") from None
    except Inconsistent:
        raise Failed("interrupted") from None


async def _save(db: Database, folder: BackupFolder, saved: Saved, data_dir: Path | None) -> None:
    """Nothing is removed until the new backup is whole."""
    with _failing():
        spare = min(SPARE_BYTES, shutil.disk_usage(folder.path).total // 10)
        if data_dir and _beside_data(folder.path, data_dir):
            spare += data_folder.size(data_dir)  # Redis needs as much again to rewrite its files.
        redacted = None if saved.before_migration else saved.redacted
        await back_up(db, saved.path, spare_bytes=spare, redacted=redacted)
        folder.prune()


def _beside_data(path: Path, data_dir: Path | None) -> bool:
    with suppress(OSError):
        return data_dir is not None and path.stat().st_dev == data_dir.stat().st_dev
    return False


def _in_child(
    url: str, folder: BackupFolder, saved: Saved, data_dir: Path | None, outcome: Connection
) -> None:
    async def save() -> None:
        async with open_database(url, data_dir) as db:
            await _save(db, folder, saved, data_dir)

    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    try:
        asyncio.run(save())
    except Exception as error:  # A traceback could quote the data.
        outcome.send(error.trouble if isinstance(error, Failed) else "interrupted")
    else:
        outcome.send(None)
