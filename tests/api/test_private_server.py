"""A private server: what a stranger may see, and who may become a player."""

import asyncio
import json
import re
from types import SimpleNamespace

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from canfield_client import Client, Refusal
from canfield_race.api.app import create_app
from canfield_race.settings import ServerSettings
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import Configure, HandOver, Say
from canfield_race.wire.masking import MASK
from tests import moderating
from tests.games import DECK
from tests.servers import PASSPHRASE, SITE_NAME, complaint
from tests.sockets import bare_socket, next_of

# All that a stranger may use. Anything else, added now or later, must turn them away.
OPEN = {
    "GET /healthz",
    "GET /api/session",
    "POST /api/session",
    "POST /api/players",
    "GET /api/records/{record_id}",
    "GET /api/records/{record_id}/reviews/{player_id}",
    "GET /api/challenges/{challenge_id}",
    "GET /api/matches/{match_id}",
    "GET /api/matches/{match_id}.csv",
    "GET /api/matches/{match_id}.xlsx",
    "GET /api/invitations/{invitation}",
    "GET /api/calendars/{calendar}.ics",
    "GET /api/rooms/{code}/invitation",
    "GET /api/rooms/{code}/watch-code",
    "SOCKET /ws/watch/{watch_code}",
    "GET /ws/{path:path}",
    "POST /ws/{path:path}",
    "GET /static",
    "GET /favicon.ico",
    "GET /service-worker.js",
    "GET /manifest.webmanifest",
    "GET /",
    "GET /rules",
    "GET /learn",
    "GET /daily",
    "GET /daily/{day}",
    "GET /me",
    "GET /link",
    "GET /first-admin",
    "POST /api/first-admin",
    "GET /admin",
    "GET /admin/{place:path}",
    "GET /groups",
    "GET /groups/{group_id}",
    "GET /join/{invitation}",
    "GET /r/{code}",
    "GET /screen",
    "GET /screen/{code}",
    "GET /watch/{watch_code}",
    "GET /overlay/{watch_code}",
    "GET /replay/{record_id}",
    "GET /challenge/{challenge_id}",
    "GET /match/{match_id}",
}


@pytest.fixture
def arrive(private, stack):
    async def new_guest(name=None, on=private, **how):
        client = await stack.enter_async_context(Client(on.url))
        client.id = (await client.become_guest(name, **how)).id
        return client

    return new_guest


@pytest.fixture
async def stranger(private):
    async with httpx.AsyncClient(base_url=private.url, timeout=60) as http:
        yield http


@pytest.fixture
async def family(arrive, stack):
    """Ann's public room has closed a round, and Bob has tried to beat her run."""
    ann, bob = [await arrive(name, passphrase=PASSPHRASE) for name in ("Ann", "Bob Unseen")]
    group = await ann.request("POST", "/api/groups", name="Club")
    codes = await ann.create_room(deck=DECK, public=True, start=True, rounds=1)
    seat = await stack.enter_async_context(ann.join(codes.code))
    await seat.phase("racing")
    await seat.finish()
    await seat.phase("results")
    offer = await ann.request("POST", "/api/challenges", record=seat.room.record, player=ann.id)
    attempt = await bob.request("POST", f"/api/challenges/{offer['id']}/attempt")
    async with bob.join(attempt["code"]) as challenger:
        await challenger.phase("racing")
        await challenger.finish()
        await challenger.phase("results")
    ids = {
        "code": codes.code,
        "watch_code": codes.watch_code,
        "number": 1,
        "record_id": seat.room.record,
        "match_id": seat.room.match.id,
        "player_id": ann.id,
        "challenge_id": offer["id"],
        "group_id": group["id"],
        "invitation": group["invitation"],
        "day": "today",
    }
    return SimpleNamespace(ann=ann, ids=ids)


