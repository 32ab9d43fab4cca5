"""Everything that each viewer is sent is recorded, then searched for what it must not hold."""

import json
import re
from itertools import takewhile

import httpx
import pytest

from canfield_client import Client, Refusal
from canfield_race.engine.deals import shuffle
from canfield_race.solver.grading import find_deal
from canfield_race.wire.from_client import Say
from canfield_race.wire.from_server import Hold

SEED, LINE = find_deal("easy", "secrecy")
DECK = shuffle(SEED)
TAKES = [index + 1 for index, move in enumerate(LINE) if move[0] == "r"]


def face_down(taken):
    return set(DECK[: 12 - taken])


def cards_in(traffic):
    return set(re.findall(r'"([A2-9TJQK][SHDC])"', "".join(traffic)))


@pytest.fixture
def tap(stack, monkeypatch):
    """Enters a connection, and keeps every frame that reaches it."""

    async def tapped(connection):
        connection.traffic, hear = [], connection._hear
        record = lambda socket, frame: (connection.traffic.append(frame), hear(socket, frame))  # noqa: E731
        monkeypatch.setattr(connection, "_hear", record)
        return await stack.enter_async_context(connection)

    return tapped


async def ask_every_route(client, **known):
    """Every documented route, and every page, with all that this client could fill in."""
    headers = {"Authorization": f"Bearer {client.token}"}
    async with httpx.AsyncClient(base_url=client.url, headers=headers) as http:
        routes = (await http.get("/api/openapi.json")).json()["paths"]
        pages = ("/r/{code}", "/watch/{watch_code}", "/overlay/{watch_code}", "/replay/{record_id}")
        answers = []
        for path, methods in (routes | {page: ["get"] for page in pages}).items():
            url = re.sub(r"\{(\w+)\}", lambda name: str(known.get(name[1], "unknown")), path)
            for method in set(methods) - {"delete"}:
                response = await http.request(method, url)
                assert response.status_code < 500
                answers.append(response.text)
        return answers


@pytest.mark.parametrize("watch", ["fair", "live", "after"])
async def test_nobody_is_sent_a_secret_before_the_deal_opens(guest, tap, stack, redis, watch):
    people = [await guest(name) for name in ("Leader", "Rival", "Finisher", "Latecomer")]
    codes = await people[0].create_room(seed=SEED, watch=watch, second_chances=False)
    stranger = await stack.enter_async_context(Client(people[0].url))
    leader, rival, finisher = [await tap(person.join(codes.code)) for person in people[:3]]
    spectator = await tap(stranger.watch(codes.watch_code))
    await leader.start()
    for seat in (leader, rival, finisher):
        await seat.phase("racing")
        assert not cards_in(takewhile(lambda frame: '"phase":"racing"' not in frame, seat.traffic))

    await finisher.finish()
    await leader.play(*LINE[: TAKES[2]], "d", "u")
    for refused_moves in (["u"], ["s"], ["r0:2"]):
        with pytest.raises(Refusal):
            await leader.play(*refused_moves)
    await spectator.send(Say(text="anonymous"))
    await finisher.send(Say(text="a tip from the side"))
    await rival.play("d")
    latecomer = await tap(people[3].join(codes.code))
    late_spectator = await tap(stranger.watch(codes.watch_code))
    second_tab = await tap(people[1].watch(codes.watch_code))
    back = [await tap(person.join(codes.code)) for person in people[:2]]
    watchers = (finisher, latecomer, spectator, late_spectator)
    for viewer in watchers:
        await viewer.until(lambda: viewer.room.chat)  # noqa: B023
        await viewer.until(lambda: min(s.reserve_count for s in viewer.room.standings) == 10)  # noqa: B023

    # The record's id is not sent either, so asking with it is more than a player could do.
    [(_, first), *_] = await redis.xrange(f"room:{{{codes.code}}}:log")
    deal = json.loads(first["events"])[0]["room"]["deal"]
    known = {"number": 1, "record_id": deal["id"], "player_id": people[0].id} | codes.model_dump()
    http = await ask_every_route(people[1], **known)

    for traffic in (http, *(viewer.traffic for viewer in (leader, rival, *back, *watchers))):
        assert not cards_in(traffic) & face_down(3)
        assert not [secret for secret in (SEED, deal["salt"]) if secret in "".join(traffic)]
    assert cards_in(http) == set()
    sent_to_rival = rival.traffic + back[1].traffic + second_tab.traffic
    assert not cards_in(sent_to_rival) & face_down(0)
    assert "a tip" not in "".join(sent_to_rival)
    assert codes.code not in "".join(spectator.traffic + late_spectator.traffic)
    assert cards_in(leader.traffic) >= set(DECK[9:13])
    if watch == "live":
        for viewer in watchers:
            assert viewer.boards[people[0].id] == back[0].board
    elif watch == "fair":
        for viewer in (*watchers, second_tab):
            assert not cards_in(viewer.traffic) & face_down(0)
            assert viewer.boards[people[0].id].reserve_top == DECK[12]
            assert viewer.room.hold == Hold(boards=[people[0].id], waiting_for=[people[1].id])
        await back[1].play("u", *LINE[: TAKES[0]])
        for viewer in (*watchers, second_tab):
            await viewer.until(lambda: viewer.boards[people[0].id].reserve_top == DECK[11])  # noqa: B023
            assert not cards_in(viewer.traffic) & face_down(1)
    else:
        assert not cards_in(finisher.traffic) & face_down(0)
        for viewer in watchers[1:]:
            assert cards_in(viewer.traffic) == set()

    for seat in back:
        await seat.finish()
    opened = await spectator.phase("results")
    assert spectator.boards[people[0].id].reserve_top == DECK[9]
    record = await stranger.request("GET", f"/api/records/{opened.record}")
    assert (record["seed"], record["salt"]) == (SEED, deal["salt"])
    assert codes.code not in json.dumps(record)


