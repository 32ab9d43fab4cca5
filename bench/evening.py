"""Plays a whole evening against one server process, or one of its two worst moments.

\b
evening  People arrive, chat, race, open reviews and rematch, with a restart in the middle.
restart  The server restarts while everyone is racing.
start    Every room starts at the same moment.

It fails if a move is lost or a player doesn't get back in.
"""

import asyncio
import json
import random
import subprocess
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

import click
import rig
from generator import node, winnable_deals

from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.room.round import COUNTDOWN_MS
from canfield_race.search.store import DEAL_KINDS, DealStock, capacity
from canfield_race.settings import ServerSettings
from canfield_race.storage import private_redis
from canfield_race.storage.database import open_database

STOCK = ServerSettings.model_fields["deal_stock"].default

Figures = dict[str, Any]


@dataclass(frozen=True)
class Plan:
    players: int
    seconds: float
    arrivals_s: float
    """The rooms open evenly over this time."""
    room_size: tuple[int, int] = (2, 8)
    restart_at_s: float | None = None
    start_together: bool = False
    round_s: tuple[float, float] | None = None
    """Without it, the first round lasts to the end."""
    review_share: float = 0
    board_share: float = 0
    daily_every_s: float | None = None

    def lasting(self, seconds: float) -> "Plan":
        """The same plan, with every stage stretched or shortened in proportion."""
        scale = seconds / self.seconds
        return replace(
            self,
            seconds=seconds,
            arrivals_s=self.arrivals_s * scale,
            restart_at_s=self.restart_at_s and self.restart_at_s * scale,
            round_s=self.round_s and (self.round_s[0] * scale, self.round_s[1] * scale),
        )

    def sizes(self) -> Iterator[int]:
        rng, left = random.Random(0), self.players
        while left:
            size = (
                left if left <= self.room_size[1] else min(rng.randint(*self.room_size), left - 2)
            )
            yield size
            left -= size


PLANS = {
    "evening": Plan(
        players=1500,
        seconds=150,
        arrivals_s=40,
        restart_at_s=75,
        round_s=(40, 90),
        review_share=0.3,
        board_share=0.1,
        daily_every_s=2,
    ),
    "restart": Plan(players=3000, seconds=55, arrivals_s=35, restart_at_s=50),
    "start": Plan(
        players=290 * 4, seconds=20, arrivals_s=10, room_size=(4, 4), start_together=True
    ),
}


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(PLANS)), default="evening")
@click.option("--players", type=click.IntRange(4, 8000), help="Instead of the plan's number.")
@click.option("--seconds", type=click.IntRange(10, 600), help="Stretch or shorten the plan.")
@click.option("--no-stock", is_flag=True, help="Run without a stock of deals.")
@click.option("--revision", metavar="REV", help="Run this git revision, without a stock.")
def main(
    name: str, players: int | None, seconds: int | None, no_stock: bool, revision: str | None
) -> None:
    allow_more_open_files()
    plan = PLANS[name]
    plan = replace(plan, players=players or plan.players).lasting(seconds or plan.seconds)
    stock = 0 if no_stock or revision else STOCK
    program = rig.install(revision) if revision else rig.PROGRAM
    with rig.timed(program, CANFIELD_DEAL_STOCK=str(stock)) as (server, pauses):
        if stock:
            asyncio.run(_fill_stock(server, rooms=len(list(plan.sizes()))))
        with _sampling_memory(server) as memory:
            report = _play(plan, server)
        figures = _figures(report, pauses())
    figures |= {"idle_mb": round(memory[0] / rig.MB), "peak_mb": round(max(memory) / rig.MB)}
    click.echo(json.dumps(figures, indent=2))
    if figures["moves_lost"]:
        raise click.ClickException(f"{figures['moves_lost']} moves were lost.")
    if figures.get("sockets_still_out"):
        raise click.ClickException(f"{figures['sockets_still_out']} sockets never came back.")
    if not report["finished"] or figures["moves_audited"] != figures["moves_made"]:
        raise click.ClickException("Some rounds never closed, so their moves were not checked.")


async def _fill_stock(server: rig.Running, rooms: int) -> None:
    """Gives the server the stock that it would have after an earlier evening like this one."""
    played = Counter({DEAL_KINDS[0]: rooms})
    deals = winnable_deals(capacity(DEAL_KINDS[0], STOCK, rooms))
    async with open_database(f"unix://{server.data_dir / private_redis.SOCKET}") as db:
        stock = DealStock(db)
        await stock.peaks(played)
        # The rooms play only easy deals. The other kinds are stocked so that no refill starts.
        for kind in DEAL_KINDS:
            wanted = deals[: capacity(kind, STOCK, played[kind])]
            await asyncio.gather(*(stock.add(kind, deal) for deal in wanted))


@contextmanager
def _sampling_memory(server: rig.Running) -> Iterator[list[float]]:
    samples, stop = [server.memory_bytes()], threading.Event()

    def sample() -> None:
        while not stop.wait(1):
            samples.append(server.memory_bytes())

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        stop.set()
        thread.join()


def _play(plan: Plan, server: rig.Running) -> Figures:
    words = node("evening", server.url, json.dumps(asdict(plan) | {"sizes": list(plan.sizes())}))
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as generator:
        while (line := generator.stdout.readline()) == "restart\n":
            server.stop()
            server.start()
    if not line:
        raise click.ClickException("The load generator failed.")
    return json.loads(line)


def _figures(report: Figures, pauses: list[list[float]]) -> Figures:
    began, ended = report["span"]
    restart = report["restart"]
    down, back = restart["span"] if restart else (0, 0)

    def measured(spans: list[list[float]]) -> list[list[float]]:
        """Leaves out the spans that touch the restart, and those that begin after the end."""
        return [s for s in spans if began <= s[0] <= ended and not (s[0] < back and s[1] > down)]

    def lengths(spans: list[list[float]]) -> list[float]:
        return [span[1] - span[0] for span in measured(spans)]

    acks, cards = lengths(report["acks"]), lengths(report["cards"])
    since, until, cpu_ms, gc_ms = max(
        measured(pauses), key=lambda pause: pause[1] - pause[0], default=(began, began, 0, 0)
    )
    figures = {
        "countdown_ms": COUNTDOWN_MS,
        "start_to_cards_p50_ms": rig.percentile(cards, 50),
        "start_to_cards_max_ms": round(max(cards)) if cards else None,
        "ack_p50_ms": rig.percentile(acks, 50),
        "ack_p99_ms": rig.percentile(acks, 99),
        "longest_pause_ms": round(until - since),
        "longest_pause_cpu_ms": round(cpu_ms),
        "longest_pause_gc_ms": round(gc_ms),
        "longest_pause_at_s": round((since - began) / 1000),
        "generator_longest_pause_ms": round(report["generator"]["longest_pause_ms"]),
        "generator_cores": round(report["generator"]["cpu_s"] * 1000 / (ended - began), 2),
    }
    if restart:
        figures |= {
            "all_back_s": None if restart["still_out"] else round((back - down) / 1000, 1),
            "ack_p99_from_15_s_after_ms": rig.percentile(
                [end - start for start, end in report["acks"] if down + 15_000 <= start <= ended],
                99,
            ),
            "sockets_at_restart": restart["sockets"],
            "sockets_still_out": restart["still_out"],
        }
    return figures | report["counts"]


if __name__ == "__main__":
    main()
