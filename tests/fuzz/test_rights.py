"""Every route, socket and command, tried by somebody of every standing.

Each standing gets a group of its own, whose room is locked. A new route, socket or command fails
here until it has a row. ``tests/api/test_private_server.py`` has what a private server adds.
"""

import json
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from websockets import ConnectionClosed

from canfield_race.api.app import create_app
from canfield_race.features.groups.store import GroupStore
from canfield_race.settings import ServerSettings
from canfield_race.storage.ids import random_id
from tests import moderating
from tests.fuzz.players import Player, next_of, refusals_of
from tests.games import DECK
from tests.sockets import FIELDS, bare_socket
from tests.sockets import next_of as coming

pytestmark = pytest.mark.usefixtures("undisturbed")

STANDINGS = {
    "owner": "owns the group, and made its room",
    "stand-in": "is a member who hosts while the owner is away",
    "member": "has a seat",
    "muted": "is a member whom the host has muted",
    "guest": "has a seat, and is no member",
    "left": "made the room, and left the group while seated",
    "removed": "made the room, and was removed from the group",
    "removed guest": "was removed from the room",
    "banned": "owned the group, and made its room",
    "deleted": "owned the group, and made its room",
    "outsider": "is a player who only knows the links",
    "stranger": "is no player, but knows the owner's id, with which every token of theirs begins",
}


def refusing(code, *standings):
    return dict.fromkeys(standings, code)


def but(rule, code):
    """Those whom the rule lets through are refused for a reason that is no matter of rights."""
    return {standing: code if answer == "ok" else answer for standing, answer in rule.items()}


# A rule gives each standing's answer, which is "ok" or the code of a refusal.
ANYONE = dict.fromkeys(STANDINGS, "ok")
VISITORS = ANYONE | refusing("banned", "banned")
NO_PLAYER = refusing("unknown_player", "deleted", "stranger")
PLAYERS = VISITORS | NO_PLAYER
MEMBERS = PLAYERS | refusing(
    "no_such_group", "guest", "left", "removed", "removed guest", "outsider"
)
IN_THE_DEAL = {who: answer.replace("group", "deal") for who, answer in MEMBERS.items()}
OWNER = MEMBERS | refusing("not_owner", "stand-in", "member", "muted")
ONLOOKERS = VISITORS | refusing("removed", "removed", "removed guest")
SEATED = ONLOOKERS | NO_PLAYER | refusing("no_seat", "outsider")
HOST = SEATED | refusing("not_host", "member", "muted", "guest", "left")
NEWCOMERS = ONLOOKERS | NO_PLAYER
ADMINS = but(VISITORS, "admins_only")

