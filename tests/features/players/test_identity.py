import asyncio
import json

import pytest
from redis.asyncio import Redis

from canfield_client import Client, Refusal
from canfield_race.features.players import service as players
from canfield_race.features.records.verifying import audit
from canfield_race.storage import open_database
from canfield_race.wire.from_client import Say
from canfield_race.wire.players import NewPlayer
from tests.daily import play_daily
from tests.games import DECK, line_to
from tests.jobs import jobs_done
from tests.redises import Cluster
from tests.servers import admin
from tests.sockets import eventually
from tests.unpacking import layers

ME = "/api/players/me"


@pytest.fixture
def sign_in(stack):
    async def new_device(server, secret):
        device = await stack.enter_async_context(Client(server.url))
        answer = await device.request("POST", "/api/session", secret=secret, device="Phone")
        device.token = answer["token"]
        return device

    return new_device


async def board(client, span="day"):
    found = await client.request("GET", f"/api/daily/today/leaderboard?span={span}")
    return [(entry["name"], entry["cards"]) for entry in found["standings"]]


async def everything_in(server):
    options = {"decode_responses": True, "encoding_errors": "surrogateescape"}
    async with Redis.from_url(server.redis_url, **options) as redis:

        async def unpacked(key):
            return str(list(layers((await redis.get(key) or "").encode(errors="surrogateescape"))))

        readers = {
            "string": unpacked,
            "hash": redis.hgetall,
            "set": redis.smembers,
            "zset": lambda key: redis.zrange(key, 0, -1),
            "stream": redis.xrange,
        }
        types = {key: await redis.type(key) async for key in redis.scan_iter()}
        # A room's presence can go between the scan and the look, as its last socket closes.
        return {key: await readers[type](key) for key, type in types.items() if type != "none"}


async def test_a_linked_or_recovered_device_has_the_name_streak_and_spent_attempt(
    server_at, guest, sign_in
):
    server = server_at("2031-01-01T12:00Z")
    ann = await guest("Ann", on=server)
    await play_daily(server, ann, 3)
    code = (await ann.request("POST", f"{ME}/link-code"))["code"]
    old_key, key = [(await ann.request("POST", f"{ME}/recovery-key"))["key"] for _ in range(2)]
    assert not [s for s in (code, key.replace("-", "")) if s in str(await everything_in(server))]

    for secret in (f"{server.url}/link#{code.lower()}&to=/r/X", f" {key.lower()}\r\n", key):
        device = await sign_in(server, secret)
        today = await device.request("GET", "/api/daily")
        assert (await device.request("GET", "/api/session"))["player"]["name"] == "Ann"
        assert (today["streak"], today["attempt"]) == (1, "spent")
    for used in (code, old_key):
        with pytest.raises(Refusal, match="wrong, used or out of date"):
            await sign_in(server, used)


async def test_a_link_code_is_short_lived_and_guessing_is_cut_off(start_server, guest, sign_in):
    server = start_server(failed_lookups_limit="3/hour")
    ann = await guest(on=server)
    code = (await ann.request("POST", f"{ME}/link-code"))["code"]
    async with Redis.from_url(server.redis_url) as redis:
        [key] = await redis.keys("link:*")
        assert 0 < await redis.ttl(key) <= 300
    for guess in ("BBBBBBBBB", "CCCCCCCCC", "B" * 28):
        with pytest.raises(Refusal, match="wrong"):
            await sign_in(server, guess)
    with pytest.raises(Refusal, match="Too many failed sign-ins"):
        await sign_in(server, code)


async def test_a_signed_out_device_loses_its_token_and_its_socket(server, room, sign_in):
    [lost] = await room("Ann")
    phone = await sign_in(server, (await lost.client.request("POST", f"{ME}/link-code"))["code"])
    first, second = (await phone.request("GET", f"{ME}/devices"))["devices"]
    assert (first["current"], second["current"], second["name"]) == (False, True, "Phone")
    await phone.request("DELETE", f"{ME}/devices/{first['id']}")
    with pytest.raises(Refusal) as refusal:
        await lost.until(lambda: False)
    assert refusal.value.code == "unknown_player"


