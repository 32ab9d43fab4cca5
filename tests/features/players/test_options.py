"""The web client's options are kept with the player."""

import httpx
import pytest

from canfield_race.features.players.store import PLAYER
from tests.jobs import jobs_done

OPTIONS = "/players/me/options"


@pytest.fixture
async def devices(server, stack):
    """Two devices of one new player."""
    phone, laptop = [
        await stack.enter_async_context(httpx.AsyncClient(base_url=f"{server.url}/api"))
        for _ in range(2)
    ]
    await phone.post("/players")
    code = (await phone.post("/players/me/link-code")).json()["code"]
    await laptop.post("/session", json={"secret": code})
    return phone, laptop


def chosen(options):
    return {name: value for name, value in options.items() if value is not None}


async def options_on(device):
    return chosen((await device.get("/session")).json()["options"])


async def test_devices_share_all_options_but_sound_and_streamer_mode(devices):
    phone, laptop = devices
    assert await options_on(phone) == {}
    await phone.patch(OPTIONS, json={"theme": "dark", "sound": False})
    await laptop.patch(OPTIONS, json={"left_handed": True, "streamer": True, "theme": None})
    shared = {"theme": "dark", "left_handed": True}
    assert await options_on(phone) == shared | {"sound": False}
    assert await options_on(laptop) == shared | {"streamer": True}

    export = (await phone.get("/players/me/export")).json()
    assert chosen(export["options"]) == shared | {"sound": False}
    own = [chosen(device["options"]) for device in export["devices"]]
    assert sorted(own, key=str) == [{"sound": False}, {"streamer": True}]


async def test_options_go_with_their_device_and_their_player(server, devices, redis):
    phone, laptop = devices
    key = PLAYER((await phone.get("/session")).json()["player"]["id"])
    await laptop.patch(OPTIONS, json={"theme": "dark", "streamer": True})
    listed = (await phone.get("/players/me/devices")).json()["devices"]
    [other] = [device["id"] for device in listed if not device["current"]]
    await phone.delete(f"/players/me/devices/{other}")
    assert [field for field in await redis.hkeys(key) if "option" in field] == ["option:theme"]
    await phone.delete("/players/me")
    await jobs_done(server.redis_url)
    assert await redis.hkeys(key) == []


@pytest.mark.parametrize("bad", [{"theme": "pink"}, {"language": "<b>"}, {"sound": "loud"}])
async def test_a_bad_option_is_named_and_nothing_changes(devices, bad):
    phone, _ = devices
    answer = await phone.patch(OPTIONS, json={"left_handed": True} | bad)
    assert (answer.status_code, answer.json()["params"]["field"]) == (422, *bad)
    assert await options_on(phone) == {}
