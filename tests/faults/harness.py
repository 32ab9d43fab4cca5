"""Races on real processes while faults strike, then a check against each client's history."""

import asyncio
import random
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import chain

from canfield_client import Client
from tests.faults import evenings
from tests.faults.audit import audit, waited_for_redis
from tests.faults.people import Person
from tests.faults.scenes import SCENES, stage_scene
from tests.faults.stage import LINK_FAULTS, SERVICE_FAULTS, Stage, any_server, staged
from tests.sockets import until

RACERS = 4
PATIENCE_S = 90
"""For any one step. Past it, something has hung."""


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    moves: int = 0
    rounds: int = 0
    dailies: int = 0
    waited: int = 0
    """Frames that waited over two seconds for Redis, and whose times were checked."""
    returns: list = field(default_factory=list)
    """For each pair of faults: the seconds until the last client was back, and their names."""
    violations: list = field(default_factory=list)


class Harness:
    """The seed fixes the faults and the players' choices. Timing is the machine's."""

    def __init__(self, seed, rooms, service_faults=SERVICE_FAULTS, scenes=SCENES):
        self._dice, self._rooms, self._service_faults = random.Random(seed), rooms, service_faults
        self._scenes, self._people = scenes, []
        self.report = Report()

    async def run(self, folder, faults, moves, **server_options):
        """The scenes, and then this many faults and acknowledged moves. A violation ends it."""
        report = self.report
        async with AsyncExitStack() as self._stack:
            stage = await self._stack.enter_async_context(staged(folder, **server_options))
            self._stage = stage
            for scene in self._scenes:
                async with asyncio.timeout(PATIENCE_S):
                    rounds, complaints = await stage_scene(scene, stage, self._guest)
                report.faults[scene.__name__] += 1
                report.violations += complaints
                await self._audit(rounds)
            if faults and not report.violations:
                await self._play(faults, moves)
            if len(stage.redis.client.keys("record:*")) != report.rounds and not report.violations:
                report.violations.append("There is not exactly one record for each round")
            report.violations += [s.errors for s in stage.servers if "Traceback" in s.errors]
        return report

    async def _play(self, faults, moves):
        over, report, self._people = asyncio.Event(), self.report, []
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(evening) for evening in await self._cast(over)]
            service, link = self._shuffled(self._service_faults), self._shuffled(LINK_FAULTS)
            while 2 * len(report.returns) < faults or self._acknowledged() < moves:
                async with asyncio.timeout(PATIENCE_S):
                    await self._strike(next(service), next(link))
                if report.violations:
                    for task in playing:
                        task.cancel()
                    return
            over.set()
            async with asyncio.timeout(PATIENCE_S):
                rounds = list(chain(*await asyncio.gather(*playing)))
        await self._audit(rounds)
        report.moves = self._acknowledged()
        report.waited = sum(waited_for_redis(person.history) for person in self._people)

    async def _guest(self):
        link = any_server(self._stage, self._dice.random())
        await self._stack.enter_async_context(link)
        person = Person(link, self._dice.random(), self.report.violations, self._stage.now)
        await self._stack.enter_async_context(person.client)
        await person.become_guest()
        self._people.append(person)
        return person

    async def _cast(self, over):
        cast, guest = [], self._guest
        for _ in range(self._rooms):
            cast.append(
                evenings.series([await guest() for _ in range(RACERS)], await guest(), over)
            )
            cast.append(evenings.dailies(await guest(), over))
        return [*cast, evenings.walkouts(await guest(), over)]

    async def _strike(self, service_fault, link_fault):
        """One fault to the service and, at the same time, one to somebody's link."""
        dice, victim = self._dice, self._dice.choice(self._people)
        before = self._acknowledged()
        await until(lambda: self._acknowledged() > before)  # Strike while moves are on their way.
        service = asyncio.ensure_future(service_fault(self._stage, random.Random(dice.random())))
        link = asyncio.ensure_future(link_fault(victim.link, random.Random(dice.random())))
        began = self._stage.now()

        async def time_to_return(person):
            await asyncio.gather(service, *([link] if person is victim else []))
            return await person.time_to_return()

        slowest = max(await asyncio.gather(*map(time_to_return, self._people)))
        for person in self._people if service_fault is Stage.freeze_server else [victim]:
            person.history.delays.append((began, self._stage.now()))
        names = service_fault.__name__, link_fault.__name__
        self.report.faults.update(names)
        self.report.returns.append((slowest, names))

    async def _audit(self, rounds):
        report, stage = self.report, self._stage
        async with Client(stage.servers[0].url) as client:
            report.violations += [each async for each in audit(rounds, stage, client)]
        report.rounds += len(rounds)
        report.dailies += sum(len(each.viewers) == 1 for each in rounds)

    def _acknowledged(self):
        return sum(sum(person.history.acknowledged.values()) for person in self._people)

    def _shuffled(self, kinds):
        """Every kind comes before any comes again."""
        while True:
            yield from self._dice.sample(kinds, len(kinds))
