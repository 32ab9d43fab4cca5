"""What the people do. Each goes on until ``over`` is set, and returns the rounds that it played."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count
from typing import NamedTuple

from tests.faults.people import Person
from tests.sockets import eventually

TIME_LIMIT_S = 8


class Played(NamedTuple):
    code: str
    watch_code: str
    number: int
    racers: dict[str, Person]
    viewers: list[Person]
    """Those who stayed for the result."""
    slack_s: float = 0
    """How far off its times may be, because the servers could not know the true ones."""


async def series(racers, spectator, over):
    """Rounds in one room. They close in turn at the time limit, and because all have finished."""
    codes = await racers[0].ask("POST", "/api/rooms", grade="random", time_limit=TIME_LIMIT_S)
    rounds, viewers = [], [*racers, spectator]
    async with AsyncExitStack() as stack:
        for person in viewers:
            await stack.enter_async_context(person.enter(codes, person is spectator))
        for number in count(1):
            await deal(racers[0].connection, number)
            most = 5_000 if number % 2 else 150
            await asyncio.gather(*(_race(person, number, most) for person in racers))
            await asyncio.gather(*(see(person, number, "results") for person in viewers))
            rounds.append(Played(*codes.values(), number, {p.id: p for p in racers}, viewers))
            if over.is_set():
                return rounds
    return rounds


async def dailies(person, over):
    """As one new player after another."""
    rounds = []
    while not (rounds and over.is_set()):
        await person.become_guest()
        codes = await person.ask("POST", "/api/daily/attempt")
        async with person.enter(codes) as seat:
            await deal(seat, 1)
            await _race(person, 1, 60)
            await see(person, 1, "results")
        rounds.append(Played(*codes.values(), 1, {person.id: person}, [person]))
    return rounds


async def walkouts(person, over):
    """Rounds left with nobody connected, which only the sweep can close."""

    async def recorded():
        await asyncio.sleep(0.5)
        history = await person.ask("GET", "/api/players/me/rounds")  # This opens no room.
        # A round that an outage closed before its first move is in nobody's history.
        started = [each for each in rounds if person.history.acknowledged[each.code, 1]]
        return history["total"] >= len(started)

    rounds = []
    while not (rounds and over.is_set()):
        codes = await person.ask("POST", "/api/rooms", grade="random", time_limit=5)
        async with person.enter(codes) as seat:
            await deal(seat, 1)
            await person.play(40)
        rounds.append(Played(*codes.values(), 1, {person.id: person}, []))
        await eventually(recorded)
    return rounds


async def deal(seat, number):
    """The host presses Start, and again each time that the countdown is called off."""

    def begun():
        return seat.room.phase != "lobby" and seat.room.round == number

    while not begun() or seat.room.phase == "countdown":
        if not begun():
            await seat.start()
            await seat.until(lambda: begun() or not seat.connected)
            await seat.until(lambda: seat.connected)
        await seat.until(lambda: seat.room.phase != "countdown")


async def _race(person, number, most):
    await see(person, number, "racing", "results")
    if person.connection.run:  # Whoever was cut off at the deal has no cards.
        await person.play(most)
        await person.connection.finish()


async def see(person, number, *phases):
    connection = person.connection
    await connection.until(
        lambda: connection.room.round == number and connection.room.phase in phases
    )
