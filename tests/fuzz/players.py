"""A player without asyncio, for the tools that drive tests from outside an event loop."""

import json
from contextlib import suppress

from websockets import ConnectionClosed
from websockets.sync.client import connect


class Player:
    def __init__(self, http):
        self._http = http
        guest = http.post("/api/players").json()
        http.cookies.clear()
        self.id, self.token = guest["id"], guest["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def request(self, method, path, /, **body):
        return self._http.request(method, path, json=body or None, headers=self.headers)

    def post(self, path, /, **body):
        return self.request("POST", path, **body).raise_for_status().json()

    def socket(self, path):
        url = f"ws://{self._http.base_url.netloc.decode()}/ws/{path}"
        return connect(url, additional_headers=self.headers, max_queue=None, open_timeout=60)


def next_of(socket, kind, **fields):
    while True:
        message = json.loads(socket.recv())
        if (fields | {"type": kind}).items() <= message.items():
            return message


def answers_to(socket, frames):
    """All up to the answer to a last ``leave``, which a socket with no seat follows by a pong."""
    with suppress(ConnectionClosed):
        for frame in (*frames, '{"type": "leave"}', '{"type": "ping"}'):
            socket.send(frame)
    answers = []
    while True:
        answers.append(json.loads(socket.recv()))
        seated = "/rooms/" in socket.request.path
        if answers[-1].get("code") == "left" or (answers[-1]["type"] == "pong" and not seated):
            return answers


def refusals_of(socket, *messages):
    answers = answers_to(socket, map(json.dumps, messages))
    return [answer for answer in answers if answer["type"] == "refused"][:-1]
