"""The server behind the proxies that the docs describe."""

import asyncio
import json
from contextlib import suppress

import httpx
import pytest
import uvicorn
from starlette.responses import Response
from websockets.asyncio.client import connect

from canfield_race.api.transport import workers
from canfield_race.settings import ServerSettings
from canfield_race.wire import limits
from tests import proxies
from tests.redises import free_port
from tests.servers import serving
from tests.sockets import eventually, next_of, until

LONGEST_IDLE_IN_A_PROXY_S = 120
"""Caddy's default. cloudflared's is 90 and nginx's 60."""


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    port = free_port()
    settings = {"public_url": f"https://localhost:{port}", "new_players_limit": "1/hour"}
    with serving(tmp_path_factory.mktemp("data"), **settings) as server:
        yield server, port
    assert server.errors == ""


@pytest.mark.parametrize(("name", "address"), [("caddy", "127.0.0.2"), ("nginx", "127.0.0.3")])
async def test_a_recipe_in_the_docs_carries_a_move_and_the_clients_real_address(
    behind, stack, tmp_path, name, address
):
    server, port = behind
    url = f"https://localhost:{port}"
    trust = stack.enter_context(getattr(proxies, name)(tmp_path, port, server.port))
    transport = httpx.AsyncHTTPTransport(verify=trust, local_address=address)
    http = httpx.AsyncClient(base_url=url, transport=transport, headers={"Origin": url}, timeout=30)
    await stack.enter_async_context(http)

    async def is_serving():
        with suppress(httpx.ConnectError):  # Caddy logs a certificate before it uses it.
            return (await http.get("/healthz")).is_success

    await eventually(is_serving)
    # Each address may make one player, so the second recipe fails if the first hid its client.
    guest = await http.post("/api/players")
    assert "Secure" in guest.headers["set-cookie"]
    forged = await http.post("/api/players", headers={"X-Forwarded-For": "192.0.2.1"})
    assert forged.status_code == 429

    code = (await http.post("/api/rooms", json={"practice": True, "seed": "a"})).json()["code"]
    cookie = {"Cookie": guest.headers["set-cookie"].partition(";")[0]}
    options = {"origin": url, "additional_headers": cookie, "ssl": trust, "host": "127.0.0.1"}
    async with connect(f"wss://localhost:{port}/ws/rooms/{code}", **options) as socket:
        await next_of(socket, "room", phase="racing")
        await socket.send(json.dumps({"type": "moves", "round": 1, "seq": 0, "moves": ["d"]}))
        await next_of(socket, "ack", seq=1)
    assert not [log for log in tmp_path.glob("*.log") if code in log.read_text()]


@pytest.mark.parametrize("name", ["caddy", "nginx"])
async def test_a_recipe_redirects_plain_http_and_logs_no_request_while_the_server_is_down(
    stack, tmp_path, name
):
    port, http_port, path = free_port(), free_port(), "/join/an-invitation?too=this"
    trust = stack.enter_context(getattr(proxies, name)(tmp_path, port, free_port(), http_port))
    transport = httpx.AsyncHTTPTransport(verify=trust, local_address="127.0.0.9")
    http = await stack.enter_async_context(httpx.AsyncClient(transport=transport, timeout=30))

    async def fails():
        with suppress(httpx.ConnectError):
            return (await http.get(f"https://localhost:{port}{path}")).status_code == 502

    await eventually(fails)
    moved = (await http.get(f"http://localhost:{http_port}{path}")).headers["location"]
    assert (moved.startswith("https://localhost"), moved.endswith(path)) == (True, True)
    logged = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert [secret for secret in ("an-invitation", "127.0.0.9") if secret in logged] == []


async def test_a_proxy_that_is_not_trusted_is_logged_once_with_the_setting(start_server):
    server = start_server(public_url="cards.example.org")

    async def ask_through(proxy):
        transport = httpx.AsyncHTTPTransport(local_address=proxy)
        async with httpx.AsyncClient(transport=transport, base_url=server.url) as http:
            await http.get("/healthz", headers={"X-Forwarded-For": "192.0.2.7"})

    await ask_through("127.0.0.1")
    assert server.errors == ""
    for _ in range(2):
        await ask_through("127.0.0.2")
    [line] = server.logged("A proxy is not trusted")
    assert "--trusted-proxies" in line["remedy"]
    assert "192.0.2.7" not in server.log


class SkippingLoop(asyncio.SelectorEventLoop):
    skipped_s = 0

    def time(self):
        return super().time() + self.skipped_s

    async def skip(self, seconds):
        await asyncio.sleep(0.01)
        self.skipped_s += seconds
        await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("idle_s", "then", "answered"),
    [
        (LONGEST_IDLE_IN_A_PROXY_S, b"", True),
        (limits.HTTP_IDLE_S, b"", False),
        (limits.HTTP_IDLE_S + limits.HTTP_CONNECTION_S, b"GET", False),
    ],
    ids=["as long as a proxy", "longer", "in the middle of a request"],
)
def test_a_proxy_closes_an_idle_connection_before_the_server_does(idle_s, then, answered):
    """Otherwise a request that crosses the server's close is answered with 502."""
    request = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"

    async def ask_twice():
        config = workers.configure(Response, ServerSettings())
        config.port, config.lifespan = 0, "off"
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve())
        await until(lambda: server.started)
        reader, writer = await asyncio.open_connection(*server.servers[0].sockets[0].getsockname())
        writer.write(request)
        await reader.readuntil(b"\r\n\r\n")
        writer.write(then)
        await asyncio.get_running_loop().skip(idle_s)
        writer.write(request.removeprefix(then))
        try:
            return await reader.readline()
        except ConnectionError:
            return b""
        finally:
            writer.close()
            server.should_exit = True
            await running

    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        assert runner.run(ask_twice()) == (b"HTTP/1.1 200 OK\r\n" if answered else b"")
