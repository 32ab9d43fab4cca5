"""A browser has one jar of cookies for all the servers on a host, and so does an httpx client."""

import json

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.servers import command
from tests.sockets import next_of
from tests.typed import wide


@pytest.fixture
async def jar():
    async with httpx.AsyncClient() as http:
        yield http


async def become(jar, server, name):
    return (await jar.post(f"{server.url}/api/players", json={"name": name})).json()


async def name_on(jar, server):
    player = (await jar.get(f"{server.url}/api/session")).json()["player"]
    return player and player["name"]


async def test_servers_on_one_host_leave_each_others_players_alone(
    server, start_server, jar, guest
):
    other = start_server()
    # Earlier releases gave every token this one name.
    jar.cookies.set("canfield_token", (await guest("Ann")).token, domain="127.0.0.1")
    assert await name_on(jar, other) is None
    await become(jar, other, "Bob")
    assert [await name_on(jar, each) for each in (server, other)] == ["Ann", "Bob"]

    await become(jar, server, "Cat")
    assert [await name_on(jar, each) for each in (server, other)] == ["Cat", "Bob"]
    await jar.delete(f"{other.url}/api/players/me")
    assert [await name_on(jar, each) for each in (server, other)] == ["Cat", None]
    assert len(jar.cookies) == 1

    [device] = (await jar.get(f"{server.url}/api/players/me/devices")).json()["devices"]
    await jar.delete(f"{server.url}/api/players/me/devices/{device['id']}")
    assert len(jar.cookies) == 0


async def test_a_cookie_works_on_a_second_process_and_on_a_restored_copy(
    start_server, jar, tmp_path
):
    first, file, restored = start_server(), tmp_path / "backup", tmp_path / "restored"
    await become(jar, first, "Ann")
    await command("backup", file, "--data-dir", first.data_dir)
    await command("restore", file, "--data-dir", restored)
    second, copy = start_server(redis_url=first.redis_url), start_server(data_dir=restored)
    assert [await name_on(jar, each) for each in (first, second, copy)] == ["Ann"] * 3

    await become(jar, first, "Bob")
    await become(jar, copy, "Cat")
    assert [await name_on(jar, each) for each in (first, second, copy)] == ["Bob", "Bob", "Cat"]
    second.stop()


async def test_of_two_guests_that_were_made_at_once_the_first_stays(server, jar):
    requests = [
        jar.build_request("POST", f"{server.url}/api/players", json={"name": name})
        for name in ("First", "Second")
    ]
    for request in requests:
        await jar.send(request)
    assert len(jar.cookies) == 2
    assert (await name_on(jar, server), len(jar.cookies)) == ("First", 1)


async def test_a_page_load_renews_the_cookie_and_the_pages_own_requests_leave_it(server, jar):
    assert "set-cookie" not in (await jar.get(server.url)).headers
    token = (await become(jar, server, "Ann"))["token"]
    for path in ("/", "/daily", "/r/BBB-BBB-BBB", "/api/session"):
        answer = await jar.get(server.url + path)
        assert f"={token}; HttpOnly; Max-Age=34560000" in answer.headers["set-cookie"]
        assert answer.headers["cache-control"] in ("private, no-cache", "no-store")
    for path in ("/api/session", "/favicon.ico", "/manifest.webmanifest"):
        answer = await jar.get(server.url + path, headers={"Referer": f"{server.url}/"})
        assert "set-cookie" not in answer.headers


async def test_a_link_code_and_a_recovery_key_can_be_typed_with_an_input_method(server, jar):
    await become(jar, server, "Ann")
    for path, field in (("link-code", "code"), ("recovery-key", "key")):
        secret = (await jar.post(f"{server.url}/api/players/me/{path}")).json()[field]
        jar.cookies.clear()
        await jar.post(f"{server.url}/api/session", json={"secret": wide(secret.lower())})
        assert await name_on(jar, server) == "Ann"


async def test_a_spectators_cookie_still_counts_after_the_handshake(server, jar, guest):
    room = await (await guest("Ann")).create_room()
    await become(jar, server, "Bob")
    [cookie] = map("=".join, jar.cookies.items())
    url = f"ws{server.url.removeprefix('http')}/ws/watch/{room.watch_code}"
    async with connect(url, origin=server.url, additional_headers={"Cookie": cookie}) as socket:
        await next_of(socket, "room")
        await socket.send(json.dumps({"type": "say", "text": "Hello"}))
        [line] = (await next_of(socket, "chat"))["lines"]
    assert (line["name"], line["text"]) == ("Bob", "Hello")