async def test_signing_a_device_out_cancels_its_codes_and_no_others(server, guest, sign_in):
    laptop = await guest("Ann")

    async def code_from(device):
        return (await device.request("POST", f"{ME}/link-code"))["code"]

    phone = await sign_in(server, await code_from(laptop))
    phones, laptops = await code_from(phone), await code_from(laptop)
    _, listed = (await laptop.request("GET", f"{ME}/devices"))["devices"]
    await laptop.request("DELETE", f"{ME}/devices/{listed['id']}")
    with pytest.raises(Refusal, match="wrong, used or out of date"):
        await sign_in(server, phones)
    await sign_in(server, laptops)


@pytest.mark.parametrize("proof", ["confirmed", "used"])
async def test_a_drafted_key_voids_no_other_until_the_player_shows_that_they_have_it(
    server, guest, sign_in, redis, proof
):
    ann = await guest("Ann")

    async def keys():
        listed = await ann.request("GET", f"{ME}/devices")
        return listed["has_recovery_key"], listed["has_draft_key"]

    async def draft():
        return (await ann.request("POST", f"{ME}/recovery-key/draft"))["key"]

    old = await draft()
    assert await keys() == (False, True)
    await ann.request("POST", f"{ME}/recovery-key/confirm", key=old)
    saved, lost = await draft(), await draft()
    await sign_in(server, old)
    assert await keys() == (True, True)

    for _ in range(2):
        if proof == "used":
            await sign_in(server, saved)
        else:
            await ann.request("POST", f"{ME}/recovery-key/confirm", key=saved)
    assert await keys() == (True, False)
    for void in (old, lost):
        with pytest.raises(Refusal, match="wrong, used or out of date"):
            await sign_in(server, void)
        with pytest.raises(Refusal, match="Another key has replaced this one"):
            await ann.request("POST", f"{ME}/recovery-key/confirm", key=void)
    await sign_in(server, saved)

    for _ in range(12):
        await draft()
    owners = await redis.mget(await redis.keys("recovery:*"))
    assert owners.count(ann.id) == 11  # The confirmed key, and the latest ten drafts.


async def test_a_profile_adds_up_rounds_and_keeps_known_deals_out_of_the_bests(race):
    ann, bob = await race("Ann", "Bob", deck=DECK)
    await ann.play(*line_to(12))
    for _ in range(2):
        await asyncio.gather(ann.finish(), bob.finish())
        await asyncio.gather(ann.phase("results"), bob.phase("results"))
        if ann.room.round == 1:
            await ann.start()
            await asyncio.gather(ann.phase("racing"), bob.phase("racing"))

    profile = await ann.client.request("GET", f"{ME}/profile")
    assert (profile["rounds"], profile["wins"], profile["bankroll"]) == (2, 1, 10 - 45)
    assert [(best["grade"], best["cards"]) for best in profile["bests"]] == [("easy", 1)]
    assert profile["rivals"] == [
        {"player": bob.id, "name": "Bob", "wins": 1, "ties": 1, "losses": 0}
    ]
    history = await ann.client.request("GET", f"{ME}/rounds?offset=1")
    export = await ann.client.request("GET", f"{ME}/export")
    assert (history["total"], [result["cards"] for result in history["results"]]) == (2, [12])
    assert [record["id"] for record in export["records"]][1:] == [history["results"][0]["record"]]
    assert ann.client.token not in json.dumps(export)


