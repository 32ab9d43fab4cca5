"""Visitors who try every route, socket and command that the app has, whatever those are.

They fill in paths and bodies with the ids and codes that earlier answers gave them, and they play
a round in every room that they are given. Refusals are expected, and are ignored.
"""

import asyncio
import json
import re
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from itertools import product
from typing import NamedTuple

import httpx
from fastapi.routing import iter_route_contexts
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect

from canfield_race.api.app import create_app
from canfield_race.engine.game import Game
from canfield_race.settings import ServerSettings
from canfield_race.storage.ids import random_id
from canfield_race.wire.from_client import client_message
from tests.games import DECK, line_to
from tests.sockets import PATIENCE_S

APP = create_app(ServerSettings(), "", None)
API = APP.openapi()
PATHS = {
    (method, route.path_format)
    for route in iter_route_contexts(APP.routes)
    for method in route.methods or ()
}
SOCKETS = [
    route.path
    for route in iter_route_contexts(APP.routes)
    if not route.methods and route.path != "/static"
]
COMMANDS = {
    model["properties"]["type"]["const"]: model
    for model in client_message.json_schema()["$defs"].values()
    if "type" in model.get("properties", ())
}

WRITES = [
    (method.upper(), path)
    for path, operations in API["paths"].items()
    for method in operations
    if method not in ("get", "delete")
]
READS = sorted(path for method, path in PATHS if method == "GET")
REMOVALS = [path for path, operations in API["paths"].items() if "delete" in operations]

PLAUSIBLE = {
    "player": [],
    "record": [],
    "day": ["today"],
    "number": [1],
    "name": ["Plain"],
    "emoji": ["👏"],
    "local_start": ["2020-01-02T19:30"],
    "time_zone": ["UTC"],
}
"""Values by the name of a field or a parameter. A required field that has none gets a default."""

_DEFAULTS = {"string": "x", "integer": 1, "number": 1, "boolean": True, "array": [], "object": {}}

_LEARNED = {name.removesuffix("_id") for _, path in PATHS for name in re.findall(r"{(\w+)}", path)}

_MOST_VALUES = {"record": 1, "challenge": 2, "code": 2, "watch_code": 2}


class Visitor(NamedTuple):
    name: str
    id: str
    headers: dict


STRANGER = Visitor("", "", {})


