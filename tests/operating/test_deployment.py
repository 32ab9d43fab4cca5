import asyncio
import os
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest
import yaml
from websockets import InvalidStatus
from websockets.asyncio.client import connect

from canfield_race.settings import ServerSettings
from tests.games import DECK, WINNING_LINE
from tests.operating.deployment import (
    COMPOSE,
    DOCKERFILE,
    ROOT,
    Deployment,
    image_is_healthy,
    services,
    start_image,
)
from tests.operating.scraping import shows
from tests.sockets import bare_socket, eventually, next_of


@pytest.fixture
def deploy(tmp_path):
    with ExitStack() as stack:
        yield lambda tls=False, **settings: Deployment(tmp_path, stack, tls, **settings)


def test_only_caddy_is_published_and_everything_has_a_health_check():
    found = services()
    assert [name for name, service in found.items() if "ports" in service] == ["caddy"]
    assert all("healthcheck" in service or "build" in service for service in found.values())
    assert "/data" in str(found["redis"]["volumes"])
    for name in ("replica-1", "replica-2"):
        folder = found[name]["environment"]["CANFIELD_BACKUP_DIR"]
        assert folder in str(found[name]["volumes"])
        assert re.search(f"install -d -o canfield .* {folder}", DOCKERFILE)
    assert "\nUSER 10001\n" in DOCKERFILE


def test_the_readmes_compose_lines_outlast_the_shell_and_the_folders_name(tmp_path):
    lines = re.findall(r"^echo .*\.env$", (ROOT / "README.md").read_text(), re.MULTILINE)
    folder = tmp_path / "renamed"
    folder.mkdir()
    shutil.copy(ROOT / "docker-compose.yml", folder)
    decided = {"host", "port", "lan", "public_url", "trusted_proxies", "metrics_host"}
    free = ServerSettings.model_fields.keys() - decided - {"data_dir", "redis_url", "backup_dir"}
    given = {f"CANFIELD_{name.upper()}": "given" for name in free}
    lines += [f"echo {name}={value} >>.env" for name, value in given.items()]
    subprocess.run("\n".join(lines), shell=True, cwd=folder, check=True)
    variables = {name: os.environ[name] for name in ("PATH", "HOME")}
    config = subprocess.check_output([*COMPOSE, "config"], cwd=folder, env=variables)
    found = yaml.safe_load(config)["services"]
    assert found["caddy"]["environment"]["SITE"] == "cards.example.org"
    assert found["replica-1"]["environment"].items() >= given.items()
    assert "COMPOSE_PROJECT_NAME=canfield-race" in (folder / ".env").read_text()


def test_the_image_runs_alone_and_its_health_check_tells_whether_it_is_up(tmp_path):
    server = start_image(tmp_path)
    healthy, private = image_is_healthy(server), (tmp_path / "redis.sock").exists()
    server.stop()
    assert (healthy, private, image_is_healthy(server)) == (True, True, False)


async def test_a_rooms_sockets_meet_on_one_replica_and_move_when_it_stops(deploy, guest, race):
    site = deploy()
    first, second = site.replicas.values()
    ann, bob = await guest(on=site), await guest(on=site)
    codes = {}
    while len(codes) < 2:
        code = (await ann.create_room()).code
        if code[0].isalpha():
            codes[first if code < "J" else second] = code
    for replica, code in codes.items():
        typed = f"{code[:3]}-{code[3:6]}-{code[6:]}".lower()
        async with bare_socket(ann, f"rooms/{code}"), bare_socket(bob, f"rooms/{typed}") as socket:
            await next_of(socket, "room")
            await shows(replica, sockets=2)

    [cy] = await race("Cy", on=site, deck=DECK, practice=True)
    await cy.play(*WINNING_LINE[:50])
    await asyncio.to_thread((first if cy.code < "J" else second).stop)
    await cy.play(*WINNING_LINE[50:])
    await cy.phase("results")
    assert (await cy.client.record(cy.code, 1)).runs[0].moves == WINNING_LINE
    assert cy.code not in site.caddy_log


@pytest.mark.parametrize("tls", [False, True], ids=["plain", "tls"])
async def test_behind_caddy_limits_see_real_addresses_and_cookies_and_origins_are_right(
    deploy, stack, tls
):
    site = deploy(tls, CANFIELD_NEW_PLAYERS_LIMIT="2/hour")
    assert {each.laddr.ip for each in psutil.Process(site.caddy.pid).net_connections()} == {
        "127.0.0.1"
    }
    trust = ssl.create_default_context(cafile=site.authority if tls else None)

    async def browser_at(address):
        transport = httpx.AsyncHTTPTransport(verify=trust, local_address=address)
        http = httpx.AsyncClient(base_url=site.url, transport=transport, timeout=30)
        http.headers["Origin"] = site.url
        return await stack.enter_async_context(http)

    async def is_serving():
        with suppress(httpx.ConnectError):  # Caddy logs a certificate before it uses it.
            return await one.get("/healthz")

    one, two = await browser_at("127.0.0.2"), await browser_at("127.0.0.3")
    await eventually(is_serving)
    assert (await one.get(site.health_url)).status_code == 200
    forged = [{"X-Forwarded-For": claim} for claim in ("192.0.2.1", "127.0.0.3", "192.0.2.2")]
    answers = [await one.post("/api/players", headers=headers) for headers in forged]
    answers += [await two.post("/api/players") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 200]
    assert ("Secure" in answers[0].headers["set-cookie"]) == tls

    code = (await one.post("/api/rooms")).json()["code"]
    assert (await one.post("/api/rooms", headers={"Origin": "http://x.test"})).status_code == 403
    url = f"ws{site.url.removeprefix('http')}/ws/rooms/{code}"
    cookie = {"Cookie": "; ".join(f"{name}={value}" for name, value in one.cookies.items())}
    options = {"additional_headers": cookie, "ssl": trust if tls else None, "host": "127.0.0.1"}
    async with connect(url, origin=site.url, **options) as socket:
        assert (await next_of(socket, "room"))["you"] == answers[1].json()["id"]
    with pytest.raises(InvalidStatus, match="403"):
        await connect(url, origin="http://x.test", **options)


async def test_with_no_proxy_a_forwarded_address_is_ignored(server, redis):
    async with httpx.AsyncClient(headers={"X-Forwarded-For": "192.0.2.7"}) as http:
        await http.post(f"{server.url}/api/players")
    assert await redis.exists("quota:new players:127.0.0.1")
    assert not await redis.exists("quota:new players:192.0.2.7")


def test_a_public_url_trusts_this_machine_unless_the_proxies_are_named():
    def proxies(**settings):
        return ServerSettings(public_url="cards.example.org", **settings).proxies

    assert "127.0.0.1" in proxies()
    assert proxies(trusted_proxies=" None ") == []
    assert proxies(trusted_proxies="10.0.0.1/8, FD00::1") == ["10.0.0.0/8", "fd00::1/128"]
    with pytest.raises(ValueError, match="not a list such as"):
        proxies(trusted_proxies="*")
