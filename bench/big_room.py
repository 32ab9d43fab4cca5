"""One round of a match with 100 racers and 200 spectators, all connected as browsers are.

The racers follow a winning line at different speeds, so some win and then watch the rest.
"""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import AsyncExitStack

import click
import rig
from websockets.asyncio.client import ClientConnection, connect

from canfield_client import Client
from canfield_race.engine.moves import Move
from canfield_race.solver.grading import find_deal
from canfield_race.wire import limits

FRAME_HEADER_BYTES = 4


class Browser:
    """Reads a socket, and notes when each phase began and how many bytes came in it."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.phase = socket, "lobby"
        self.received: Counter[str] = Counter()
        self.began: dict[str, float] = {}
        self.acks_ms: list[float] = []
        self._dealt = asyncio.Event()
        self._sent_at: dict[int, float] = {}

    async def read(self) -> None:
        while self.phase != "results":
            frame = await self.socket.recv(decode=False)
            now = time.perf_counter()
            if frame.startswith(b'{"type":"ack"'):
                self.acks_ms.append((now - self._sent_at[json.loads(frame)["seq"]]) * 1000)
            elif frame.startswith(b'{"type":"changes"') and (room := json.loads(frame)["room"]):
                self.phase = room["phase"]
                self.began[self.phase] = now
                if self.phase == "racing":
                    self._dealt.set()
            self.received[self.phase] += len(frame) + FRAME_HEADER_BYTES

    async def play(self, line: tuple[Move, ...], moves_a_second: float) -> None:
        dice = random.Random(moves_a_second)
        await self._dealt.wait()
        for seq, move in enumerate(line):
            await asyncio.sleep(dice.uniform(0.2, 1.8) / moves_a_second)
            if self.phase != "racing":
                return
            self._sent_at[seq + 1] = time.perf_counter()
            frame = {"type": "moves", "round": 1, "seq": seq, "moves": [move]}
            await self.socket.send(json.dumps(frame))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--racers", type=click.IntRange(2, limits.SEATS), default=100)
@click.option("--spectators", type=click.IntRange(1, 900), default=200)
@click.option("--seconds", type=click.IntRange(10, 300), default=60)
@click.option("--watch", type=click.Choice(["fair", "live"]), default="fair")
def main(racers: int, spectators: int, seconds: int, watch: str) -> None:
    with rig.timed() as (server, pauses):
        asyncio.run(_measure(server.url, racers, spectators, seconds, watch))
        server.settle()
        longest = max((ended - began for began, ended, *_ in pauses()), default=0)
        most_cpu = max((cpu_ms for _, _, cpu_ms, _ in pauses()), default=0)
    print(f"Longest pause of the loop: {longest:.0f} ms; most CPU in one: {most_cpu:.0f} ms")


async def _measure(url: str, racers: int, spectators: int, seconds: int, watch: str) -> None:
    seed, line = find_deal("easy", "watch")
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        clients = [await stack.enter_async_context(Client(url)) for _ in range(racers)]
        for client in clients:
            await client.become_guest()
        room = await clients[0].create_room(seed=seed, time_limit=seconds, rounds=3, watch=watch)

        async def browser(path: str, token: str | None = None) -> Browser:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            link = f"ws{url.removeprefix('http')}/ws/{path}?changes=true"
            socket = await stack.enter_async_context(connect(link, additional_headers=headers))
            tasks.create_task((opened := Browser(socket)).read())
            return opened

        seated = [await browser(f"rooms/{room.code}", client.token) for client in clients]
        watching = [await browser(f"watch/{room.watch_code}") for _ in range(spectators)]
        for number, racer in enumerate(seated):
            tasks.create_task(racer.play(line, 1 + 2 * number / racers))
        await seated[0].socket.send('{"type": "start"}')

    acks = [ms for racer in seated for ms in racer.acks_ms]
    p50, p99 = (rig.percentile(acks, percent) for percent in (50, 99))
    print(f"{len(acks)} moves acknowledged: p50 {p50} ms, p99 {p99} ms")
    for phase in ("racing", "results"):
        began = [racer.began[phase] for racer in seated]
        print(f"First to last racer told of {phase}: {(max(began) - min(began)) * 1000:.0f} ms")
    for name, browsers in (("racer", seated), ("spectator", watching)):
        rates = [(b.received.total() - b.received["lobby"]) / seconds / 1000 for b in browsers]
        median, most = rig.percentile(rates, 50), max(rates)
        print(f"To each {name}, from countdown to results: median {median} kB/s, most {most:.1f}")


if __name__ == "__main__":
    main()
