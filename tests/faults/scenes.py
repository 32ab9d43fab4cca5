"""Faults of time, each staged around rounds that it would spoil. A scene returns its complaints."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

from canfield_race.wire.from_client import Start
from tests.faults.evenings import Played, deal, see
from tests.faults.stage import DAY_S, MINUTE_S, Stage
from tests.sockets import eventually

FEW, MORE = 6, 12
"""How many moves each racer has made before the fault, and after it."""
LATE_DEAL_S = 2
"""A deal that no fault delays is announced within this time, even on a crowded machine."""


class Cast:
    """A race, a match's last round in which one has finished, and a daily."""

    def __init__(self, stack, guest):
        self._stack, self._guest = stack, guest
        self.rounds, self._finished = [], []

    async def gather(self):
        await asyncio.gather(self._race(), self._race(rounds=1, one_finishes=True), self._daily())

    async def begin(self):
        await asyncio.gather(*(deal(each.viewers[0].connection, 1) for each in self.rounds))
        await self._everyone(lambda person: see(person, 1, "racing"))
        await self._everyone(lambda person: person.play(FEW))
        await asyncio.gather(*(person.connection.finish() for person in self._finished))

    async def play_out(self):
        await self._everyone(lambda person: person.play(MORE))
        await self._everyone(lambda person: person.connection.finish())
        await self.see_results()

    async def see_results(self):
        await self._everyone(lambda person: see(person, 1, "results"))

    def unstored(self):
        """Complaints of those who were not done before the fault, and couldn't play on after it."""
        for each in self.rounds:
            for person in set(each.viewers) - set(self._finished):
                if (stored := person.history.acknowledged[each.code, 1]) < MORE:
                    yield f"Room {each.code}: a run was cut off after {stored} moves"

    async def _race(self, one_finishes=False, **options):
        people = [await self._guest(), await self._guest()]
        await self._enter(await people[0].ask("POST", "/api/rooms", **options), people)
        self._finished += people[:one_finishes]

    async def _daily(self):
        person = await self._guest()
        await self._enter(await person.ask("POST", "/api/daily/attempt"), [person])

    async def _enter(self, codes, people):
        for person in people:
            await self._stack.enter_async_context(person.enter(codes))
        self.rounds.append(Played(*codes.values(), 1, {p.id: p for p in people}, people))

    async def _everyone(self, act):
        await asyncio.gather(*(act(person) for each in self.rounds for person in each.viewers))


async def play_through(fault, stage, cast):
    await cast.begin()
    await fault(stage)
    await cast.play_out()
    return list(cast.unstored())


async def clock_two_days_fast(stage, cast):
    async def fault(stage):
        await stage.set_clock(2 * DAY_S)
        await stage.set_clock(-2 * DAY_S)

    return await play_through(fault, stage, cast)


async def clock_set_back(stage, cast):
    return await play_through(partial(Stage.set_clock, by_s=-20 * MINUTE_S), stage, cast)


async def restart_with_an_earlier_clock(stage, cast):
    """As a machine with no battery does. It is put right later, in the middle of the rounds."""

    async def fault(stage):
        began = stage.now()
        async with stage.all_down(gracefully=False):
            stage.step_clock(-20 * MINUTE_S)
        # No server can know how long it was off. It guesses up to five seconds.
        slack_s = stage.now() - began + 5
        cast.rounds[:] = [each._replace(slack_s=slack_s) for each in cast.rounds]
        await stage.set_clock(20 * MINUTE_S)

    return await play_through(fault, stage, cast)


async def crash_for_minutes(stage, cast):
    return await play_through(partial(Stage.outage, seconds=5 * MINUTE_S), stage, cast)


async def stop_for_minutes(stage, cast):
    fault = partial(Stage.outage, seconds=5 * MINUTE_S, gracefully=True)
    return await play_through(fault, stage, cast)


async def off_for_days(stage, cast):
    """The rounds are recorded as they stood, which the audit then looks for."""
    await cast.begin()
    await stage.outage(3 * DAY_S)
    await cast.see_results()
    return []


async def across_a_deal(fault, stage, cast):
    """Everybody is dealt in, and sees the cards as their clock starts."""
    hosts = [each.viewers[0] for each in cast.rounds]
    await asyncio.gather(*(host.connection.send(Start()) for host in hosts))

    async def all_announced():
        return all(host.connection.room.phase != "lobby" for host in hosts)

    await eventually(all_announced)
    await asyncio.sleep(2)
    began = stage.now()
    await fault(stage)
    await cast.begin()
    complaints = [
        f"Room {each.code}: a clock ran for {late_s:.1f} s before its racer saw the cards"
        for each in cast.rounds
        for person in each.viewers
        # On a crowded machine, a round may be dealt before the fault strikes.
        if (dealt := person.history.dealt[each.code, 1]).at > began
        and (late_s := dealt.late_s) > LATE_DEAL_S
    ]
    await cast.play_out()
    return [*complaints, *cast.unstored()]


async def restart_across_a_deal(stage, cast):
    return await across_a_deal(partial(Stage.outage, seconds=0, gracefully=True), stage, cast)


async def crash_across_a_deal(stage, cast):
    return await across_a_deal(partial(Stage.outage, seconds=5), stage, cast)


async def one_stops_across_a_deal(stage, cast):
    return await across_a_deal(lambda stage: stage.restart(stage.servers[0]), stage, cast)


SCENES = (
    clock_two_days_fast,
    clock_set_back,
    restart_with_an_earlier_clock,
    crash_for_minutes,
    stop_for_minutes,
    off_for_days,
    restart_across_a_deal,
    crash_across_a_deal,
    one_stops_across_a_deal,
)


async def stage_scene(scene, stage, guest):
    """Returns the scene's rounds, and what went wrong in it."""
    async with AsyncExitStack() as stack:
        cast = Cast(stack, guest)
        await cast.gather()
        complaints = await scene(stage, cast)
    return cast.rounds, complaints
