"""A server that was off for longer than a room lasts, and to which nobody comes back."""

from canfield_race.live.store import LOG
from tests import timewarp
from tests.daily import WEDNESDAY, play_by_hand, stored_deal
from tests.games import DECK, WINNING_LINE, line_to
from tests.sockets import eventually, until


async def test_open_rounds_are_recorded_as_they_stood(outside, server_at, race, guest):
    server = server_at(f"{WEDNESDAY}T12:00Z", redis_url=outside.url)
    cat = await guest(on=server)
    daily = (await cat.request("POST", "/api/daily/attempt"))["code"]
    async with cat.join(daily) as seat:
        await seat.start()
        ann, bob = await race("Ann", "Bob", on=server, deck=DECK, rounds=1)
        await seat.phase("racing")
        await play_by_hand(seat, line_to(4, (await stored_deal(server, WEDNESDAY))["proof"]))
    await bob.play(*line_to(3))
    await ann.play(*WINNING_LINE)
    for seat in (ann, bob):
        await seat.__aexit__(None, None, None)

    server.stop()
    server.set_clock("2031-01-04T12:00Z")
    timewarp.age_keys(outside.client, 72 * 3600)
    server.start()

    async def results_of(client):
        async def listed():
            return (await client.request("GET", "/api/players/me/rounds"))["results"]

        return [(result["cards"], result["won"]) for result in await eventually(listed)]

    assert await results_of(cat) == [(4, False)]
    assert await results_of(ann.client) == [(52, True)]
    assert (await cat.match(ann.room.match.id)).champions == (ann.id,)
    await until(lambda: all(outside.client.ttl(LOG(code)) > 0 for code in (daily, ann.code)))
