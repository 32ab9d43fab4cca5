"""The bundle's files, which the build has named by their content and compressed."""

import re
from pathlib import Path

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

WEB = Path(__file__).parent.parent / "web"

_COMPRESSED = (".js", ".css", ".svg", ".json")
_SUFFIXES = {"br": ".br", "gzip": ".gz"}  # The smaller first.
_DECLINED = re.compile(r"q=0(\.0*)?")


class HashedFiles(StaticFiles):
    """A file's name changes with its content, so browsers may cache it for ever."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        encoding = _best_encoding(Headers(scope=scope)) if path.endswith(_COMPRESSED) else None
        # The media type is guessed from the name, and that guess looks past these suffixes.
        response = await super().get_response(path + _SUFFIXES.get(encoding or "", ""), scope)
        if encoding:
            response.headers["Content-Encoding"] = encoding
            response.headers["Vary"] = "Accept-Encoding"
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


def _best_encoding(headers: Headers) -> str | None:
    offers = headers.get("Accept-Encoding", "").lower().replace(" ", "").split(",")
    weighed = (offer.partition(";") for offer in offers)
    accepted = {name for name, _, weight in weighed if not _DECLINED.fullmatch(weight)}
    return next((name for name in _SUFFIXES if name in accepted), None)