# They are tried in this order, so those that change somebody's standing come last.
ROUTES = {
    "GET /healthz": ANYONE,
    "POST /api/players": ANYONE,
    "GET /api/session": VISITORS,
    "POST /api/session": but(ANYONE, "no_such_secret"),
    "PATCH /api/players/me": PLAYERS,
    "PUT /api/players/me/emoji": PLAYERS,
    "PATCH /api/players/me/options": PLAYERS,
    "POST /api/players/me/link-code": PLAYERS,
    "POST /api/players/me/recovery-key": PLAYERS,
    "POST /api/players/me/recovery-key/draft": PLAYERS,
    "POST /api/players/me/recovery-key/confirm": but(PLAYERS, "no_such_secret"),
    "GET /api/players/me/devices": PLAYERS,
    "GET /api/players/me/notifications": PLAYERS,
    "PATCH /api/players/me/notifications": PLAYERS,
    "PUT /api/players/me/subscription": but(PLAYERS, "bad_request"),
    "DELETE /api/players/me/subscription": PLAYERS,
    "DELETE /api/players/me/devices/{device_id}": but(PLAYERS, "no_such_device"),
    "GET /api/players/me/profile": PLAYERS,
    "GET /api/players/me/rounds": PLAYERS,
    "GET /api/players/me/practice": PLAYERS,
    "GET /api/players/me/export": PLAYERS,
    "GET /api/players/me/rooms": PLAYERS,
    "GET /api/players/me/matches": PLAYERS,
    "POST /api/rooms": PLAYERS,
    "GET /api/rooms": ANYONE,
    "GET /api/races": ANYONE,
    "POST /api/quick": PLAYERS,
    "SOCKET /ws/rooms/{code}": SEATED | refusing("room_locked", "outsider"),
    "SOCKET /ws/watch/{watch_code}": ONLOOKERS,
    "POST /api/watch/{watch_code}/join": but(NEWCOMERS, "private_room"),
    "GET /api/rooms/{code}/invitation": but(ONLOOKERS, "room_locked"),
    "GET /api/rooms/{code}/rounds/{number}": but(ONLOOKERS, "no_such_record"),
    "GET /api/rooms/{code}/watch-code": ONLOOKERS,
    "POST /api/rooms/{code}/hint": but(NEWCOMERS, "not_practice"),
    "GET /api/rooms/{code}/group": SEATED,
    "POST /api/rooms/{code}/group": SEATED | refusing("not_invited", "guest", "left"),
    "GET /api/records/{record_id}": VISITORS,
    "GET /api/records/{record_id}/reviews/{player_id}": VISITORS,
    "GET /api/matches/{match_id}": but(ANYONE, "no_such_match"),
    "GET /api/matches/{match_id}.csv": but(ANYONE, "no_such_match"),
    "GET /api/matches/{match_id}.xlsx": but(ANYONE, "no_such_match"),
    "POST /api/challenges": PLAYERS,
    "GET /api/challenges": PLAYERS,
    "GET /api/challenges/{challenge_id}": VISITORS,
    "POST /api/challenges/{challenge_id}/attempt": PLAYERS,
    "GET /api/daily": VISITORS,
    "POST /api/daily/attempt": PLAYERS,
    "GET /api/daily/{day}": VISITORS,
    "GET /api/daily/{day}/calendar": VISITORS,
    "GET /api/daily/{day}/leaderboard": MEMBERS | refusing("no_such_group", *NO_PLAYER),
    "SOCKET /ws/daily": MEMBERS | refusing("no_such_group", *NO_PLAYER),
    "GET /api/daily/{day}/pacers": PLAYERS,
    "GET /api/daily/{day}/places": PLAYERS,
    "GET /api/daily/reminder.ics": ANYONE,
    "POST /api/groups": PLAYERS,
    "GET /api/home": PLAYERS,
    "GET /api/groups": PLAYERS,
    "GET /api/groups/{group_id}": MEMBERS,
    "POST /api/groups/{group_id}/room": MEMBERS,
    "POST /api/groups/{group_id}/daily/{day}/reactions": but(MEMBERS, "no_such_result"),
    "GET /api/groups/{group_id}/daily/{day}/race": but(MEMBERS, "no_such_record"),
    "POST /api/groups/{group_id}/deals": MEMBERS,
    "GET /api/groups/{group_id}/deals": MEMBERS,
    "GET /api/deals/{deal_id}": IN_THE_DEAL,
    "POST /api/deals/{deal_id}/attempt": IN_THE_DEAL,
    "POST /api/deals/{deal_id}/return-match": IN_THE_DEAL,
    "GET /api/deals/{deal_id}/pacers": IN_THE_DEAL,
    "GET /api/deals/{deal_id}/race": but(IN_THE_DEAL, "still_secret"),
    "GET /api/groups/{group_id}/winners": MEMBERS,
    "GET /api/groups/{group_id}/season": MEMBERS,
    "GET /api/groups/{group_id}/season.csv": MEMBERS,
    "GET /api/groups/{group_id}/season.xlsx": MEMBERS,
    # This is the address that they had as a member. Those who never were try the invitation.
    "GET /api/calendars/{calendar}.ics": {
        standing: "ok" if answer == "ok" else "no_such_calendar"
        for standing, answer in MEMBERS.items()
    },
    "POST /api/groups/{group_id}/season/close": but(OWNER, "empty_season"),
    "PATCH /api/groups/{group_id}": OWNER,
    "POST /api/groups/{group_id}/night": OWNER,
    "DELETE /api/groups/{group_id}/night": OWNER,
    "POST /api/groups/{group_id}/calendar": OWNER,
    "POST /api/groups/{group_id}/invitation": OWNER,
    "DELETE /api/groups/{group_id}/members/{player_id}": OWNER,
    "POST /api/groups/{group_id}/owner": OWNER,
    "GET /api/invitations/{invitation}": ANYONE,
    "POST /api/invitations/{invitation}": PLAYERS | refusing("removed", "removed"),
    "POST /api/admin/players/{player_id}/merge": ADMINS,
    "POST /api/first-admin": but(VISITORS, "no_such_secret"),
    "GET /api/admin/players": ADMINS,
    "GET /api/admin/players/{player_id}": ADMINS,
    "DELETE /api/admin/players/{player_id}": ADMINS,
    "POST /api/admin/players/{player_id}/link": ADMINS,
    "POST /api/admin/players/{player_id}/name": ADMINS,
    "POST /api/admin/players/{player_id}/ban": ADMINS,
    "DELETE /api/admin/players/{player_id}/ban": ADMINS,
    "POST /api/admin/players/{player_id}/admin": ADMINS,
    "DELETE /api/admin/players/{player_id}/admin": ADMINS,
    "GET /api/admin/players/{player_id}/results": ADMINS,
    "POST /api/admin/players/{player_id}/results/{result}/strike": ADMINS,
    "DELETE /api/admin/players/{player_id}/results/{result}/strike": ADMINS,
    "GET /api/admin/groups": ADMINS,
    "GET /api/admin/groups/{group_id}": ADMINS,
    "POST /api/admin/groups/{group_id}/owner": ADMINS,
    "GET /api/admin/groups/{group_id}/announcements": ADMINS,
    "PUT /api/admin/groups/{group_id}/announcements": ADMINS,
    "DELETE /api/admin/groups/{group_id}/announcements": ADMINS,
    "GET /api/admin/delivery-failures": ADMINS,
    "GET /api/admin/log": ADMINS,
    "GET /api/admin/door": ADMINS,
    "DELETE /api/admin/door/invitations": ADMINS,
    "DELETE /api/admin/door/passphrase": ADMINS,
    "GET /api/admin/reports": ADMINS,
    "DELETE /api/admin/reports/{report_id}": ADMINS,
    "POST /api/reports": but(PLAYERS, "no_such_daily"),
    "GET /api/admin/server": ADMINS,
    "POST /api/admin/backups": ADMINS,
    "GET /api/admin/backups/latest": ADMINS,
    "DELETE /api/players/me": PLAYERS,
}

