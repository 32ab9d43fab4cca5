"""A log in format 1 becomes the room that the rules of format 1 made of it."""

import json
from datetime import UTC, datetime

import pytest

from canfield_race.features.records.store import RecordStore
from canfield_race.live.store import LOG, ROUNDS
from canfield_race.maintenance.backup_file import writing
from canfield_race.maintenance.format_1 import convert_log
from canfield_race.room import codec
from canfield_race.room.commands import Disconnect, Join, Tick
from canfield_race.room.decide import decide
from canfield_race.room.room import SocketId
from canfield_race.storage.database import open_database
from canfield_race.storage.keyspace import Piece
from tests.games import line_to
from tests.operating.sample import SAMPLE
from tests.room.evening import NOON
from tests.servers import command
from tests.sockets import until

CODE = "BCD234FGH"
CASES = map(json.loads, SAMPLE.with_suffix(".logs.jsonl").read_bytes().splitlines())
LOGS = {
    case["name"]: Piece(
        key=LOG(CODE),
        type="stream",
        ttl_ms=3_600_000,
        rows=[
            [f"{offset}-0", "token", "old", "events", entry]
            for offset, entry in enumerate(case["entries"], 1)
        ],
    )
    for case in CASES
}


def room_in(name):
    return codec.decode(convert_log(LOGS[name])[0].rows[-1][-1])[-1].room


@pytest.mark.parametrize("name", LOGS)
def test_a_converted_log_is_not_converted_again(name):
    [log] = convert_log(LOGS[name])
    assert convert_log(log) == [log]


def test_a_dropped_connection_did_not_stop_the_idle_countdown():
    round = room_in("dropped in the idle countdown").round
    assert round.ending == (round.starts_at + 80_000, "idle")


def test_a_new_name_did_not_reach_the_chat_or_a_closed_round():
    room = room_in("renamed after the round")
    names = room.seats["ann"].name, room.run_of("ann").name, room.chat[0].line.name
    assert names == ("Annie", "ann", "ann")


def test_a_countdown_had_made_everybody_unready_and_can_now_be_called_off():
    room = room_in("second countdown")
    assert (room.phase, room.seats["bob"].ready) == ("countdown", False)
    for seat in room.connected:
        room = decide(room, Disconnect(seat.player, seat.socket), room.at).room
    room = decide(room, Tick(), room.at + 10_000).room
    assert (room.phase, room.round.number) == ("results", 1)


def test_a_countdown_that_has_lost_the_round_before_it_is_dealt():
    room = room_in("snapshot in a second countdown")
    assert (room.phase, room.round.number, list(room.round.runs)) == ("racing", 2, ["ann", "bob"])


def test_a_head_start_gets_a_time_for_each_move():
    room = room_in("head start")
    assert room.inherited_ms == (0,) * len(line_to(3))
    room = decide(room, Join("ann", "ann", SocketId("here", 9), False), room.at).room
    assert room.run_of("ann").game.moves == line_to(3)


def test_a_run_that_had_a_head_start_says_how_long_it_was():
    room = room_in("snapshot after a head start")
    assert room.run_of("ann").game.moves == (*line_to(3), "d")
    assert room.round.inherited == len(line_to(3))


async def recorded_moves(url):
    async with open_database(url) as db:
        record = await RecordStore(db).get(await RecordStore(db).filed(CODE, 1))
    return [run.moves for run in record.runs]


async def test_a_round_that_was_not_yet_recorded_is_recorded_with_nobody_there(outside, server_at):
    async with open_database(outside.url) as db:
        await db.keyspace.write(LOGS["closed but not recorded"], replace=True)
    outside.client.set("format", 1)
    outside.client.zadd("due", {f"{CODE}:1:{NOON}": NOON})

    server_at(datetime.fromtimestamp(NOON / 1000 + 60, UTC).isoformat(), redis_url=outside.url)
    await until(lambda: outside.client.exists(ROUNDS(CODE)))
    assert await recorded_moves(outside.url) == [line_to(3), ()]


async def test_a_restore_records_a_round_that_was_not_yet_recorded(outside, tmp_path):
    log = LOGS["closed but not recorded"]
    with writing(tmp_path / "backup", NOON) as add:
        add(*convert_log(log))
    await command("restore", tmp_path / "backup", "--redis-url", outside.url)
    assert await recorded_moves(outside.url) == [line_to(3), ()]
