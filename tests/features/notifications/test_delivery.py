"""Notices on their way to stand-ins that decrypt them, refuse them, hang, or answer 410."""

import asyncio
from datetime import timedelta

import pytest

from canfield_client import Refusal
from canfield_race.features.notifications import chat, push
from canfield_race.features.notifications.rules import RETRY_AFTER_S
from canfield_race.features.notifications.store import Subscription
from tests.admins import make_admin
from tests.clubs import Club
from tests.games import DECK, line_to
from tests.sockets import eventually, until
from tests.stand_ins import HANG, Chat, Phone

NOON = "2031-01-01T12:00+00:00"
OWN = "/api/players/me/notifications"


async def test_a_gathering_and_a_challenge_reach_those_who_want_them_and_are_away(
    calendar_at, guest, service
):
    time = await calendar_at(NOON)
    names = "@everyone", "Away", "Looking", "Off", "Banned", "Left", "Signed out", "Stopped"
    people = ann, away, looking, off, banned, left, signed_out, stopped = [
        await guest(name, time.server) for name in names
    ]
    club, posts = await Club.of(*people, name="*Tea*"), Chat(service)
    phones = {each: await Phone(service).subscribe(each) for each in people}
    await make_admin(time.server, ann.id)
    await ann.request("PUT", f"/api/admin/groups/{club.id}/announcements", url=f" {posts.url}\n")
    await off.request("PATCH", OWN, off=["gathering"])
    await ann.request("POST", f"/api/admin/players/{banned.id}/ban")
    await club.ask("DELETE", f"/members/{left.id}")
    [device] = (await signed_out.request("GET", "/api/players/me/devices"))["devices"]
    await signed_out.request("DELETE", f"/api/players/me/devices/{device['id']}")
    await stopped.request("DELETE", "/api/players/me/subscription")
    await time.wait(minutes=5)

    await club.ask(by=looking)
    code = await club.room()
    async with ann.join(code):
        await time.wait(seconds=2)
        async with off.join(code):
            await time.wait(seconds=2)
    await time.wait(minutes=5)
    async with off.join(code):  # It is the same gathering, which the others know of.
        await time.wait(seconds=2)

    [message] = phones[away].messages
    assert message["body"] == "@everyone is in the room. Come and race!"
    assert (message["title"], message["path"]) == ("*Tea*", f"/groups/{club.id}")
    assert [each for each, phone in phones.items() if phone.asked] == [away]
    assert posts.posts == [
        "🃏 ＊Tea＊ · ＠everyone is in the room. Come and race!\n"  # noqa: RUF001
        f"{time.server.url}/groups/{club.id}"
    ]

    async with off.join((await off.create_room(deck=DECK, practice=True)).code) as seat:
        await seat.phase("racing")
        await seat.play(*line_to(2))
        await seat.finish()
        run = {"record": (await seat.phase("results")).record, "player": off.id}
    path = f"/api/challenges/{(await off.request('POST', '/api/challenges', **run))['id']}"
    await time.wait(minutes=5)
    for each in (ann, ann, away, looking, left, stopped):
        await time.play(each, path, 1)
    assert phones[off].texts == [  # A second try is not ranked, and the fifth is one too many.
        f"{name} tried your challenge and didn't beat it."
        for name in ("@everyone", "Away", "Looking", "Left")
    ]


