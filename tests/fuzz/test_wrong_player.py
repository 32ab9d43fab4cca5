"""Every route and every command, tried by somebody who has no right to it."""

import json
from collections import defaultdict

import pytest

from tests.fuzz.players import Player, next_of, refusals_of
from tests.games import DECK
from tests.sockets import FIELDS

pytestmark = pytest.mark.usefixtures("undisturbed")

# The status for a stranger and for another player, when the path names the bystander's things.
ROUTES = {
    "POST /api/players": (200, 200),
    "GET /api/session": (200, 200),
    "POST /api/session": (404, 404),
    "PATCH /api/players/me": (401, 200),
    "PATCH /api/players/me/options": (401, 204),
    "DELETE /api/players/me": (401, 204),
    "POST /api/players/me/link-code": (401, 200),
    "POST /api/players/me/recovery-key": (401, 200),
    "POST /api/players/me/recovery-key/draft": (401, 200),
    "POST /api/players/me/recovery-key/confirm": (401, 404),
    "GET /api/players/me/devices": (401, 200),
    "DELETE /api/players/me/devices/{device_id}": (401, 404),
    "GET /api/players/me/profile": (401, 200),
    "GET /api/players/me/rounds": (401, 200),
    "GET /api/players/me/practice": (401, 200),
    "GET /api/players/me/export": (401, 200),
    "GET /api/players/me/rooms": (401, 200),
    "POST /api/rooms": (401, 200),
    "GET /api/rooms": (200, 200),
    "GET /api/races": (200, 200),
    "POST /api/quick": (401, 200),
    "POST /api/watch/{watch_code}/join": (401, 409),
    "GET /api/rooms/{code}/invitation": (409, 409),
    "GET /api/rooms/{code}/rounds/{number}": (404, 404),
    "GET /api/rooms/{code}/watch-code": (409, 409),
    "POST /api/rooms/{code}/hint": (401, 409),
    "GET /api/records/{record_id}": (200, 200),
    "GET /api/records/{record_id}/reviews/{player_id}": (200, 200),
    "GET /api/matches/{match_id}": (404, 404),
    "GET /api/matches/{match_id}.csv": (404, 404),
    "GET /api/matches/{match_id}.xlsx": (404, 404),
    "GET /api/players/me/matches": (401, 200),
    "POST /api/challenges": (401, 200),
    "GET /api/challenges": (401, 200),
    "GET /api/challenges/{challenge_id}": (200, 200),
    "POST /api/challenges/{challenge_id}/attempt": (401, 200),
    "GET /api/daily": (200, 200),
    "POST /api/daily/attempt": (401, 200),
    "GET /api/daily/{day}": (200, 200),
    "GET /api/daily/{day}/calendar": (200, 200),
    "GET /api/daily/{day}/leaderboard": (404, 404),
    "GET /api/daily/{day}/pacers": (401, 200),
    "GET /api/daily/{day}/places": (401, 200),
    "GET /api/daily/reminder.ics": (200, 200),
    "POST /api/groups/{group_id}/daily/{day}/reactions": (401, 404),
    "GET /api/groups/{group_id}/winners": (401, 404),
    "POST /api/groups": (401, 200),
    "GET /api/groups": (401, 200),
    "GET /api/groups/{group_id}": (401, 404),
    "POST /api/groups/{group_id}/invitation": (401, 404),
    "DELETE /api/groups/{group_id}/members/{player_id}": (401, 404),
    "POST /api/groups/{group_id}/owner": (401, 404),
    "PATCH /api/groups/{group_id}": (401, 404),
    "POST /api/groups/{group_id}/room": (401, 404),
    "GET /api/rooms/{code}/group": (401, 409),
    "POST /api/rooms/{code}/group": (401, 409),
    "POST /api/groups/{group_id}/night": (401, 404),
    "DELETE /api/groups/{group_id}/night": (401, 404),
    "POST /api/groups/{group_id}/calendar": (401, 404),
    "GET /api/calendars/{calendar}.ics": (404, 404),
    "GET /api/groups/{group_id}/season": (401, 404),
    "GET /api/groups/{group_id}/season.csv": (401, 404),
    "GET /api/groups/{group_id}/season.xlsx": (401, 404),
    "POST /api/groups/{group_id}/season/close": (401, 404),
    "GET /api/invitations/{invitation}": (404, 404),
    "POST /api/invitations/{invitation}": (401, 404),
    "GET /healthz": (200, 200),
}


