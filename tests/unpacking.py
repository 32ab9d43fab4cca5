"""Looking inside whatever is compressed or encoded."""

import base64
import io
import json
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache


@lru_cache(maxsize=20_000)
def layers(data):
    """The bytes, and whatever can be unpacked from them, at every level."""
    found = {data}
    for unpack in (_inflated, _unzipped, _strings, _from_base64):
        with suppress(ValueError, zlib.error, zipfile.BadZipFile):
            for inner in unpack(data):
                found |= layers(inner)
    return frozenset(found)


def _inflated(data):
    return [zlib.decompress(data, zlib.MAX_WBITS | 32)]  # Either zlib or gzip.


def _unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [archive.read(name) for name in archive.namelist()]


def _from_base64(data):
    return [base64.b64decode(data, validate=True)] if len(data) > 32 else []


def _strings(data):
    def within(value):
        if isinstance(value, str):
            yield value.encode(errors="surrogateescape")
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                yield from within(each)

    return within(json.loads(data.decode(errors="surrogateescape")))
