"""What all the files that a browser saves have in common."""

from typing import Any

from fastapi import Response


class Download(Response):
    def __init__(self, content: bytes, filename: str) -> None:
        """The file's name goes into a header, so it must not come from a user."""
        headers = {
            "Content-Disposition": f'attachment; filename="{filename}"',
            "Cache-Control": "no-store",
        }
        super().__init__(content, headers=headers)

    @classmethod
    def documented(cls) -> dict[str, Any]:
        """The options of a route that gives such a file, for the API's description."""
        content = {cls.media_type: {"schema": {"type": "string", "format": "binary"}}}
        return {"response_class": Response, "responses": {200: {"content": content}}}