def every_route():
    """Those that OpenAPI leaves out too, such as the pages and the sockets."""
    for route in iter_route_contexts(create_app(ServerSettings(), "", None).routes):
        for method in route.methods or ["SOCKET" if route.path.startswith("/ws/") else "GET"]:
            yield method, route.path


async def test_a_stranger_is_turned_away_everywhere_but_at_a_links_own_thing(
    private, family, stranger
):
    ids, let_in = family.ids, set()
    secrets = {ids["code"], ids["invitation"], ids["watch_code"], "Bob Unseen"}
    for method, pattern in every_route():
        path = re.sub(r"{(\w+)}", lambda name: str(ids.get(name[1], "unknown")), pattern)
        if method == "SOCKET":
            nobody = SimpleNamespace(url=private.url, token=None)
            async with bare_socket(nobody, path.removeprefix("/ws/")) as socket:
                text = await socket.recv()
            stopped = json.loads(text).get("params") == {"case": "private"}
        else:
            response = await stranger.request(method, path)
            closed = 403 if pattern.startswith("/api/admin/") else 401
            text, stopped = response.text, response.status_code == closed
            assert not stranger.cookies
        if not stopped:
            let_in.add(f"{method.replace('HEAD', 'GET')} {pattern}")
        told = [each for each in secrets if each in text and each not in path]
        # A room's code is more than its watch code, so it may be swapped for that.
        assert told == [ids["watch_code"]] * pattern.endswith("{code}/watch-code"), pattern
        assert not (stopped and "Ann" in text), pattern
    assert let_in == OPEN

    rooms = await family.ann.request("GET", "/api/rooms")
    assert ids["code"] in [room["code"] for room in rooms["rooms"]]
    challenge = f"/api/challenges/{ids['challenge_id']}"
    assert "Bob Unseen" in str(await family.ann.request("GET", challenge))
    shown = (await stranger.get(challenge)).json()
    assert (shown["name"], shown["tried"], shown["attempts"]) == ("Ann", 1, [])
    assert (await stranger.get(f"/api/records/{ids['record_id']}")).json()["deck"] == list(DECK)
    for link in ("watch_code", "record_id", "challenge_id", "group_id", "player_id"):
        refusal = (await stranger.post("/api/players", json={"invitation": ids[link]})).json()
        assert (refusal["code"], refusal["params"]) == ("not_admitted", {"case": "invitation"})


async def test_a_stranger_watches_but_cannot_chat(private, arrive):
    codes = await (await arrive(passphrase=PASSPHRASE)).create_room()
    nobody = SimpleNamespace(url=private.url, token=None)
    async with bare_socket(nobody, f"watch/{codes.watch_code}") as socket:
        await next_of(socket, "room")
        await socket.send('{"type": "say", "text": "Let me in"}')
        await next_of(socket, "refused", code="unknown_player")


async def refusal_of(arriving):
    with pytest.raises(Refusal) as refused:
        await arriving
    return refused.value.code, refused.value.params["case"]


async def test_the_passphrase_admits_however_it_is_typed(arrive):
    for typed in (PASSPHRASE, "  GROSSMUTTER'S KITCHEN\r\n", "\ufeffgroßmutter\u2019s  kitchen"):
        await (await arrive(passphrase=typed)).request("GET", "/api/daily")
    await arrive(passphrase=PASSPHRASE, invitation="BBB-BBB-BBB")
    for typed in ("Großmutter's", "Großmutter'skitchen", " "):
        assert await refusal_of(arrive(passphrase=typed)) == ("not_admitted", "passphrase")
    assert await refusal_of(arrive()) == ("not_admitted", "missing")


