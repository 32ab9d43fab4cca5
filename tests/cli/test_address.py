"""A server whose address changes, and the players whose cookies don't follow it."""

import pytest

from canfield_client import Client, Refusal
from canfield_race.cli.address import cuts_players_off, remember
from canfield_race.features.players.sign_in_store import LINK
from canfield_race.features.players.store import PLAYER, fingerprint
from canfield_race.maintenance.migration import migrate
from canfield_race.settings import ServerSettings
from canfield_race.storage.preflight import CannotStart
from tests.servers import admin, command, complaint


@pytest.mark.parametrize(
    ("old", "new", "only_address", "cut_off"),
    [
        ("https://one.example", "https://two.example", True, True),
        ("http://192.168.1.5:8000", "http://192.168.1.9:8000", False, True),
        ("http://192.168.1.5:8000", "http://127.0.0.1:8000", False, True),
        ("https://one.example", "http://one.example", True, True),
        ("http://127.0.0.1:8000", "https://one.example", True, True),
        ("http://127.0.0.1:8000", "http://192.168.1.5:8000", False, False),
        ("http://192.168.1.5:8000", "http://192.168.1.5:9000", False, False),
        ("http://one.example", "https://one.example", True, False),
    ],
)
def test_only_a_change_that_cookies_do_not_follow_counts(old, new, only_address, cut_off):
    assert cuts_players_off(old, new, only_address) == cut_off


async def test_each_change_is_announced_once_to_a_server_that_has_players(outside):
    async def start(url):
        news = await remember(outside.url, url, ServerSettings())
        return news and news.splitlines()[0].split()[-1]

    monday, friday, alone = "http://192.168.1.5", "http://192.168.1.9", "http://127.0.0.1"
    assert [await start(friday), await start(monday)] == [None, None]
    outside.client.hset(PLAYER("a" * 24), "name", "Ann")
    starts = [monday, alone, alone, monday, alone, friday, friday]
    assert [await start(url) for url in starts] == [None, monday, None, None, monday, monday, None]


async def test_a_private_server_does_not_start_without_its_passphrase_until_it_is_opened(outside):
    async def start(**settings):
        await remember(outside.url, "http://127.0.0.1", ServerSettings(**settings))

    await migrate(outside.url)
    await start()
    await start(passphrase="plum jam")
    assert "Give --passphrase, or --open" in complaint("--port=0", redis_url=outside.url)
    with pytest.raises(CannotStart, match="without its passphrase"):
        await start()
    await start(open=True)
    await start()


async def test_a_new_address_is_announced_and_a_link_brings_a_player_to_it(
    outside, on, start_server, guest
):
    ann = await guest("Ann", on=on)
    server = start_server(public_url="friday.example", redis_url=outside.url)
    assert f"The address has changed. It used to be {on.url}\n" in server.greeting
    assert len(server.logged("The address has changed")) == 1
    assert "example" not in server.log

    made = await command("admin", "link", f" {ann.id.upper()}", "--redis-url", outside.url)
    assert made.stdout.startswith("https://friday.example/link#")
    async with Client(server.url) as browser:
        assert (await browser.request("POST", "/api/session", secret=made.stdout))["id"] == ann.id
        with pytest.raises(Refusal, match="used"):
            await browser.request("POST", "/api/session", secret=made.stdout)


async def test_a_link_can_name_another_address_and_is_not_made_for_the_banned(server, guest, redis):
    ann = await guest("Ann")
    link, *_ = (await admin(server, "link", ann.id, "--public-url=Cards.Example/")).split()
    address, _, code = link.partition("#")
    assert address == "https://cards.example/link"
    assert 23 * 3600 < await redis.ttl(LINK(fingerprint(code))) <= 24 * 3600
    await redis.hset(PLAYER(ann.id), "banned", 1)
    assert (
        await admin(server, "link", ann.id) == "Error: That player is banned. Lift the ban first.\n"
    )
