"""One server takes all the abuse, with capped memory, while a bystander's race must not notice."""

import json
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from redis import Redis

from tests.fuzz.players import Player, next_of
from tests.games import DECK, line_to
from tests.servers import capped, serving

UNLIMITED = ("new_players_limit", "new_rooms_limit", "failed_lookups_limit")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    limits = dict.fromkeys(UNLIMITED, "1000000/hour")
    with serving(tmp_path_factory.mktemp("data"), program=capped(), **limits) as server:
        yield server


@pytest.fixture(scope="session")
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as http:
        yield http


@pytest.fixture(scope="session")
def bystander(server, http):
    """A player with something of every kind. ``belongings()`` is all of it, as stored."""
    owner = Player(http)
    with ExitStack() as stack:
        played = owner.post("/api/rooms", deck=DECK, practice=True)
        with owner.socket(f"rooms/{played['code']}") as socket:
            next_of(socket, "room", phase="racing")
            socket.send('{"type": "finish", "round": 1}')
            record = next_of(socket, "room", phase="results")["record"]
        codes = owner.post("/api/rooms", deck=DECK, practice=True)
        socket = stack.enter_context(owner.socket(f"rooms/{codes['code']}"))
        next_of(socket, "room", phase="racing")
        socket.send(json.dumps({"type": "moves", "round": 1, "seq": 0, "moves": line_to(3)}))
        next_of(socket, "ack")
        redis = stack.enter_context(Redis.from_url(server.redis_url))
        group = owner.post("/api/groups", name="Club")
        challenge = owner.post("/api/challenges", record=record, player=owner.id)["id"]
        device = owner.request("GET", "/api/players/me/devices").json()["devices"][0]["id"]

        def belongings():
            entries = redis.xrange(f"room:{{{codes['code']}}}:log")
            events = [event for _, entry in entries for event in json.loads(entry[b"events"])]
            # A server that a busy machine has held up says so in each of its rooms.
            log = [event for event in events if event["type"] != "resumed"]
            others = [redis.dump(key) for key in (f"group:{group['id']}", f"record:{record}")]
            return redis.hgetall(f"player:{{{owner.id}}}"), log, others

        yield SimpleNamespace(
            player=owner,
            **codes,
            record=record,
            group=group,
            device=device,
            belongings=belongings,
            path_parameters={
                "code": codes["code"],
                "watch_code": codes["watch_code"],
                "record_id": record,
                "match_id": codes["watch_code"],  # Practice is not part of any match.
                "player_id": owner.id,
                "challenge_id": challenge,
                "group_id": group["id"],
                "deal_id": owner.post(f"/api/groups/{group['id']}/deals", grade="random")["id"],
                "calendar": group["invitation"],  # An invitation opens no calendar.
                "device_id": device,
                "report_id": record,
                "day": "today",
                "result": record,
            },
        )


@pytest.fixture
def undisturbed(bystander):
    before = bystander.belongings()
    yield
    assert bystander.belongings() == before
