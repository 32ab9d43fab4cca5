"""A bug to patch into a server: it acknowledges moves, and stores them a moment later."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from canfield_race.live.replica import Replica
from canfield_race.room.commands import FromSeat
from canfield_race.room.decide import decide
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Moves

DELAY_S = 0.3

unstored, post = defaultdict(list), Replica.post


def post_hastily(live, command, answer):
    if not isinstance(command, FromSeat):
        post(live, command, answer)
        return
    waiting, hasty = unstored[live, command.player], isinstance(command.message, Moves)

    async def store():
        await asyncio.sleep(DELAY_S)
        with suppress(Refusal):
            post(live, command, stored)

    def stored(decision):
        waiting.pop(0)
        if not hasty:
            answer(decision)

    waiting.append((command, asyncio.create_task(store())))
    if hasty:
        room = live.room
        for each, _ in waiting:
            decision = decide(room, each, room.at)
            room = decision.room
        answer(decision)


def install():
    Replica.post = post_hastily