# Each has its fields and its rule. It is also sent with a member's id as its "player".
COMMANDS = {
    "configure": ({"time_limit": 60}, HOST),
    "configure_seat": ({"handicap": 5}, HOST),
    "hold": ({}, but(HOST, "no_match")),
    "end_round": ({}, but(HOST, "no_round")),
    "end_match": ({}, but(HOST, "no_match")),
    "add_bot": ({}, HOST),
    "remove": ({}, but(HOST, "cannot_remove")),
    "mute": ({}, HOST),
    "moves": ({"round": 1, "seq": 0, "moves": ["d"]}, but(SEATED, "not_dealt")),
    "here": ({}, SEATED),
    "play_on": ({}, SEATED),
    "finish": ({"round": 1}, but(SEATED, "not_dealt")),
    "ready": ({}, SEATED),
    "sit_out": ({}, SEATED),
    "rename": ({"name": "Eve"}, SEATED),
    "say": ({"text": "I give up"}, SEATED | refusing("muted", "muted")),
    "react": ({"emoji": "😱"}, SEATED | refusing("muted", "muted")),
    "start": ({}, HOST),
    "hand_over": ({}, HOST),
    "leave": ({}, SEATED),
}
CHAT = NEWCOMERS | refusing("muted", "muted")
FROM_THE_SIDELINES = dict.fromkeys(COMMANDS, but(ONLOOKERS, "no_seat")) | {
    "say": CHAT,
    "react": CHAT,
}