async def test_an_invitation_admits_for_as_long_as_it_invites(private, arrive):
    ann = await arrive(passphrase=PASSPHRASE)
    code = (await ann.create_room()).code
    group = await ann.request("POST", "/api/groups", name="Club")
    for invitation in (
        code,
        f" {private.url}/r/{code[:3]}-{code[3:6]}-{code[6:]}/?from=chat ".lower(),
        group["invitation"],
        f"{private.url}/join/{group['invitation']}",
    ):
        await (await arrive(invitation=invitation)).request("GET", "/api/daily")

    await ann.request("POST", f"/api/groups/{group['id']}/invitation")
    async with ann.join(code) as seat:
        await seat.send(Configure(locked=True))
        await seat.until(lambda: seat.room.lobby.settings.locked)
    for invitation, case in (
        (code, "locked"),
        (group["invitation"], "invitation"),
        ("BBB-BBB-BBB", "invitation"),
        ((await ann.create_room(practice=True)).code, "solo"),
    ):
        assert await refusal_of(arrive(invitation=invitation)) == ("not_admitted", case)


async def invitations_of(player):
    """Each kind that a player can make: a room's, a group's, and that of the group's room."""
    group = await player.request("POST", "/api/groups", name="Club")
    groups_room = await player.request("POST", f"/api/groups/{group['id']}/room")
    return (await player.create_room()).code, group["invitation"], groups_room["code"]


@pytest.fixture
def admitting(arrive, private):
    """For each invitation, True or else why it admits nobody."""

    async def admits(invitation, on):
        try:
            return bool(await arrive(invitation=invitation, on=on))
        except Refusal as refusal:
            return refusal.params["case"]

    async def each(invitations, on=private):
        return [await admits(invitation, on) for invitation in invitations]

    return each


async def test_a_players_invitations_admit_only_while_that_player_would_be_let_in(
    private, arrive, admitting
):
    eve, bob = [await arrive(passphrase=PASSPHRASE) for _ in range(2)]
    code, invitation, _ = eves = await invitations_of(eve)
    bobs = await invitations_of(bob)
    path = f"/api/groups/{(await bob.request('POST', f'/api/invitations/{invitation}'))['id']}"
    async with eve.join(code) as host, bob.join(code):
        await host.send(HandOver(player=bob.id))

    async with open_database(private.redis_url) as db:
        await moderating.set_banned(db, eve.id, True)
        assert await admitting(eves + bobs) == ["ended"] * 3 + [True] * 3
        await moderating.set_banned(db, eve.id, False)
    assert await admitting(eves) == [True] * 3
    assert (await eve.request("GET", path))["owner"] == bob.id

    await eve.request("DELETE", f"{path}/members/{eve.id}")
    await eve.request("DELETE", "/api/players/me")
    assert await admitting(eves) == ["ended"] * 3
    replaced = await bob.request("POST", f"{path}/invitation")
    assert await admitting([replaced["invitation"]]) == [True]


async def test_a_new_passphrase_ends_every_earlier_invitation_but_not_for_players(
    start_server, arrive, admitting
):
    server = start_server(passphrase="plum jam")
    ann, bob = [await arrive(on=server, passphrase="plum jam") for _ in range(2)]
    code, invitation, _ = old = await invitations_of(ann)
    for passphrase, outcome in (("Plum  Jam", True), ("quince", "ended")):
        server.stop()
        server = start_server(data_dir=server.data_dir, passphrase=passphrase)
        assert await admitting(old, server) == [outcome] * 3
        assert ("The passphrase is new" in server.greeting) == (outcome == "ended")
    async with Client(server.url, bob.token) as back, back.join(code):
        await back.request("POST", f"/api/invitations/{invitation}")
        assert await admitting(await invitations_of(back), server) == [True] * 3


async def test_a_players_own_code_is_told_from_a_wrong_one_and_still_works(private, arrive):
    ann = await arrive(passphrase=PASSPHRASE)
    code = (await ann.request("POST", "/api/players/me/link-code"))["code"]
    key = (await ann.request("POST", "/api/players/me/recovery-key"))["key"]
    for secret in (code.lower(), f"{private.url}/link#{code}", key):
        for field in ("invitation", "passphrase"):
            assert await refusal_of(arrive(**{field: secret})) == ("not_admitted", "sign_in")
    async with Client(private.url) as elsewhere:
        assert (await elsewhere.request("POST", "/api/session", secret=code))["id"] == ann.id


