"""Identity, origins, bad input and the limits."""

import json
from unittest.mock import ANY

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus

from canfield_client import Client, Refusal
from tests.games import DECK
from tests.sockets import bare_socket, next_of


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url) as http:
        yield http


@pytest.fixture
async def socket(guest):
    player = await guest()
    code = (await player.create_room(practice=True, deck=DECK)).code
    async with bare_socket(player, f"rooms/{code}") as socket:
        await next_of(socket, "room", phase="racing")
        yield socket


def moves(*played, seq=0):
    return json.dumps({"type": "moves", "round": 1, "seq": seq, "moves": played})


async def test_a_guest_gets_a_lasting_cookie_that_a_visit_renews(http):
    created = await http.post("/api/players")
    visit = await http.get("/api/session")
    [device] = (await http.get("/api/players/me/devices")).json()["devices"]
    for response in (created, visit):
        assert response.headers["set-cookie"].split("; ") == [
            f"canfield_token_{device['id']}={created.json()['token']}",
            "HttpOnly",
            f"Max-Age={400 * 86400}",
            "Path=/",
            "SameSite=lax",
        ]
    assert visit.json()["player"]["name"] == created.json()["name"]
    assert (await http.patch("/api/players/me", json={"name": " Zoë "})).json()["name"] == "Zoë"


async def test_a_seat_and_a_room_need_a_player(server):
    async with Client(server.url, token="made-up") as nobody:
        for attempt in (nobody.create_room(), nobody.join("BCDFGHJKM").__aenter__()):
            with pytest.raises(Refusal) as refusal:
                await attempt
            assert refusal.value.code == "unknown_player"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
async def test_another_sites_page_is_refused(room, http, origin):
    [ann] = await room("Ann")
    for path in (f"rooms/{ann.code}", f"watch/{ann.room.watch_code}"):
        with pytest.raises(InvalidStatus, match="403"):
            await bare_socket(ann.client, path, origin=origin)
    assert (await http.post("/api/players", headers={"Origin": origin})).status_code == 403
    async with bare_socket(ann.client, f"rooms/{ann.code}", origin=ann.client.url) as socket:
        assert (await next_of(socket, "room"))["you"] == ann.id


@pytest.mark.parametrize("path", ["", "rooms", "rooms/a/b", "daily/x", "elsewhere"])
async def test_a_socket_to_nowhere_is_refused(guest, path):
    with pytest.raises(InvalidStatus, match="403"):
        await bare_socket(await guest(), path)


async def test_a_public_url_governs_links_the_origin_and_the_cookie(start_server):
    server = start_server("--public-url", "HTTPS://Cards.Example.org:443/")
    public = "https://cards.example.org"
    async with httpx.AsyncClient(base_url=server.url) as http:
        assert (await http.get("/api/session")).json()["base_url"] == public
        created = await http.post("/api/players", headers={"Origin": public})
        assert "; Secure" in created.headers["set-cookie"]
        direct = await http.post("/api/players", headers={"Origin": server.url})
        assert (direct.status_code, public in direct.json()["message"]) == (403, True)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"time_limit": 4}, '"time_limit" must be at least 5.'),
        ({"time_limit": 3601}, '"time_limit" must be at most 3600.'),
        ({"deck": DECK[1:]}, "A deck has 52 cards, not 51."),
        ({"seed": " "}, "A seed can't be empty."),
        ({"seed": "x", "grade": "easy"}, "Choose one of seed, deck and grade."),
        ({"watch": "never"}, '"watch" must be "fair", "live" or "after".'),
    ],
)
async def test_a_bad_room_is_told_why(http, body, complaint):
    await http.post("/api/players")
    response = await http.post("/api/rooms", json=body)
    assert response.status_code == 422
    assert response.json() == {"code": "bad_request", "params": ANY, "message": complaint}


async def test_a_body_has_at_most_64_kib_whether_or_not_it_says_its_length(http):
    async def chunks(size):
        yield b"{}".ljust(size)

    headers = {"Content-Type": "application/json"}
    for size, status in ((65_536, 200), (65_537, 413)):
        for content in (b"{}".ljust(size), chunks(size)):
            response = await http.post("/api/players", content=content, headers=headers)
            assert response.status_code == status
    assert "64 KiB" in response.json()["message"]


@pytest.mark.parametrize(
    "frame", ["", "{", "[]", '{"type": "dance"}', '{"type": "moves"}', b"\xff", moves("d", seq=-1)]
)
async def test_a_bad_message_is_refused_and_the_socket_goes_on(socket, frame):
    await socket.send(frame)
    assert (await next_of(socket, "refused"))["code"] == "bad_message"
    await socket.send(moves(" D "))
    assert (await next_of(socket, "ack"))["seq"] == 1


async def test_a_frame_has_at_most_64_moves_and_8_kib(socket):
    await socket.send(moves(*"d" * 65))
    assert "at most 64 moves" in (await next_of(socket, "refused"))["message"]
    await socket.send(moves(*"d" * 64).ljust(8192))
    assert (await next_of(socket, "ack"))["seq"] == 64
    await socket.send(moves("d").ljust(8193))
    with pytest.raises(ConnectionClosed, match=r"1009.*8192"):
        await next_of(socket, "ack")


async def test_a_burst_of_frames_is_taken_more_are_refused_and_a_flood_is_closed(socket):
    answers = []
    with pytest.raises(ConnectionClosed, match=r"1008.*30 frames a second"):  # noqa: PT012
        for _ in range(100):
            for _ in range(50):
                await socket.send('{"type": "ping"}')
            for _ in range(50):
                answers.append(json.loads(await socket.recv()).get("code", "taken"))
    assert answers[:100] == ["taken"] * 100
    assert "too_fast" in answers


async def test_an_address_has_limits_that_spare_those_with_a_seat(start_server, guest):
    limits = ("new_players_limit", "new_rooms_limit", "failed_lookups_limit")
    server = start_server(**dict.fromkeys(limits, "2/hour"))
    ann, guesser = await guest(on=server), await guest(on=server)
    with pytest.raises(Refusal, match=r"Too many new players .* 2 per 1 hour"):
        await guest(on=server)
    code, _ = [(await ann.create_room()).code for _ in range(2)]
    with pytest.raises(Refusal, match="Too many new rooms"):
        await ann.create_room()

    for attempt in (guesser.record("WRONG", 1), guesser.join("WRONG").__aenter__()):
        with pytest.raises(Refusal, match="no such room"):
            await attempt
    async with httpx.AsyncClient(base_url=server.url) as http:
        for guess in ("WRONG", code):
            assert (await http.get(f"/r/{guess}")).status_code == 429
            with pytest.raises(Refusal, match="Too many failed look-ups"):
                await guesser.join(guess).__aenter__()
    async with ann.join(code) as seat:
        assert seat.room.phase == "lobby"


async def test_an_unknown_address_is_a_page_for_people_and_a_problem_for_programs(http):
    page, problem = await http.get("/nowhere"), await http.get("/api/nowhere")
    assert (page.status_code, problem.status_code) == (404, 404)
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert problem.json()["code"] == "not_found"
