"""The link that ``serve`` prints while there is no admin."""

import asyncio
import re

import httpx

from tests.servers import PASSPHRASE, admin


def link_of(server):
    found = re.findall(r"http://\S+/first-admin#\w+", server.greeting)
    assert len(found) <= 1
    return found[0] if found else None


def restarted(server):
    server.stop()
    return server.start()


async def test_one_opener_of_any_servers_link_becomes_the_admin(outside, start_server):
    """Both servers are private and share a Redis, and nobody has a player yet."""
    one = start_server("--workers=2", redis_url=outside.url, passphrase=PASSPHRASE)
    other = start_server(redis_url=outside.url, passphrase=PASSPHRASE)
    links = [link_of(one), link_of(other)]

    async def open_link(link):
        async with httpx.AsyncClient(base_url=one.url, timeout=60) as http:
            assert (await http.get(link)).status_code == 200  # This is all that a preview does.
            body = {"secret": f" {link.upper()}\r\n", "name": "Mum"}
            first = await http.post("/api/first-admin", json=body)
            again = await http.post("/api/first-admin", json=body)
            assert "token" not in first.text
            found = (await http.get("/api/admin/players")).json().get("players", [])
            return first.status_code, again.status_code, [each["name"] for each in found]

    assert await open_link(links[0] + "0") == (404, 404, [])
    outcomes = await asyncio.gather(*map(open_link, links * 2))
    assert sorted(outcomes) == [(200, 200, ["Mum"]), *[(404, 404, [])] * 3]
    assert not [link for link in links if link.partition("#")[2] in one.log + other.log]


async def test_a_start_prints_a_link_only_while_there_is_no_admin(start_server, guest):
    server = start_server()
    ann, bob = await guest("Ann", server), await guest("Bob", server)

    async def status(client, link):
        async with httpx.AsyncClient(headers={"Authorization": f"Bearer {client.token}"}) as http:
            answer = await http.post(f"{server.url}/api/first-admin", json={"secret": link})
        return answer.status_code

    unused = link_of(server)
    await admin(server, "grant", "ann")
    assert link_of(restarted(server)) is None
    await admin(server, "ban", "ann")
    assert await status(bob, unused) == 404

    link = link_of(restarted(server))
    assert await status(ann, link) == 403
    await admin(server, "ban", "ann", "--undo")
    assert "(admin)" not in await admin(server, "find", "ann")
    assert await status(bob, link) == 200
    assert "Bob  (admin)" in await admin(server, "find", "bob")

    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {bob.token}"}) as http:
        await http.delete(f"{server.url}/api/players/me")
    assert link_of(restarted(server))
