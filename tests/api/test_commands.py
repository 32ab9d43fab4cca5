"""Every command with an id gets an answer that names it."""

import json

from canfield_client import Client
from canfield_race.wire import limits
from canfield_race.wire.from_client import Say
from tests.faults.proxy import Proxy
from tests.sockets import bare_socket, next_of


async def test_a_command_is_answered_whether_it_is_done_refused_malformed_or_too_fast(guest):
    ann = await guest()
    codes = await ann.create_room()
    for path in (f"rooms/{codes.code}", f"watch/{codes.watch_code}"):
        async with bare_socket(ann, path) as socket:
            await socket.send(json.dumps({"type": "say", "text": "hi", "id": path[:5]}))
            await next_of(socket, "done", id=path[:5])
            await socket.send(json.dumps({"type": "remove", "player": "nobody", "id": "b"}))
            await next_of(socket, "refused", id="b")
            await socket.send(json.dumps({"type": "say", "text": " ", "id": "c"}))
            await next_of(socket, "refused", id="c", code="bad_message")
            for n in range(limits.FRAME_BURST + 80):
                await socket.send(json.dumps({"type": "ready", "id": f"flood-{n}"}))
            assert (await next_of(socket, "refused", code="too_fast"))["id"].startswith("flood-")


async def test_the_python_client_sends_a_command_whose_answer_was_lost_again(server, guest):
    ann = await guest()
    code = (await ann.create_room()).code
    async with (
        Proxy(lambda: server.port) as proxy,
        Client(f"http://127.0.0.1:{proxy.port}", ann.token) as client,
        client.join(code) as seat,
    ):
        heard = []
        seat.on_message = lambda message: heard.append(message.type)
        with proxy.cutting_replies(to=b""):
            await seat.send(Say(text="hello"))
            await seat.until(lambda: not seat.connected)
        await seat.until(lambda: "done" in heard)
        await seat.send(Say(text="again"))
        await seat.until(lambda: seat.room.chat[-1].text == "again")
        assert [line.text for line in seat.room.chat] == ["hello", "again"]