async def test_a_stranger_reads_no_way_in_from_the_chat_or_a_name(private, arrive):
    ann = await arrive(passphrase=PASSPHRASE)
    codes, ways_in = await ann.create_room(), (*await invitations_of(ann), PASSPHRASE)
    async with ann.join(codes.code) as seat:
        for text in ways_in:
            await seat.send(Say.model_construct(text=text))
        await seat.send(Configure(name=PASSPHRASE))
    await ann.request("PATCH", "/api/players/me", name=codes.code)
    nobody = SimpleNamespace(url=private.url, token=None)
    async with bare_socket(nobody, f"watch/{codes.watch_code}") as socket:
        room = await next_of(socket, "room")
    assert [(line["name"], line["text"]) for line in room["chat"]] == [(MASK, MASK)] * 4
    assert room["lobby"]["settings"]["name"] == MASK


async def test_players_keep_their_way_in_and_guesses_are_limited(start_server, arrive):
    before = start_server()
    ann = await arrive("Ann", on=before, passphrase="An open server ignores this")
    key = (await ann.request("POST", "/api/players/me/recovery-key"))["key"]
    link = (await ann.request("POST", "/api/players/me/link-code"))["code"]
    before.stop()
    server = start_server(
        "--passphrase=open sesame", data_dir=before.data_dir, failed_passphrases_limit="3/hour"
    )
    async with Client(server.url, ann.token) as back, Client(server.url) as elsewhere:
        code = (await back.create_room()).code
        for secret in (key, link):
            assert (await elsewhere.request("POST", "/api/session", secret=secret))["id"] == ann.id

    for _ in range(4):  # Right ones don't count.
        await arrive(on=server, passphrase="open sesame")
    guesses = (refusal_of(arrive(on=server, passphrase=f"sesame {n}")) for n in range(12))
    refusals = [code for code, _ in await asyncio.gather(*guesses)]
    assert sorted(refusals) == ["not_admitted"] * 3 + ["rate_limited"] * 9
    right = arrive(on=server, passphrase="open sesame")
    assert await refusal_of(right) == ("rate_limited", "address")
    await arrive(on=server, invitation=code)
    assert "sesame" not in server.log + server.greeting


def test_a_blank_passphrase_is_refused_and_does_not_leave_the_server_open():
    assert "A passphrase has 1 to 200 characters" in complaint("--passphrase= ")


async def test_the_sites_name_is_in_titles_previews_and_the_manifest(stranger):
    name = "The &lt;b&gt;&quot;Smiths&quot;&lt;/b&gt; $title"
    home, rules = await stranger.get("/"), await stranger.get("/rules")
    assert f"<title>{name}</title>" in home.text
    assert f'"og:site_name" content="{name}"' in home.text
    assert f'"og:title" content="How to play Canfield · {name}"' in rules.text
    assert "Canfield Race" not in home.text
    assert home.headers["X-Robots-Tag"] == "noindex"
    manifest = (await stranger.get("/manifest.webmanifest")).json()
    assert manifest["name"] == manifest["short_name"] == SITE_NAME


async def test_openapi_describes_each_operation_and_says_which_need_a_token(server, guest, arrive):
    for player in (await guest(), await arrive(passphrase=PASSPHRASE)):
        document = await player.request("GET", "/api/openapi.json")
        assert document["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
        async with httpx.AsyncClient(base_url=player.url, timeout=60) as http:
            for pattern, operations in document["paths"].items():
                for method, operation in operations.items():
                    assert operation.get("description"), f"{method} {pattern} needs a docstring"
                    answer = await http.request(method, re.sub(r"{\w+}", "1", pattern))
                    http.cookies.clear()
                    closed = 403 if pattern.startswith("/api/admin/") else 401
                    optional = [] if answer.status_code == closed else [{}]
                    assert operation["security"] == [*optional, {"token": []}], pattern