class Tour:
    def __init__(self, url):
        self._new_decks = _decks_like_ours()
        self.http = httpx.AsyncClient(base_url=url, timeout=60)
        # For each request, httpx looks at every connection and at every request that is waiting.
        self._turns = asyncio.Semaphore(4)
        self.known = defaultdict(list, {name: list(each) for name, each in PLAUSIBLE.items()})
        self.visitors = []
        self.rooms = {}
        """The visitor who was first given each room's code."""
        self._giving_rooms = set()
        self._done, self._races, self._sources = set(), {}, Counter()

    async def arrive(self, name, address):
        headers = {"X-Forwarded-For": address}
        made = (await self.http.post("/api/players", json={"name": name}, headers=headers)).json()
        visitor = Visitor(name, made["id"], headers | {"Authorization": f"Bearer {made['token']}"})
        self.visitors.append(visitor)
        self.known["player"].append(visitor.id)
        return visitor

    async def ask(self, visitor, method, url, body=None):
        async with self._turns:
            self.http.cookies.clear()
            return await self.http.request(method, url, json=body, headers=visitor.headers)

    async def use_everything(self):
        """Each lap can use what the laps before it made."""
        for _ in range(3):
            played = set(self.rooms)
            for (method, path), visitor in product(WRITES, self.visitors):
                await self._write(visitor, method, path)
            await asyncio.gather(*map(self._play_and_learn, self.rooms.keys() - played))

    async def leave_rooms_unvisited(self, visitor):
        """Asks again for every kind of room, and connects to none."""
        self._done.clear()
        self._sources.clear()
        for method, path in sorted(self._giving_rooms):
            await self._write(visitor, method, path)

    async def read_everything(self, visitor):
        """All that the visitor is told, by the address that they asked."""
        answers = {}
        for path in READS:
            queries = API["paths"].get(path, {}).get("get", {}).get("parameters", ())
            names = [each["name"] for each in queries if each["in"] == "query"]
            options = [f"?{name}={each}" for name in names for each in self.known[name]]
            urls = [url + option for url, option in product(self._urls(path), ["", *options])]
            told = await asyncio.gather(*(self.ask(visitor, "GET", url) for url in urls))
            answers |= {url: self._learn(path, each) for url, each in zip(urls, told, strict=True)}
        groups = [f"?group={each}" for each in self.known["group"]]
        for path in SOCKETS:
            for url, option in product(self._urls(path), [""] if "{" in path else ["", *groups]):
                with suppress(InvalidStatus):
                    async with self._connect(visitor, url + option) as socket:
                        answers[url + option] = (await socket.recv()).encode()
        return answers

    async def send_every_command(self, visitor, about):
        """They are sent from the sidelines and from a seat, in each visitor's first race."""
        fields = {"player": [about.id], "name": [visitor.name]}
        for path in sorted(SOCKETS, key=lambda path: "{code}" in path):
            for url in self._urls(path, **self._first_races()):
                with suppress(ConnectionClosed):
                    async with self._connect(visitor, url) as socket:
                        for kind in sorted(COMMANDS, key=lambda kind: kind == "leave"):
                            if "id" in COMMANDS[kind]["properties"]:
                                body = next(self._bodies(COMMANDS[kind], self.known | fields))
                                await _Seat(socket).command(kind, **body)

    def _first_races(self):
        firsts = [self._races[visitor.id] for visitor in self.visitors]
        return {name: [each[name] for each in firsts] for name in ("code", "watch_code")}

    async def remove(self, visitor, gone):
        """Removes another visitor from one of each kind of thing, so that they stay in others."""
        for path in REMOVALS:
            if "{player_id}" in path:
                for url in self._urls(path.replace("{player_id}", gone.id)):
                    if (await self.ask(visitor, "DELETE", url)).is_success:
                        break

    async def _write(self, visitor, method, path, **given):
        content = API["paths"][path][method.lower()].get("requestBody", {}).get("content", {})
        schema = _resolved(content.get("application/json", {}).get("schema", {}))
        known = self.known | ({"name": [visitor.name]} if "/players/me" in path else {})
        for url, body in product(self._urls(path, **given), self._bodies(schema, known)):
            if (request := (visitor.id, method, url, json.dumps(body))) not in self._done:
                answer = await self.ask(visitor, method, url, body)
                if answer.is_success:
                    self._done.add(request)
                    if b"watch_code" in self._learn(path, answer, visitor):
                        self._giving_rooms.add((method, path))

    def _urls(self, path, **given):
        names = re.findall(r"{(\w+)}", path)
        choices = [given.get(name) or self.known[name.removesuffix("_id")] for name in names]
        return [path.format(**dict(zip(names, each, strict=True))) for each in product(*choices)]

    def _bodies(self, schema, known):
        """Every choice of values for the required fields, and then each switch turned on."""
        fields = {name: _resolved(each) for name, each in schema.get("properties", {}).items()}
        required = schema.get("required", [])
        choices = [known[name] if name in known else [_default(fields[name])] for name in required]
        switches = [{name: True} for name in fields if fields[name].get("type") == "boolean"]
        for values, switch in product(product(*choices), [{}, *switches]):
            deck = {"deck": DECK} if "deck" in fields else {}
            yield dict(zip(required, values, strict=True)) | deck | switch

    def _learn(self, path, answer, maker=None):
        is_json = answer.is_success and answer.headers.get("content-type") == "application/json"
        fields = answer.json() if is_json and answer.content else {}
        if "watch_code" not in fields:
            fields.pop("code", None)  # It is no room's.
        elif maker:
            self.rooms.setdefault(fields["code"], maker)
        if maker and "id" in fields and "players" not in path:
            fields[path.rpartition("/")[2].removesuffix("s")] = fields["id"]
        source = path, maker and maker.id
        for name, value in fields.items():
            if name in _LEARNED - {"player", "day"} and isinstance(value, str):
                self._remember(name, value.rpartition("/")[2].partition(".")[0], source)
        return answer.content

    def _remember(self, name, value, source):
        """Only the first few from each source are kept, or each challenge would lead to more."""
        if value not in self.known[name] and self._sources[name, source] < _MOST_VALUES.get(
            name, 99
        ):
            self._sources[name, source] += 1
            self.known[name].append(value)

    def _connect(self, visitor, path):
        url = self.http.base_url.copy_with(scheme="ws").join(path)
        return connect(
            str(url), additional_headers=visitor.headers, max_queue=None, close_timeout=0.2
        )

    async def _play(self, code, cards=3):
        """Everybody who gets a seat plays a match of one round, if the maker can start it."""
        maker = self.rooms[code]
        async with AsyncExitStack() as stack:
            seats = []
            for visitor in sorted(self.visitors, key=lambda each: each is not maker):
                socket = await stack.enter_async_context(
                    self._connect(visitor, f"/ws/rooms/{code}")
                )
                if (room := json.loads(await socket.recv()))["type"] == "room":
                    seats.append(_Seat(socket, room))
            if seats[0].room["phase"] == "lobby":
                await seats[0].command("configure", rounds=1, deck=DECK)
                if not await seats[0].command("start"):
                    return None
            for seat in seats:
                await seat.reach("racing")
            for method, path in WRITES:
                if "{code}" in path:
                    await self._write(maker, method, path, code=[code])
            for seat in seats:
                for moves in (line_to(cards) if cards else ["d"], ["d"]):  # A line fits few deals.
                    await seat.send("moves", round=1, seq=0, moves=moves)
                await seat.command("finish", round=1)
            await seats[0].reach("results")
        room = seats[0].room
        if room["match"]:
            self._remember("match", room["match"]["id"], code)
        return room

    async def _play_and_learn(self, code):
        if room := await self._play(code):
            if room["kind"] == "race" and len(room["standings"]) > 1:
                self._races.setdefault(self.rooms[code].id, room | {"code": code})
            self._remember("record", room["record"], (room["kind"], self.rooms[code].id))

    async def dare(self, visitor):
        """A challenge on a deal that nobody else knows, so that their attempts are listed.

        The tour's line fits the deal, so they also win.
        """
        deck = next(self._new_decks)
        made = await self.ask(visitor, "POST", "/api/rooms", {"practice": True, "deck": deck})
        self._learn("/api/rooms", made, visitor)
        record = (await self._play(made.json()["code"], cards=0))["record"]
        run = {"record": record, "player": visitor.id}
        self._remember(
            "challenge",
            (await self.ask(visitor, "POST", "/api/challenges", run)).json()["id"],
            record,
        )


