"""Makes the sweep's calls and times them, while a racer in another process times its moves."""

import asyncio
import http.client
import json
import multiprocessing
import random
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
import rig
from stores import Store, token_of
from websockets.asyncio.client import ClientConnection, connect

from canfield_client import Client
from canfield_race.storage.database import Database
from canfield_race.storage.jobs import DUE
from canfield_race.wire import limits

MOVE_EVERY_S = 1.05 / limits.FRAMES_PER_SECOND
PATIENCE_S = 300


class Span(NamedTuple):
    """Its times are those of ``time.monotonic``, which all processes share."""

    began: float
    ended: float
    cpu_s: float = 0

    @property
    def ms(self) -> float:
        return (self.ended - self.began) * 1000


class Caller:
    """A call is noted under its route, such as ``GET /api/groups/{group_id}``."""

    def __init__(
        self, server: rig.Running, db: Database, client: httpx.AsyncClient, store: Store, times: int
    ) -> None:
        self.server, self.db, self.store, self.times = server, db, store, times
        self.dice = random.Random()
        self.spans: dict[str, list[Span]] = defaultdict(list)
        self.tokens = {player: token_of(player) for player in store.signed_in}
        self.room: dict[str, str] = {}
        """The codes of a big room that has played a round."""
        self._client = client
        self._busy = [server.process, *(p for p in server.family if _is_redis(p))]

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        cpu_before, began = self._cpu_s(), time.monotonic()
        yield
        self.spans[name].append(Span(began, time.monotonic(), self._cpu_s() - cpu_before))

    def _cpu_s(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._busy)

    async def ask(
        self,
        route: str,
        who: str | None,
        body: object = None,
        /,
        *,
        refusal: str = "",
        **values: Any,
    ) -> Any:
        """The values fill in the path, and any others go in the query. Returns any short JSON."""
        method, url = _filled(route, values)
        request = self._client.build_request(method, url, json=body, headers=self._headers(who))
        with self.timing(route):
            answer = await self._client.send(request, stream=True)
            raw = b"".join([chunk async for chunk in answer.aiter_raw()])
        self._client.cookies.clear()
        answer = httpx.Response(answer.status_code, headers=answer.headers, content=raw)
        if not answer.is_success and not (refusal and f'"{refusal}"' in answer.text):
            raise RuntimeError(f"{method} {url}: {answer.status_code} {answer.text[:300]}")
        is_json = answer.headers.get("content-type") == "application/json" and answer.content
        return answer.json() if is_json and len(raw) < 100_000 else None

    async def all_at_once(self, route: str, **values: Any) -> None:
        """The store's crowd asks. httpx is too slow to send so many requests in one moment."""

        def ask() -> None:
            host, (method, url) = self._client.base_url.netloc.decode(), _filled(route, values)
            with ExitStack() as stack:
                links = {
                    who: stack.enter_context(closing(http.client.HTTPConnection(host)))
                    for who in self.store.crowd
                }
                for who, link in links.items():
                    link.request(method, url, headers=self._headers(who))
                for link in links.values():
                    answer = link.getresponse()
                    if not answer.read() or answer.status != 200:
                        raise RuntimeError(f"{method} {url}: {answer.status}")

        with self.timing(f"crowd: {route}"):
            await asyncio.to_thread(ask)

    @asynccontextmanager
    async def connect(self, route: str, who: str, /, **values: Any) -> AsyncIterator["Socket"]:
        """It is timed until its first frame."""
        url = f"ws{self.server.url.removeprefix('http')}{_filled(route, values)[1]}"
        options = {"additional_headers": self._headers(who), "max_size": None, "close_timeout": 0}
        with self.timing(route):
            link = await connect(url, open_timeout=PATIENCE_S, proxy=None, **options)
            _check(await link.recv(decode=False))
        async with link:
            socket = Socket(self, link)
            reading = asyncio.create_task(socket.read())
            try:
                yield socket
            finally:
                reading.cancel()

    async def jobs_done(self, name: str) -> None:
        """Times what the server still does after its answers."""
        with self.timing(f"jobs: {name}"):
            soon = "-inf", self.db.clock.steady
            while await self.db.redis.call("ZCOUNT", DUE(), soon[0], soon[1]() + 5500):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    def _headers(self, who: str | None) -> dict[str, str]:
        login = {"Authorization": f"Bearer {self.tokens[who]}"} if who else {}
        return login | {"Accept-Encoding": "gzip"}


class Socket:
    """It parses no frame, so that a hundred of them leave the machine to the server."""

    def __init__(self, caller: Caller, link: ClientConnection) -> None:
        self._caller, self._link, self._sent = caller, link, 0
        self._awaited: dict[bytes, asyncio.Future[bytes]] = {}

    async def read(self) -> None:
        while True:
            frame = await self._link.recv(decode=False)
            for text in [text for text in self._awaited if text in frame or _is_refusal(frame)]:
                self._awaited.pop(text).set_result(frame)

    def next_with(self, text: str) -> asyncio.Future[bytes]:
        self._awaited[text.encode()] = frame = asyncio.get_running_loop().create_future()
        return frame

    async def send(self, type: str, **fields: object) -> None:
        """It is timed until its answer."""
        self._sent += 1
        if reply := {"moves": "ack", "ping": "pong"}.get(type):
            answer = self.next_with(f'"type":"{reply}"')
        else:
            fields["id"] = f"{id(self)}-{self._sent}"
            answer = self.next_with(f'"id":"{fields["id"]}"')
        with self._caller.timing(f"SEND {type}"):
            await self._link.send(json.dumps({"type": type, **fields}))
            _check(await asyncio.wait_for(answer, PATIENCE_S))


def _is_refusal(frame: bytes) -> bool:
    return frame.startswith(b'{"type":"refused"')


def _check(frame: bytes) -> None:
    if _is_refusal(frame):
        raise RuntimeError(frame.decode())


def _is_redis(process: psutil.Process) -> bool:
    return process.name() in ("redis-server", "valkey-server")


def _filled(route: str, values: dict[str, Any]) -> tuple[str, str]:
    method, path = route.split()
    query = {name: each for name, each in values.items() if name not in parameters(path)}
    return method, str(httpx.URL(path.format(**values), params=query))


def parameters(route: str) -> list[str]:
    return re.findall(r"{(\w+)}", route)


@contextmanager
def racing(url: str, passphrase: str, notes: Path) -> Iterator[list[Span]]:
    """After the block, the list has the wait of each of the racer's moves."""
    forks, waits = multiprocessing.get_context("fork"), list[Span]()
    under_way = forks.Event()

    async def race() -> None:
        async with Client(url) as client:
            await client.become_guest(passphrase=passphrase)
            with notes.open("w", buffering=1) as file:
                while True:
                    async with client.join((await client.create_room(practice=True)).code) as seat:
                        await seat.phase("racing")
                        under_way.set()
                        for _ in range(limits.MOVES_PER_RUN // 2):
                            began = time.monotonic()
                            await seat.play("d")
                            print(began, time.monotonic(), file=file)
                            await asyncio.sleep(began + MOVE_EVERY_S - time.monotonic())

    racer = forks.Process(target=lambda: asyncio.run(race()))
    racer.start()
    try:
        under_way.wait(PATIENCE_S)
        yield waits
        if not racer.is_alive():
            raise RuntimeError("The racer has stopped.")
    finally:
        racer.kill()
        racer.join()
    waits += (Span(*map(float, line.split())) for line in notes.read_text().splitlines())