def test_every_route_is_listed(http):
    paths = http.get("/api/openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == set(ROUTES)


def test_every_route_keeps_others_from_what_is_not_theirs(http, bystander):
    owner, group = bystander.player, bystander.group
    # A group's id is not its invitation.
    theirs = bystander.path_parameters | {"number": 1, "invitation": f"{group['id']}-"}
    body = {"name": "Eve", "secret": owner.id, "record": bystander.record, "player": owner.id}
    body["key"] = owner.id
    body |= {"guests_may_join": True, "number": 1}
    body |= {"local_start": "2020-01-02T19:30", "time_zone": "UTC", "weekly": True}
    private = (owner.token, bystander.code, bystander.device, group["invitation"])
    statuses = defaultdict(tuple)
    for route in ROUTES:
        method, path = route.format(**theirs).split()
        # The stranger knows the owner's id, with which every token of theirs begins.
        for headers in ({"Authorization": f"Bearer {owner.id}.guess"}, Player(http).headers):
            query = {"group": group["id"]}
            response = http.request(method, path, params=query, json=body, headers=headers)
            http.cookies.clear()
            statuses[route] += (response.status_code,)
            assert not [secret for secret in private if secret in response.text], route
    assert statuses == ROUTES


def test_no_route_acts_for_a_page_that_shows_another_player(http, bystander):
    """These routes do the same for everyone, or are how a page learns its player."""
    impersonal = {
        "GET /api/session",
        "GET /api/rooms",
        "GET /api/races",
        "GET /api/daily/reminder.ics",
        "GET /api/records/{record_id}/reviews/{player_id}",
        "GET /api/matches/{match_id}",
        "GET /api/matches/{match_id}.csv",
        "GET /api/matches/{match_id}.xlsx",
        "GET /api/invitations/{invitation}",
        "GET /api/calendars/{calendar}.ics",
        "GET /healthz",
    }
    theirs = bystander.path_parameters | {"number": 1, "invitation": bystander.group["invitation"]}
    for shown in (Player(http).id, "nobody"):
        headers = bystander.player.headers | {"Canfield-Player": shown}
        for route in ROUTES.keys() - impersonal:
            answer = http.request(*route.format(**theirs).split(), headers=headers)
            assert (answer.status_code, answer.json()["code"]) == (409, "wrong_player"), route


def test_no_socket_or_link_acts_for_a_page_that_shows_another_player(http, bystander):
    owner, shown = bystander.player, Player(http).id
    for path in (f"rooms/{bystander.code}", f"watch/{bystander.watch_code}", "daily"):
        with owner.socket(f"{path}?player={shown}") as socket:
            assert json.loads(socket.recv())["code"] == "wrong_player"
    for named, status in ((shown, 409), (owner.id, 200)):
        export = http.get(f"/api/players/me/export?player={named}", headers=owner.headers)
        assert export.status_code == status


def commands(host):
    found = [
        {"type": "start"},
        {"type": "configure", "locked": True},
        {"type": "configure_seat", "player": host, "handicap": 5},
        {"type": "hold"},
        {"type": "end_round"},
        {"type": "end_match"},
        {"type": "hand_over", "player": host},
        {"type": "add_bot"},
        {"type": "remove", "player": host},
        {"type": "mute", "player": host},
        # These have no such field: they always act for the sender.
        {"type": "moves", "round": 1, "seq": 0, "moves": ["d"], "player": host},
        {"type": "here", "player": host},
        {"type": "finish", "round": 1, "player": host},
        {"type": "ready", "player": host},
        {"type": "sit_out", "player": host},
        {"type": "rename", "name": "Eve", "player": host},
        {"type": "say", "text": "I give up", "player": host},
        {"type": "react", "emoji": "😱", "player": host},
        {"type": "leave", "player": host},
    ]
    assert {command["type"] for command in found} == FIELDS.keys() - {"ping"}
    return found


def test_every_command_is_refused_or_acts_only_for_its_sender(http):
    ann, rival, latecomer = (Player(http) for _ in range(3))
    codes = ann.post("/api/rooms", deck=DECK)
    seat, watch = f"rooms/{codes['code']}", f"watch/{codes['watch_code']}"

    def refusals(socket):
        return [refusal["code"] for refusal in refusals_of(socket, *commands(ann.id))]

    with ann.socket(seat) as host, rival.socket(seat) as racing:
        next_of(racing, "room")
        host.send('{"type": "start"}')
        before = next_of(host, "room", phase="racing")
        assert refusals(racing) == ["not_host"] * 10
        with latecomer.socket(seat) as socket:
            assert refusals(socket) == ["not_host"] * 10 + ["not_dealt"] * 2
        with latecomer.socket(watch) as socket:
            assert refusals(socket) == ["no_seat"] * 17  # All but the two that chat.
        with ann.socket(seat) as again:
            after = next_of(again, "room")

    def of_ann(room):
        [place] = [place for place in room["standings"] if place["player"] == ann.id]
        lobby = room["lobby"]
        said = [line for line in room["chat"] if line["player"] == ann.id]
        return place, said, room["moves"], lobby["seats"][0], lobby["settings"], lobby["muted"]

    assert of_ann(after) == of_ann(before)


def test_nobody_else_gets_a_seat_in_a_solo_room_or_a_groups_leaderboard(http, bystander):
    eve = Player(http)
    for path, code in (
        (f"rooms/{bystander.code}", "solo_room"),
        (f"rooms/{bystander.watch_code}", "no_such_room"),
        (f"daily?group={bystander.group['id']}", "no_such_group"),
    ):
        with eve.socket(path) as socket:
            assert json.loads(socket.recv())["code"] == code