async def test_a_watch_code_gives_no_seat_and_an_invitation_no_anonymous_view(room, guest):
    [ann] = await room("Ann")
    other = await guest()
    for connection in (other.join(ann.room.watch_code), other.watch(ann.code)):
        with pytest.raises(Refusal, match="no such room"):
            await connection.__aenter__()


async def test_a_watch_page_is_titled_without_the_invitation(room, server):
    [ann] = await room('<i>"Ann" $title')
    async with httpx.AsyncClient(base_url=server.url) as http:
        watch = (await http.get(f"/watch/{ann.room.watch_code}")).text
        invitation = (await http.get(f"/r/{ann.code.lower()}")).text
    name = "&lt;i&gt;&quot;Ann&quot; $title"
    assert f'"og:title" content="Watch {name}&#x27;s Canfield race"' in watch
    assert f"<title>{name} invites you to a Canfield race</title>" in invitation
    assert ann.code not in watch


async def test_a_right_to_left_name_does_not_turn_a_links_title(room, server):
    [ali] = await room("علي")
    async with httpx.AsyncClient(base_url=server.url) as http:
        assert "<title>\u2068علي\u2069 invites you" in (await http.get(f"/r/{ali.code}")).text


async def test_an_invitation_names_its_room_or_says_why_it_has_no_seat(room, guest, server):
    [ann] = await room("Ann", name="<Cup>")
    [locked] = await room("Bob", locked=True)
    async with httpx.AsyncClient(base_url=server.url) as http:
        assert "<title>Ann invites you to &lt;Cup&gt;<" in (await http.get(f"/r/{ann.code}")).text
        assert "<title>Watch &lt;Cup&gt;<" in (await http.get(f"/watch/{ann.room.watch_code}")).text
        codes = (ann.code.lower(), locked.code, ann.room.watch_code)
        told = [(await http.get(f"/api/rooms/{code}/invitation")).json() for code in codes]
    assert told[0] == {"name": "<Cup>", "host": "Ann", "people": 1}
    assert [refusal["code"] for refusal in told[1:]] == ["room_locked", "no_such_room"]
    own = await ann.client.request("GET", "/api/players/me/rooms")
    assert own["rooms"][0]["name"] == "<Cup>"


async def test_a_token_is_stored_only_as_a_hash(guest, server):
    ann = await guest("Ann")
    written = b"".join(file.read_bytes() for file in server.data_dir.glob("appendonlydir/*"))
    assert ann.id.encode() in written
    assert ann.token.encode() not in written
