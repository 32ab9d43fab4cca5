"""Measures our server beside Colyseus and a bare echo, under the same recorded games."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any

import click
import psutil
import rig
from generator import node, recorded_games
from redis import Redis

from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.storage import private_redis

Figures = dict[str, Any]
Start = Callable[[], AbstractContextManager[rig.Running]]


def _echo() -> AbstractContextManager[rig.Running]:
    return rig.serve(lambda port, _: [sys.executable, rig.BENCH / "echo.py", port])


def _colyseus(*arguments: object) -> AbstractContextManager[rig.Running]:
    return rig.serve(
        lambda port, _: node("colyseus-server", port, *arguments), NODE_ENV="production"
    )


@contextmanager
def _colyseus_with_redis() -> Iterator[rig.Running]:
    """Its Redis is started by the same code as ours, so it syncs every write to disk too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        private_redis.run(Path(folder)) as url,
        Redis.from_url(url) as redis,
        _colyseus(Path(folder, private_redis.SOCKET)) as server,
    ):
        server.companions.append(psutil.Process(redis.info()["process_id"]))
        yield server


SERVERS: dict[str, Start] = {
    "ours": rig.ours,
    "colyseus-redis": _colyseus_with_redis,
    "colyseus": _colyseus,
    "echo": _echo,
}
PROTOCOLS = {"baseline": "ours", "colyseus-redis": "colyseus"}
"""The protocol that a server speaks, where that is not its own name."""
RATIOS = {"colyseus": "", "colyseus-redis": "_redis", "baseline": "_baseline"}
"""The servers that ours is compared with, and how each one's ratios are named."""
COMPARED = {
    "cpu_ratio": "cpu_us",
    "memory_ratio": "socket_kb",
    "total_memory_ratio": "total_mb",
    "ack_p50_ratio": "ack_p50_ms",
    "ack_p99_ratio": "ack_p99_ms",
    "standings_p50_ratio": "standings_p50_ms",
}


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="One small load, without the echo.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, for the last load.")
@click.option("--racers", type=click.IntRange(4, 20_000), multiple=True, help="A load to run.")
@click.option("--seconds", type=click.IntRange(1, 40), help="How long each is measured.")
@click.option("--only", type=click.Choice(list(SERVERS)), multiple=True, help="A server to run.")
@click.option("--baseline", metavar="REV", help="Also measure this git revision, or checkout.")
@click.option("--repeat", type=click.IntRange(1, 20), default=1, help="Runs to take medians of.")
@click.option("--chart", type=Path, help="Also draw the figures, to this SVG file.")
def main(
    quick: bool,
    as_json: bool,
    racers: tuple[int, ...],
    seconds: int | None,
    only: tuple[str, ...],
    baseline: str | None,
    repeat: int,
    chart: Path | None,
) -> None:
    if any(load % 4 for load in racers):
        raise click.BadParameter("Rooms seat four, so give a multiple of 4.", param_hint="--racers")
    allow_more_open_files()
    names = only or [name for name in SERVERS if not (quick and name == "echo")]
    servers = {name: SERVERS[name] for name in names}
    if baseline:
        servers = _with_baseline(servers, baseline)
    rows = []
    for load in racers or ((1000,) if quick else (400, 1500, 4000)):
        runs: dict[str, list[Figures]] = {name: [] for name in servers}
        # The servers take turns, so that a slow spell on the machine affects them all.
        for _ in range(repeat):
            for name, start in servers.items():
                runs[name].append(_measure(name, start, load, seconds or (4 if quick else 10)))
        rows += [{"server": name, "racers": load} | _medians(runs[name]) for name in servers]
    if as_json:
        summary = _summary({row["server"]: row for row in rows})
        click.echo(json.dumps(summary | {"runs": rows}))
    else:
        click.echo(_table(rows))
        for load, of_load in groupby(rows, lambda row: row["racers"]):
            click.echo(f"\nWith {load} racers:")
            for name, value in _summary({row["server"]: row for row in of_load}).items():
                click.echo(f"{name}: {value}")
    if chart:
        from chart import draw

        draw(rows, chart)


def _with_baseline(servers: dict[str, Start], revision: str) -> dict[str, Start]:
    """For a revision, both versions run without the development packages, which take memory."""
    if (python := Path(revision, ".venv/bin/python")).exists():
        # Here both run with the development packages, each from its own checkout.
        return servers | {"baseline": partial(rig.ours, program=[python, "-m", "canfield_race"])}
    try:
        baseline = partial(rig.ours, program=[rig.install(revision)])
        program = rig.install(rig.last_change_of_dependencies())
    except subprocess.CalledProcessError:
        raise click.ClickException(f"Can't install {revision}: see the error above.") from None
    ours = partial(rig.ours, program=[program], PYTHONPATH=str(rig.BENCH.parent / "server"))
    return servers | {"ours": ours, "baseline": baseline}


def _measure(name: str, start: Start, racers: int, seconds: int) -> Figures:
    games = recorded_games()
    with start() as server:
        idle_bytes = server.memory_bytes()
        words = node("load", PROTOCOLS.get(name, name), server.url, games, racers, seconds)
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as load:
            load.stdout.readline()
            cpu_before = server.cpu_seconds()
            report = load.stdout.readline()
            cpu, total_bytes = server.cpu_seconds() - cpu_before, server.memory_bytes()
    if not report:
        raise click.ClickException(f"The load on {name} failed.")
    result = json.loads(report)
    return {
        "cpu_us": round(cpu / result["moves"] * 1e6),
        "idle_mb": round(idle_bytes / rig.MB),
        "total_mb": round(total_bytes / rig.MB),
        "socket_kb": round((total_bytes - idle_bytes) / racers / 1024, 1),
    } | {
        f"{what}_p{percent}_ms": rig.percentile(result[what], percent)
        for what in ("ack", "standings")
        for percent in (50, 99)
        if result[what]
    }


def _medians(runs: list[Figures]) -> Figures:
    """Each figure's median, and under ``spread`` its lowest and highest value."""
    columns = {name: [run[name] for run in runs] for name in runs[0]}
    medians = {name: round(median(values), 1) for name, values in columns.items()}
    return medians | {"spread": {name: (min(each), max(each)) for name, each in columns.items()}}


def _summary(rows: dict[str, Figures]) -> Figures:
    if not (ours := rows.get("ours")):
        return {}
    return {
        ratio + suffix: round(ours[figure] / rows[other][figure], 2)
        for other, suffix in RATIOS.items()
        for ratio, figure in COMPARED.items()
        if other in rows and rows[other][figure] > 0
    } | {name: ours.get(name) for name in ("ack_p99_ms", "standings_p99_ms")}


def _table(rows: list[Figures]) -> str:
    def cell(row: Figures, name: str) -> str:
        low, high = row["spread"].get(name, (0, 0))
        return f"{row.get(name, '')}" + (f" ({low} to {high})" if low != high else "")

    names = [name for name in max(rows, key=len) if name != "spread"]
    lines = [names, *([cell(row, name) for name in names] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)


if __name__ == "__main__":
    main()
