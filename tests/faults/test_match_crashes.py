"""A match whose server and Redis are killed within its rounds, and between them."""

import asyncio
from datetime import UTC, datetime, timedelta

from canfield_race.features.matches.store import MATCH
from canfield_race.wire import from_client as said
from tests.faults.people import insist
from tests.games import DECK, line_to
from tests.sockets import eventually, until

RETRYING = "Recording a round will be retried"


async def test_a_match_survives_crashes_and_counts_each_round_once(outside, server_at, room, guest):
    ahead = timedelta()
    server = server_at(datetime.now(UTC).isoformat(), redis_url=outside.url)
    ann, bob = await room("Ann", "Bob", on=server, rounds=4, time_limit=600)
    match_id, reader = ann.room.match.id, await guest(on=server)
    key = MATCH(match_id)

    def skip(seconds):
        nonlocal ahead
        ahead += timedelta(seconds=seconds)
        server.set_clock((datetime.now(UTC) + ahead).isoformat())

    async def deal():
        await ann.send(said.Configure(deck=DECK))
        await ann.start()
        await ann.phase("countdown")
        skip(3)
        await ann.ready()  # Any command makes the room look at the clock.
        for seat in (ann, bob):
            await seat.until(lambda: seat.racing)  # noqa: B023

    async def close():
        await asyncio.gather(ann.finish(), bob.finish())
        await ann.phase("results")

    async def stored():
        match = await reader.match(match_id)
        return match.over, [(row.name, row.by_round) for row in match.table]

    # The server and Redis both die within the first round.
    await deal()
    await ann.play(*line_to(3))
    server.kill()
    outside.kill()
    await asyncio.to_thread(outside.start)
    await asyncio.to_thread(server.start)
    await bob.play(*line_to(2))
    await close()
    assert await insist(stored) == (False, [("Ann", (2,)), ("Bob", (1,))])

    # The server dies once the second round's record is stored, and before the match is.
    await deal()
    await bob.play(*line_to(5))
    outside.client.rename(key, "aside")
    outside.client.set(key, "Redis refuses to use this as a hash")
    closing = asyncio.create_task(close())
    await until(lambda: RETRYING in server.log)
    server.kill()
    closing.cancel()
    outside.client.rename("aside", key)
    # Nobody comes back, so only the round's deadline can bring a process to the room.
    for seat in (ann, bob):
        await seat.__aexit__(None, None, None)
    skip(1200)
    await asyncio.to_thread(server.start)

    async def has_both_rounds():
        return await stored() == (False, [("Bob", (1, 2)), ("Ann", (2, 0))])

    await eventually(has_both_rounds)
    async with ann.client.join(ann.code) as host:
        assert host.room.match.table == (await reader.match(match_id)).table

        # The server dies once the match's end is in the log, and again nobody comes back.
        failures = server.log.count(RETRYING)
        outside.client.rename(key, "aside")
        outside.client.set(key, "Redis refuses to use this as a hash")
        ending = asyncio.create_task(host.send(said.EndMatch()))
        await until(lambda: server.log.count(RETRYING) > failures)
        server.kill()
        ending.cancel()
        outside.client.rename("aside", key)
    skip(60)
    await asyncio.to_thread(server.start)

    async def is_over():
        return await stored() == (True, [("Bob", (1, 2)), ("Ann", (2, 0))])

    await eventually(is_over)
    assert (await reader.match(match_id)).champions == (bob.id,)
    assert (await bob.client.request("GET", "/api/players/me/rounds"))["total"] == 2
