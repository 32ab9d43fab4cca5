"""Limits in docs/protocol.md that no other test covers, each tried just under and just over."""

import json

import pytest
from redis import Redis

from tests.fuzz.players import Player, next_of, refusals_of


@pytest.mark.parametrize(
    ("path", "field", "most"),
    [("/api/players", "name", 24), ("/api/groups", "name", 40), ("/api/rooms", "seed", 200)],
)
def test_text_has_a_longest_length(http, path, field, most):
    player = Player(http)
    under, over = (player.request("POST", path, **{field: "é" * n}) for n in (most, most + 1))
    http.cookies.clear()
    assert (under.status_code, over.status_code) == (200, 422)
    assert f"at most {most} characters" in over.json()["message"]


@pytest.mark.parametrize(
    ("path", "body", "says"),
    [
        ("/api/players", {"name": "a" * 60_000}, "A name has at most 24 characters."),
        ("/api/rooms", {"deck": "AS " * 20_000}, "A deck is a list of 52 cards."),
    ],
)
def test_far_too_much_text_is_refused_by_name(http, path, body, says):
    assert Player(http).request("POST", path, **body).json()["message"] == says


def test_a_chat_line_has_300_characters_and_a_room_8_bots(http):
    player = Player(http)
    assert player.request("POST", "/api/rooms", bots=[{}] * 9).status_code == 422
    code = player.post("/api/rooms", bots=[{}] * 7, seed="x")["code"]
    with player.socket(f"rooms/{code}") as socket:
        next_of(socket, "room")
        lines = ({"type": "say", "text": "é" * n} for n in (300, 301))
        refusals = refusals_of(socket, *lines, {"type": "add_bot"}, {"type": "add_bot"})
    assert [refusal["message"] for refusal in refusals] == [
        "A chat line has at most 300 characters.",
        "A room has at most 8 bots.",
    ]


def test_a_group_has_200_members(server, http):
    group = Player(http).post("/api/groups", name="Club")
    with Redis.from_url(server.redis_url) as redis:
        stored = json.loads(redis.get(f"group:{group['id']}"))
        stored["members"] += [f"member{n}" for n in range(198)]
        redis.set(f"group:{group['id']}", json.dumps(stored))
    last, refused = (
        Player(http).request("POST", f"/api/invitations/{group['invitation']}") for _ in range(2)
    )
    assert last.json()["size"] == 200
    assert refused.json()["message"] == "A group has at most 200 members."


def test_a_21st_device_signs_out_the_oldest(http):
    first = Player(http)
    key = first.post("/api/players/me/recovery-key")["key"]
    for _ in range(19):
        first.post("/api/session", secret=key)
    assert len(first.request("GET", "/api/players/me/devices").json()["devices"]) == 20
    first.post("/api/session", secret=key)
    http.cookies.clear()
    assert first.request("GET", "/api/players/me/devices").status_code == 401


def test_a_page_has_100_rows(http):
    player = Player(http)
    for path in ("/api/daily/today/leaderboard", "/api/players/me/rounds"):
        statuses = [player.request("GET", f"{path}?limit={n}").status_code for n in (100, 101)]
        assert statuses == [200, 422]
