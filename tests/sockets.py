"""Bare sockets, for saying what the Python client never would."""

import asyncio
import json

from websockets.asyncio.client import connect

from canfield_race.wire.from_client import client_message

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
    while True:
        message = json.loads(await socket.recv())
        if (fields | {"type": kind}).items() <= message.items():
            return message


async def eventually(ask):
    """The first true answer to a question that nothing announces."""
    while not (answer := await ask()):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return answer


async def until(condition):
    """Like ``eventually``, for a plain function."""
    while not (answer := condition()):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    return answer
