"""Public rooms, quick race and spectators."""

import asyncio
from collections import Counter

from canfield_race.wire.from_client import Configure, Leave, Remove, Say
from tests.games import DECK, line_to
from tests.room.evening import refused
from tests.sockets import bare_socket, eventually, next_of


async def test_only_public_rooms_are_listed_and_only_while_they_are(room):
    [private], [public] = await room("Ann"), await room("Bob", public=True)

    async def listed(code):
        rooms = (await private.client.request("GET", "/api/rooms"))["rooms"]
        return [room for room in rooms if room["code"] == code]

    async def gone():
        return not await listed(public.code)

    [listing] = await eventually(lambda: listed(public.code))
    assert (listing["host"], listing["open"], listing["watch"]) == ("Bob", True, "fair")
    assert await listed(private.code) == []
    await public.send(Configure(public=False))
    assert await eventually(gone)


async def test_a_watch_link_leads_to_a_seat_only_where_the_room_is_public_and_open(room, guest):
    ann, bob = await room("Ann", "Bob")
    cat, path = await guest("Cat"), f"/api/watch/{ann.room.watch_code}/join"
    with refused("private_room"):
        await cat.request("POST", path)
    await ann.send(Configure(public=True))
    assert (await cat.request("POST", path))["code"] == ann.code
    await ann.send(Remove(player=bob.id))
    with refused("removed"):
        await bob.client.request("POST", path)
    await ann.send(Configure(locked=True))
    with refused("room_locked"):
        await cat.request("POST", path)


async def test_quick_race_puts_those_waiting_together_and_then_gathers_anew(
    start_server, guest, stack
):
    server = start_server()
    *early, late = [await guest(on=server) for _ in range(4)]
    rooms = await asyncio.gather(*(player.request("POST", "/api/quick") for player in early))
    [code] = {room["code"] for room in rooms}
    seats = [await stack.enter_async_context(player.join(code)) for player in early]
    assert len((await seats[0].phase("racing")).standings) == 3
    assert (await late.request("POST", "/api/quick"))["code"] != code


async def ask(player):
    return (await player.request("POST", "/api/quick"))["code"]


async def test_21_who_ask_at_once_get_rooms_of_at_most_8_and_a_program_gets_none(
    start_server, guest
):
    server = start_server()
    crowd = [await guest(on=server) for _ in range(21)]
    rooms = Counter(await asyncio.gather(*map(ask, crowd)))
    assert sorted(rooms.values()) == [5, 8, 8]
    with refused("people_only"):
        await ask(await guest(on=server, bot=True))


async def test_a_waiter_who_drops_for_a_while_meets_whoever_asked_meanwhile(server_at, guest):
    server = server_at("2031-01-01T12:00Z")
    ann, bob = await guest(on=server), await guest(on=server)
    async with ann.join(code := await ask(ann)):
        pass
    server.set_clock("2031-01-01T12:01Z")
    async with bob.join(await ask(bob)) as his, ann.join(code):
        assert len((await his.phase("countdown")).standings) == 2


async def test_those_who_wait_in_two_rooms_are_sent_to_one_when_they_ask_again(
    outside, on, guest, stack
):
    ann, bob = await guest(on=on), await guest(on=on)
    first = await ask(ann)
    outside.client.delete("quick")  # As when a race has begun to count down, and is called off.
    second = await ask(bob)
    assert first != second
    for player, code in ((ann, first), (bob, second)):
        await stack.enter_async_context(player.join(code))

    async def sent_to_one():
        return await ask(ann) == await ask(bob)

    assert await eventually(sent_to_one)


async def test_a_player_is_told_which_rooms_they_can_go_back_to(room):
    ann, bob = await room("Ann", "Bob")

    async def own_rooms():
        rooms = (await bob.client.request("GET", "/api/players/me/rooms"))["rooms"]
        return [(room["code"], room["others"]) for room in rooms]

    assert await own_rooms() == [(ann.code, ["Ann"])]
    await bob.send(Leave())
    await ann.until(lambda: ann.room.lobby.seats[1].presence == "away")
    assert await own_rooms() == []


async def test_a_preview_is_not_counted_as_a_watcher(room):
    [ann] = await room("Ann")
    watch, counts = f"watch/{ann.room.watch_code}", set()
    ann.on_message = lambda _: counts.add(ann.room.lobby.watchers)
    async with bare_socket(ann.client, f"{watch}?counted=false") as preview:
        await next_of(preview, "room")
        async with bare_socket(ann.client, watch):
            await ann.until(lambda: ann.room.lobby.watchers)
        await ann.until(lambda: not ann.room.lobby.watchers)
    assert counts == {0, 1}


async def test_a_spectator_is_counted_chats_and_stays_through_a_rematch(race, guest):
    [ann] = await race("Ann", deck=DECK)
    async with (await guest("Fan")).watch(ann.room.watch_code) as fan:
        await ann.until(lambda: ann.room.lobby.watchers == 1)
        await fan.send(Say(text="play the <b>ace</b>"))
        await fan.until(lambda: fan.room.chat)
        await ann.play(*line_to(4))
        await fan.until(lambda: fan.boards[ann.id] == ann.board)
        assert ann.room.chat == ()

        await ann.finish()
        await ann.until(lambda: ann.room.chat)
        assert [(line.name, line.text) for line in ann.room.chat] == [
            ("Fan", "play the <b>ace</b>")
        ]
        await ann.start()
        await fan.until(lambda: fan.room.round == 2)
    await ann.until(lambda: ann.room.lobby.watchers == 0)