class _Seat:
    def __init__(self, socket, room=None):
        self._socket, self.room = socket, room

    async def send(self, kind, **fields):
        await self._socket.send(json.dumps({"type": kind, **fields}))

    async def command(self, kind, **fields):
        """Returns whether it was done."""
        await self.send(kind, id=(sent := random_id()), **fields)
        while (answer := await self._next()).get("id") != sent:
            pass
        return answer["type"] == "done"

    async def reach(self, phase):
        while self.room["phase"] != phase:
            await self._next()

    async def _next(self):
        message = json.loads(await asyncio.wait_for(self._socket.recv(), PATIENCE_S))
        if message["type"] == "room":
            self.room = message
        return message


def _decks_like_ours():
    """Each has two neighbouring cards swapped, and the tour's line is still legal on it."""
    for at in range(len(DECK) - 1):
        deck = (*DECK[:at], DECK[at + 1], DECK[at], *DECK[at + 2 :])
        if not Game.deal(deck).replay(line_to(3))[1]:
            yield deck


def _resolved(schema):
    """The schema itself, where this refers to it or allows null instead."""
    schema = schema.get("anyOf", [schema])[0]
    return API["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)


def _default(schema):
    return schema.get("enum", [schema.get("minimum", _DEFAULTS.get(schema.get("type")))])[0]
