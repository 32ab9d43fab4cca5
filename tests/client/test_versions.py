"""A client and a server from different releases."""

import json
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest
from pydantic import ValidationError

from canfield_client import Client, Connection, Refusal
from canfield_race.wire.from_client import AddBot, Configure, Say
from tests.games import DECK, WINNING_LINE

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/released-client.json").read_bytes())
MODEL_OF_MESSAGE = {
    model["properties"]["type"]["const"]: name
    for name, model in RELEASED["$defs"].items()
    if "const" in model.get("properties", {}).get("type", {})
}


@cache
def released(model):
    return jsonschema_rs.Draft202012Validator(RELEASED | {"$ref": f"#/$defs/{model}"})


@pytest.fixture
def heard(monkeypatch):
    """Every message that any connection gets, as the server sent it."""
    messages, hear = [], Connection._hear

    def note(connection, socket, frame):
        messages.append(json.loads(frame))
        hear(connection, socket, frame)

    monkeypatch.setattr(Connection, "_hear", note)
    return messages


async def test_the_released_client_can_read_a_match_and_a_daily(race, guest, stack, heard):
    ann, bob = await race("Ann", "Bob", rounds=2, deck=DECK)
    await stack.enter_async_context((await guest()).watch(ann.room.watch_code))
    await bob.send(Say(text="Good luck"))
    with pytest.raises(Refusal):
        await bob.play("d", "??")
    await ann.play(*WINNING_LINE)
    await bob.finish()
    await ann.phase("results")
    await ann.start()
    for seat in (ann, bob):
        await seat.until(lambda seat=seat: (seat.room.round, seat.room.phase) == (2, "racing"))
        await seat.play("d")
        await seat.finish()
    match = await ann.match_end()
    await ann.send(Configure(rounds=3))
    await ann.send(AddBot())
    await ann.until(lambda: len(ann.room.lobby.seats) == 3)

    request = ann.client.request
    daily = await request("POST", "/api/daily/attempt")
    async with ann.client.join(daily["code"]) as seat:
        await seat.start()
        await seat.phase("racing")
        await seat.play("d")
        await seat.finish()
        record = (await seat.phase("results")).record

    answers = [
        ("Credentials", await request("POST", "/api/players")),
        ("RoomCodes", await request("POST", "/api/rooms")),
        ("Record", await request("GET", f"/api/rooms/{ann.code}/rounds/1")),
        ("MatchReport", await request("GET", f"/api/matches/{match.id}")),
        ("SealedRecord", await request("GET", f"/api/records/{record}")),
    ]
    # The released client skips a message of a type that it doesn't know.
    known = [(MODEL_OF_MESSAGE[m["type"]], m) for m in heard if m["type"] in MODEL_OF_MESSAGE]
    for model, value in answers + known:
        released(model).validate(value)
    wanted = {"room", "ack", "done", "refused", "standings", "lobby", "boards", "chat"}
    assert wanted <= {message["type"] for message in heard}


async def test_this_client_reads_what_a_newer_server_adds(race, heard, monkeypatch):
    [ann] = await race("Ann", deck=DECK, practice=True)
    room = next(m for m in heard if m["type"] == "room" and m["phase"] == "racing")
    room |= {"kind": "relay", "weather": "fine"}
    room["lobby"]["seats"][0] |= {"kind": "coach", "hat": "red"}
    ann._hear(ann._socket, json.dumps({"type": "fanfare"}))
    ann._hear(ann._socket, json.dumps(room))
    assert (ann.room.kind, ann.room.lobby.seats[0].kind) == ("relay", "coach")
    with pytest.raises(ValidationError, match="round"):
        ann._hear(ann._socket, json.dumps(room | {"round": "first"}))

    await ann.play(*WINNING_LINE)
    await ann.phase("results")
    record, request = await ann.client.record(ann.code, 1), Client.request

    async def newer(*words):
        return await request(*words) | {"kind": "relay", "weather": "fine"}

    monkeypatch.setattr(Client, "request", newer)
    assert await ann.client.record(ann.code, 1) == record.model_copy(update={"kind": "relay"})