HTTP = [route for route in ROUTES if not route.startswith("SOCKET")]


def commands(player):
    return [{"type": kind, "player": player, **fields} for kind, (fields, _) in COMMANDS.items()]


def test_every_route_socket_and_command_has_a_rule(http):
    paths = http.get("/api/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    served = iter_route_contexts(create_app(ServerSettings(), "", None).routes)
    sockets = {f"SOCKET {r.path}" for r in served if not r.methods and r.path != "/static"}
    assert routes | sockets == ROUTES.keys()
    assert COMMANDS.keys() == FIELDS.keys() - {"ping"}


async def answer_to(socket, command):
    """The answer is "ok" or the code of a refusal, which may be that of the socket itself."""
    with suppress(ConnectionClosed):
        await socket.send(json.dumps(command | {"id": random_id()}))
    while True:
        message = json.loads(await socket.recv())
        if message["type"] in ("done", "refused"):
            return message.get("code", "ok")


@pytest.fixture(params=STANDINGS)
async def world(request, server, guest, stack, db):
    """Eve has the standing. Bob and Cat are members, and Ann is the owner unless Eve is."""
    standing = request.param
    eve, ann, bob, cat = [await guest(name) for name in ("Eve", "Ann", "Bob", "Cat")]
    founder = eve if standing in ("owner", "banned", "deleted") else ann
    maker = eve if standing in ("left", "removed") else founder
    enrolled = standing not in ("guest", "removed guest", "outsider", "stranger")

    group = await founder.request("POST", "/api/groups", name="Club")
    path, night = f"/api/groups/{group['id']}", {"time_zone": "UTC", "weekly": True}
    await founder.request("POST", f"{path}/night", local_start="2020-01-02T19:30", **night)
    for member in (ann, bob, cat, *[eve] * enrolled):
        await member.request("POST", f"/api/invitations/{group['invitation']}")
    calendar = group["invitation"]
    if enrolled:
        calendar = (await eve.request("GET", path))["calendar"].split("/")[-1].removesuffix(".ics")
    codes = await maker.request("POST", f"{path}/room")
    deal = await bob.request("POST", f"{path}/deals", grade="random")

    seats = {}
    for player in (maker, *[eve] * (standing not in ("outsider", "stranger")), ann, bob):
        if player not in seats:
            seat = bare_socket(player, f"rooms/{codes['code']}", max_queue=None)
            seats[player] = await stack.enter_async_context(seat)
            await coming(seats[player], "room")

    async def host_says(kind, **fields):
        assert await answer_to(seats[maker], {"type": kind, **fields}) == "ok"

    await host_says("configure", locked=True)
    match standing:
        case "stand-in":
            await host_says("leave")
        case "muted":
            await host_says("mute", player=eve.id)
        case "removed guest":
            await host_says("remove", player=eve.id)
        case "left" | "removed":
            await (eve if standing == "left" else ann).request("DELETE", f"{path}/members/{eve.id}")
        case "banned":
            await moderating.set_banned(db, eve.id, True)
        case "deleted":
            await eve.request("DELETE", "/api/players/me")
    token = f"{ann.id}.guess" if standing == "stranger" else eve.token
    owner = (await bob.request("GET", path))["owner"]
    assert owner == (eve if standing == "owner" else ann).id
    return SimpleNamespace(
        standing=standing,
        eve=SimpleNamespace(url=server.url, token=token),
        bob=bob,
        cat=cat,
        group=group,
        ids=codes
        | {"group_id": group["id"], "deal_id": deal["id"], "calendar": calendar, "number": 1},
    )


async def test_each_standing_gets_what_the_table_says_of_every_route(world, bystander, db):
    standing, group = world.standing, world.group
    ids = bystander.path_parameters | world.ids | {"invitation": group["invitation"]}
    fields = {"name": "Eve", "secret": ids["player_id"], "key": ids["player_id"], "number": 1}
    fields |= {"record": bystander.record, "player": ids["player_id"], "emoji": "👏"}
    fields |= {"local_start": "2020-01-02T20:30", "time_zone": "UTC", "weekly": True}
    fields |= {"guests_may_join": True}
    secrets = {bystander.player.token, bystander.code, bystander.device, world.bob.token}
    secrets |= {group["invitation"]} if MEMBERS[standing] != "ok" else set()
    secrets |= {ids["code"]} if SEATED[standing] != "ok" else set()

    async def ask(http, route):
        method, path = route.replace("members/{player_id}", f"members/{world.cat.id}").split()
        path = f"{path.format(**ids)}?group={group['id']}"
        if method == "SOCKET":
            async with bare_socket(world.eve, path.removeprefix("/ws/")) as socket:
                text = await socket.recv()
            return json.loads(text).get("code", "ok"), text
        body = fields | ({"player": world.bob.id} if route.endswith("/owner") else {})
        response = await http.request(method, path, json=body)
        return "ok" if response.is_success else response.json()["code"], response.text

    answers, headers = {}, {"Authorization": f"Bearer {world.eve.token}"}
    async with httpx.AsyncClient(base_url=world.eve.url, headers=headers, timeout=60) as http:
        for route in ROUTES:
            before = await GroupStore(db).get(group["id"])
            ids["invitation"] = f"{before.id}-{before.invitation}"
            answers[route], text = await ask(http, route)
            # A deleted player's erasure may still be changing the group.
            if answers[route] != "ok" and standing != "deleted":
                assert await GroupStore(db).get(group["id"]) == before, route
            if route != "POST /api/invitations/{invitation}":
                assert not [secret for secret in secrets if secret in text], route
    assert answers == {route: rule[standing] for route, rule in ROUTES.items()}


async def test_each_standing_gets_what_the_table_says_of_every_command(world):
    from_a_seat = {kind: rule for kind, (_, rule) in COMMANDS.items()}
    for way_in, rules in (
        ("SOCKET /ws/watch/{watch_code}", FROM_THE_SIDELINES),
        ("SOCKET /ws/rooms/{code}", from_a_seat),
    ):
        path = way_in.removeprefix("SOCKET /ws/").format(**world.ids)
        async with bare_socket(world.eve, path, max_queue=None) as socket:
            if json.loads(await socket.recv())["type"] == "refused":
                await socket.wait_closed()
                assert ROUTES[way_in][world.standing] != "ok"
                continue
            answers = {}
            for command in commands(world.bob.id):
                answers[command["type"]] = await answer_to(socket, command)
        assert answers == {kind: rule[world.standing] for kind, rule in rules.items()}


def test_no_route_acts_for_a_page_that_shows_another_player(http, bystander):
    """These routes do the same for everyone, or are how a page learns its player."""
    impersonal = {
        "GET /api/session",
        "GET /api/rooms",
        "GET /api/races",
        "GET /api/daily/reminder.ics",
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
        for route in set(HTTP) - impersonal:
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
            assert sorted(refusals(socket)) == ["not_dealt"] * 2 + ["not_host"] * 10
        with latecomer.socket(watch) as socket:
            assert refusals(socket) == ["no_seat"] * 18  # All but the two that chat.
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


def test_nobody_else_gets_anything_of_a_solo_room(http, bystander):
    eve, ids = Player(http), bystander.path_parameters | {"number": 1}
    for route in HTTP:
        if "code}" in route:
            answer = http.request(*route.format(**ids).split(), json={}, headers=eve.headers)
            assert answer.status_code == (404 if "/rounds/" in route else 409), route
