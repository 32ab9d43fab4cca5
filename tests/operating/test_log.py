import asyncio
import json
import logging
import subprocess
import sys

from canfield_race.cli.logs import REPEATS, WINDOW_S, Throttle
from tests.sockets import until


async def test_the_log_tells_of_a_round_and_an_outage_in_json_and_holds_no_secret(
    start_redis, start_server, race, room
):
    redis = start_redis(password="hunter2", appendfsync="always")
    server = start_server(redis_url=redis.url)
    [ann] = await race('Ann"}{"event":"x', on=server, seed="a secret seed", practice=True)
    await ann.play("d", "d")
    await ann.finish()
    results = await ann.phase("results")
    [closed] = server.logged("Round closed")
    assert (closed["record"], closed["kind"], closed["moves"]) == (results.record, "practice", 2)

    waiting = await asyncio.gather(*(room("Bob", on=server) for _ in range(2 * REPEATS)))
    redis.kill()
    await until(lambda: server.logged("Redis lost"))
    for [seat] in waiting:
        await seat.until(lambda: not seat.connected)  # noqa: B023
    redis.start()
    await until(lambda: server.logged("Redis back"))
    server.stop()

    story = [json.loads(line)["event"] for line in server.log.splitlines()]
    assert story == ["Started", "Round closed", "Redis lost", "Redis back", "Stopped"]
    for secret in ("hunter2", "secret seed", "Ann", ann.code, ann.client.token.partition(".")[2]):
        assert secret not in server.log + server.greeting


def test_a_repeated_warning_is_held_back_and_counted_in_the_next_window():
    throttle = Throttle()

    def warning(at):
        return logging.makeLogRecord({"levelno": logging.WARNING, "created": at})

    assert sum(throttle.filter(warning(1)) for _ in range(100)) == REPEATS
    later = warning(1 + WINDOW_S)
    assert throttle.filter(later)
    assert later.skipped == 100 - REPEATS


def test_an_error_is_one_line_and_does_not_quote_stored_data():
    program = """
import logging, sys
from canfield_race.cli import logs
from canfield_race.wire.records import Record
logs.configure("info")
try:
    Record.model_validate_json(sys.argv[1])
except ValueError:
    logging.exception("Two\\nlines")
"""
    stored = '{"seed": "hush"}'
    done = subprocess.run([sys.executable, "-c", program, stored], capture_output=True, check=True)
    line = json.loads(done.stderr)
    assert (line["event"], line["level"]) == ("Two\nlines", "error")
    assert "ValidationError" in line["exception"]
    assert "hush" not in line["exception"]
