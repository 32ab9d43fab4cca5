"""Bare sockets, for saying what the Python client never would."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from canfield_race.wire.from_client import client_message

PATIENCE_S = 60
"""A wait fails after this long, which is far more than any needs on a busy machine."""

FIELDS = {
    model["properties"]["type"]["const"]: sorted(model["properties"].keys() - {"type"})
    for model in client_message.json_schema()["$defs"].values()
    if "type" in model.get("properties", ())
}
"""Each type of message that a client can send, with its fields."""


def bare_socket(client, path, **options):
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    url = f"ws{client.url.removeprefix('http')}/ws/{path}"
    return connect(url, additional_headers=headers, close_timeout=0.2, **options)


async def next_of(socket, kind, **fields):
    """The next message of this type that has these fields."""
    wanted, skipped = fields | {"type": kind}, deque(maxlen=5)
    async with _deadline(lambda: f"{wanted} never came. The last messages were {list(skipped)}"):
        while True:
            message = json.loads(await socket.recv())
            if wanted.items() <= message.items():
                return message
            skipped.append(message)


async def eventually(ask):
    """Asks an async function again and again, and returns its first true answer."""
    async with _deadline(lambda: "the condition was still false"):
        while not (answer := await ask()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return answer


async def until(condition):
    """Like ``eventually``, for a plain function."""

    async def ask():
        return condition()

    return await eventually(ask)


@asynccontextmanager
async def _deadline(complaint):
    try:
        async with asyncio.timeout(PATIENCE_S) as timeout:
            yield
    except TimeoutError:
        if timeout.expired():
            raise AssertionError(f"After {PATIENCE_S} s, {complaint()}.") from None
        raise
