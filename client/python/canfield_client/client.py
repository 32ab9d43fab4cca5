"""One player's way to a server."""

import secrets
from functools import cache
from typing import Any, Self

import httpx

from canfield_client.connection import Connection
from canfield_client.reader import read_answer
from canfield_client.seat import Seat
from canfield_race.wire.errors import Problem, Refusal
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.matches import MatchReport
from canfield_race.wire.players import Credentials
from canfield_race.wire.records import Record, SealedRecord
from canfield_race.wire.text import clean_code

_tls = cache(httpx.create_ssl_context)
"""Loading the certificates takes tens of milliseconds, so all clients share them."""


class Client:
    """Whatever the server turns down is raised as a ``Refusal``."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = url.rstrip("/")
        self.token = token
        self._http = httpx.AsyncClient(base_url=self.url, timeout=30, verify=_tls())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def become_guest(
        self,
        name: str | None = None,
        *,
        bot: bool = False,
        passphrase: str | None = None,
        invitation: str | None = None,
    ) -> Credentials:
        """Keep the token to be the same player next time. A bot stays off public leaderboards.

        A private server needs its passphrase or an invitation: a room's code, a group's
        invitation, or the link to either. An open server ignores both.
        """
        body = {"name": name, "bot": bot, "passphrase": passphrase, "invitation": invitation}
        guest = Credentials.model_validate(await self.request("POST", "/api/players", **body))
        self.token = guest.token
        return guest

    async def create_room(self, **options: Any) -> RoomCodes:
        return RoomCodes.model_validate(await self.request("POST", "/api/rooms", **options))

    async def record(self, code: str, round: int) -> Record | SealedRecord:
        found = await self.request("GET", f"/api/rooms/{clean_code(code)}/rounds/{round}")
        return read_answer(Record, found) if found["deck"] else read_answer(SealedRecord, found)

    async def match(self, link: str) -> MatchReport:
        """A stored match, by its id or its page's link."""
        found = await self.request("GET", f"/api/matches/{clean_code(link).lower()}")
        return read_answer(MatchReport, found)

    def join(self, invitation: str) -> Seat:
        """Take a seat by a room's code or link, with ``async with``."""
        path = f"rooms/{clean_code(invitation)}?tab={secrets.token_hex(6)}"
        return Seat(self._socket_url(path), self._headers)

    def watch(self, link: str) -> Connection:
        """Spectate by a watch code or link, with ``async with``."""
        return Connection(self._socket_url(f"watch/{clean_code(link).lower()}"), self._headers)

    async def request(self, method: str, path: str, /, **body: Any) -> Any:
        response = await self._http.request(method, path, json=body or None, headers=self._headers)
        self._http.cookies.clear()  # The token alone says who we are.
        if response.is_error and response.headers.get("content-type") == "application/json":
            problem = Problem.model_validate_json(response.content)
            raise Refusal(problem.code, problem.message, **problem.params)
        return response.raise_for_status().json() if response.status_code != 204 else None

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _socket_url(self, path: str) -> str:
        return f"ws{self.url.removeprefix('http')}/ws/{path}"