async def test_deleting_oneself_leaves_the_name_nowhere_and_others_their_races(server_at, race):
    server = server_at("2031-01-01T12:00Z")
    ann, bob = await race("Annabel", "Bob", on=server, deck=DECK)
    await ann.play(*line_to(7))
    await ann.send(Say(text="my own words"))
    await asyncio.gather(ann.finish(), bob.finish(), play_daily(server, ann.client, 5))
    run = {"record": (await bob.phase("results")).record, "player": ann.id}
    challenge = (
        f"/api/challenges/{(await ann.client.request('POST', '/api/challenges', **run))['id']}"
    )
    await ann.client.request("POST", "/api/groups", name="Annabel's club")
    await ann.client.request("POST", f"{ME}/recovery-key")
    await ann.client.request("POST", f"{ME}/recovery-key/draft")
    practice = await ann.client.create_room(practice=True)
    against_ghost = await bob.client.request("POST", f"{challenge}/attempt")
    async with (
        ann.client.join(practice.code) as solo,
        bob.client.join(against_ghost["code"]) as rival,
    ):
        await asyncio.gather(solo.phase("racing"), rival.phase("racing"))
        await rival.finish()
        await ann.client.request("DELETE", ME)
        await rival.phase("results")

    async def is_offline():
        return ann.id not in str((await everything_in(server)).get("players:online"))

    await jobs_done(server.redis_url)
    await eventually(is_offline)  # That list follows the sockets a few seconds later.
    stored = await everything_in(server)
    assert not [key for key, value in stored.items() if "Annabel" in str(value)]
    assert "my own words" not in str(stored)
    passing = ("room:", "recalls")
    lasting = {key: value for key, value in stored.items() if not key.startswith(passing)}
    assert not [key for key, value in lasting.items() if ann.id in f"{key}{value}"]
    record = await bob.client.record(bob.code, 1)
    assert [(s.name, s.cards) for s in record.standings] == [("Anonymous", 7), ("Bob", 1)]
    assert list(audit(record)) == []
    assert await board(bob.client) == [("Anonymous", 5)]
    assert (await bob.client.request("GET", f"{ME}/profile"))["rivals"] == []
    assert (await ann.client.request("GET", "/api/session"))["player"] is None


async def test_the_operator_renames_strikes_and_bans(server_at, guest):
    server = server_at("2031-01-01T12:00Z")
    ann, rude = await guest("Ann", on=server), await guest("Rude", on=server)
    _, record = await asyncio.gather(play_daily(server, ann, 3), play_daily(server, rude, 8))
    assert (await admin(server, "find", "RUD")).startswith(f"{rude.id}  Rude  ")

    await admin(server, "rename", rude.id, "Polite")
    assert (await ann.request("GET", f"/api/records/{record}"))["standings"][0]["name"] == "Polite"
    await admin(server, "strike", rude.id, "2031-01-01")
    assert await board(ann) == await board(ann, "week") == [("Ann", 3)]
    assert (await rude.request("GET", "/api/daily"))["attempt"] == "spent"
    await admin(server, "strike", "--undo", rude.id, f"{server.url}/replay/{record}")
    assert await board(ann) == [("Polite", 8), ("Ann", 3)]

    server.stop()
    assert await admin(server, "ban", rude.id) == "They are banned.\n"
    server.start()
    assert await board(ann) == [("Ann", 3)]
    with pytest.raises(Refusal, match="banned"):
        await rude.create_room()
    assert await admin(server, "ban", "nobody") == "Error: There is no such player.\n"


async def test_a_secret_is_recognised_and_every_player_is_found_on_a_cluster(start_redis):
    async with open_database(Cluster(start_redis).url) as db:
        ann = await players.welcome(db, NewPlayer())
        key, code = (
            (await players.draft_key(db, ann)).key,
            await players.sign_in_code(db, ann.id, None),
        )
        known = [await players.signs_in(db, text) for text in (key, code, "unknown")]
        others = [await players.welcome(db, NewPlayer()) for _ in range(20)]
        assert {each.id for each in await players.find(db, "")} == {p.id for p in (ann, *others)}
    assert known == [True, True, False]
