"""A backup's file: a heading, a line of JSON for each piece, and a checksum of those lines.

It is gzipped if its name ends in ``.gz``.
"""

import errno
import gzip
import hashlib
import io
import os
import shutil
import tempfile
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import PydanticSerializationError

from canfield_race.maintenance.migration import STEPS
from canfield_race.storage.format import FORMAT_VERSION, Stamp
from canfield_race.storage.keyspace import Piece

_DRAFT = ".canfield-draft-"
_DEAD_AFTER_S = 600
_CHECK_EVERY_BYTES = 2**16
_GZIP_MAGIC = b"\x1f\x8b"


class BadBackup(Exception):
    """Its message says what is wrong with the file."""


class _Label(BaseModel):
    """What a heading has in every format."""

    backup: Literal["canfield-race"]
    format: int


class _Heading(_Label):
    taken_at: int
    steps: int = Field(default=0, ge=0)
    """How many steps of the migration the data had been through."""


class _Line(Piece, frozen=True):
    base64: bool = False
    """Some value is not text, so every value is written in base64."""


class _Seal(BaseModel):
    sha256: str


@contextmanager
def writing(
    path: Path, taken_at: int, older: Stamp | None = None, spare_bytes: int = 0
) -> Iterator[Callable[[Piece], None]]:
    """The file appears whole or not at all, and only its owner can read it.

    The lines are gathered in a file with no name, which is gone however this process ends.
    Writing fails as on a full disk, rather than leave less than ``spare_bytes`` free.
    """
    _remove_dead_drafts(path.parent)
    digest, zipped = hashlib.sha256(), path.suffix.lower() == ".gz"
    stamp = older or Stamp(FORMAT_VERSION, len(STEPS))
    with tempfile.TemporaryFile(dir=path.parent) as file:
        lines = gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) if zipped else file

        def add(line: BaseModel) -> None:
            encoded, before = _encode(line).encode(), file.tell()
            digest.update(encoded)
            lines.write(encoded + b"\n")
            if file.tell() // _CHECK_EVERY_BYTES > before // _CHECK_EVERY_BYTES:
                _need_room(path, spare_bytes + file.tell())  # Saving takes as much room again.

        with lines if zipped else nullcontext():
            add(_Heading(backup="canfield-race", taken_at=taken_at, **stamp._asdict()))
            yield add
            add(_Seal(sha256=digest.hexdigest()))
        _need_room(path, spare_bytes + file.tell())
        file.seek(0)
        _save(file, path)


def _need_room(path: Path, size: int) -> None:
    if shutil.disk_usage(path.parent).free < size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _encode(line: BaseModel) -> str:
    try:
        return line.model_dump_json()
    except PydanticSerializationError:  # The Redis client gives other bytes as surrogates.
        assert isinstance(line, Piece)
        rows = [
            [b64encode(v.encode(errors="surrogateescape")).decode() for v in row]
            for row in line.rows
        ]
        return _Line(**dict(line) | {"rows": rows}, base64=True).model_dump_json()


def _decode(text: str) -> Piece:
    line = _Line.model_validate_json(text)
    rows = line.rows
    if line.base64:
        rows = [[b64decode(v).decode(errors="surrogateescape") for v in row] for row in rows]
    return Piece(key=line.key, type=line.type, ttl_ms=line.ttl_ms, rows=rows)


def _save(lines: IO[bytes], path: Path) -> None:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT)
    try:
        with os.fdopen(descriptor, "wb") as file:
            shutil.copyfileobj(lines, file)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _remove_dead_drafts(folder: Path) -> None:
    """A backup that is killed in its last moment leaves its draft."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - _DEAD_AFTER_S:
                draft.unlink()


@contextmanager
def reading(source: IO[bytes]) -> Iterator["Backup"]:
    """The source is copied because it is read several times, and it may be a pipe or may change."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as unzipped:
        shutil.copyfileobj(source, given)
        given.seek(0)
        zipped = given.read(2) == _GZIP_MAGIC
        if zipped:
            given.seek(0)
            try:
                shutil.copyfileobj(gzip.GzipFile(fileobj=given, mode="rb"), unzipped)
            except EOFError:
                raise BadBackup("This backup is cut short: its gzip stream has no end.") from None
            except (gzip.BadGzipFile, zlib.error):
                raise BadBackup("This backup is damaged: it can't be unzipped.") from None
        yield Backup(io.TextIOWrapper(unzipped if zipped else given, "utf-8-sig", "replace"))


class Backup:
    """The constructor reads the whole file, and raises ``BadBackup`` unless it is intact."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        heading = self._read_heading()
        self.taken_at, self.steps_done = heading.taken_at, heading.steps
        self._check_seal()

    def pieces(self) -> Iterator[Piece]:
        lines = self._lines()
        next(lines)
        for number, line in lines:
            if number == self._seal_line:
                return
            try:
                yield _decode(line)
            except ValueError:
                raise BadBackup(f"Line {number} of this backup is not valid.") from None

    def _read_heading(self) -> _Heading:
        _, line = next(self._lines(), (0, ""))
        try:
            if (format := _Label.model_validate_json(line).format) > FORMAT_VERSION:
                raise BadBackup(
                    f"This backup is in format {format}, from a newer release. "
                    "Upgrade canfield-race."
                )
            heading = _Heading.model_validate_json(line)
        except ValidationError:
            raise BadBackup("This file was not made by `canfield-race backup`.") from None
        if heading.steps > len(STEPS):
            raise BadBackup("This backup is from a newer release. Upgrade canfield-race.")
        return heading

    def _check_seal(self) -> None:
        digest, last = hashlib.sha256(), ""
        for number, line in self._lines():
            digest.update(last.encode())
            self._seal_line, last = number, line
        try:
            seal = _Seal.model_validate_json(last)
        except ValidationError:
            raise BadBackup("This backup is cut short: its last line is no checksum.") from None
        if seal.sha256 != digest.hexdigest():
            raise BadBackup("This backup is damaged or was edited: its checksum is wrong.")

    def _lines(self) -> Iterator[tuple[int, str]]:
        self._file.seek(0)
        return ((n, text) for n, line in enumerate(self._file, 1) if (text := line.strip()))