async def test_failures_are_retried_for_a_while_shown_to_the_admin_and_delay_no_race(
    calendar_at, guest, race, service
):
    time = await calendar_at(NOON)
    ann, *others = [await guest(on=time.server) for _ in range(6)]
    club, posts = await Club.of(ann, *others), Chat(service, HANG, 500)
    answers = [HANG], [429, 503], [410], [403], [500] * 99
    slow, busy, dead, refusing, broken = phones = [
        await Phone(service, *some).subscribe(each)
        for each, some in zip(others, answers, strict=True)
    ]
    await make_admin(time.server, ann.id)
    await ann.request("PUT", f"/api/admin/groups/{club.id}/announcements", url=posts.url)
    await time.wait(minutes=5)
    await club.ask("POST", "/deals")
    await until(lambda: all(each.asked for each in (*phones, posts)))

    [seat] = await race("Racer", on=time.server, deck=DECK, practice=True)
    await seat.finish()
    await seat.phase("results")
    service.closing.set()

    async def retry_waits(tries):
        async def waiting():
            names = await time.redis.zrange("due", 0, -1)
            return [name for name in names if '"posted"' in name]

        async def alone():
            return [f'"tries":{tries}' in name for name in await waiting()] == [True] * bool(tries)

        await eventually(alone)

    for tries, pause in enumerate(RETRY_AFTER_S, start=1):
        await retry_waits(tries)
        if tries == 1:
            shown = (await ann.request("GET", "/api/admin/delivery-failures"))["failures"]
            assert {each["group_name"] for each in shown} == {"Tea", None}
        await time.wait(seconds=pause + 2)
    await retry_waits(0)

    assert [each.asked for each in (slow, busy, dead, refusing, broken, posts)] == [
        [HANG, 201],
        [429, 503, 201],
        [410],
        [403],
        [500] * 5,
        [HANG, 500, 201],
    ]
    subscribed = [(await each.request("GET", OWN))["subscribed"] for each in others]
    assert subscribed == [True, True, False, True, True]
    [failure] = (await ann.request("GET", "/api/admin/delivery-failures"))["failures"]
    assert (failure["service"], failure["status"]) == ("127.0.0.1", 500)
    assert not [each for each in (*phones, posts) if each.path in time.server.log]


async def test_a_crash_during_a_delivery_loses_no_notice(calendar_at, guest, service):
    time = await calendar_at(NOON)
    ann, bob = [await guest(on=time.server) for _ in range(2)]
    club, posts = await Club.of(ann, bob), Chat(service, HANG)
    phone = await Phone(service, HANG).subscribe(bob)
    await make_admin(time.server, ann.id)
    await ann.request("PUT", f"/api/admin/groups/{club.id}/announcements", url=posts.url)
    await time.wait(minutes=5)
    await club.ask("POST", "/deals")
    await until(lambda: phone.asked and posts.asked)

    time.server.kill()
    time.turn_to(time.now + timedelta(minutes=1))
    time.server.start()
    await until(lambda: phone.texts and posts.posts)
    assert phone.asked == posts.asked == [HANG, 201]


async def test_a_service_that_never_answers_is_given_up(service, monkeypatch):
    monkeypatch.setattr(push, "PATIENCE_S", 0.2)
    monkeypatch.setattr(chat, "PATIENCE_S", 0.2)
    given = Phone(service, HANG).subscription
    to = Subscription(given["endpoint"], **given["keys"], language="en", contact="https://a.test")
    sent = push.send(push.new_key(), to, push.Message("", "", "/", "a"), 60)
    assert await asyncio.gather(sent, chat.post(Chat(service, HANG).url, "a")) == [None, False]


async def test_bad_keys_and_addresses_are_refused_and_no_address_is_given_back(
    server, guest, service
):
    ann, phone, posts = await guest(), Phone(service), Chat(service)
    club = await Club.of(ann)
    await make_admin(server, ann.id)
    keys, path = phone.subscription["keys"], f"/api/admin/groups/{club.id}/announcements"
    for wrong in ({"auth": "YQ"}, {"p256dh": "YQ"}, {"p256dh": "é"}, {"p256dh": ""}):
        body = phone.subscription | {"keys": keys | wrong}
        with pytest.raises(Refusal, match="keys are not valid"):
            await ann.request("PUT", "/api/players/me/subscription", **body)
    for url in ("", "our chat", "nothing://127.0.0.1", f"{posts.url} {posts.url}"):
        with pytest.raises(Refusal, match="not the address of a chat"):
            await ann.request("PUT", path, url=url)

    await phone.subscribe(ann)
    export = await ann.request("GET", "/api/players/me/export")
    assert export["notifications"] == {"off": [], "services": [service.host]}
    assert await ann.request("PUT", path, url=posts.url) == {"service": "JSON"}
    await ann.request("DELETE", path)
    assert await ann.request("GET", path) == {"service": None}
