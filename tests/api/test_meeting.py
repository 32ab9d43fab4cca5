"""Public rooms, quick race and spectators."""

import asyncio

from canfield_race.wire.from_client import Configure, Say
from tests.games import DECK, line_to
from tests.sockets import eventually


async def test_only_public_rooms_are_listed_and_only_while_they_are(room):
    [private], [public] = await room("Ann"), await room("Bob", public=True)

    async def listed(code):
        rooms = (await private.client.request("GET", "/api/rooms"))["rooms"]
        return [room for room in rooms if room["code"] == code]

    async def gone():
        return not await listed(public.code)

    [listing] = await eventually(lambda: listed(public.code))
    assert (listing["host"], listing["open"], listing["watch"]) == ("Bob", True, "after")
    assert await listed(private.code) == []
    await public.send(Configure(public=False))
    assert await eventually(gone)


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
