"""Times every route, socket, page and command, beside a racer in another room.

The list comes from the application, and a whole sweep fails if it has not timed all of it.
calls.py says how each is called, and stores.py what the server holds meanwhile.
"""

import asyncio
import shutil
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import calls
import click
import httpx
import rig
from click.testing import CliRunner
from fastapi.routing import iter_route_contexts
from redis import Redis
from stores import Store
from timing import PATIENCE_S, Caller, Span, racing

from canfield_race import cli
from canfield_race.api.app import create_app
from canfield_race.api.transport.connection_limits import allow_more_open_files
from canfield_race.features.records.store import RecordStore
from canfield_race.maintenance.migration import migrate
from canfield_race.settings import ServerSettings
from canfield_race.storage import private_redis
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import client_message

LIMIT_MS = 100
MAY_TAKE_LONGER = (
    *("RUN ", "crowd: ", "jobs: "),
    *("GET /api/admin/players$", "GET /api/admin/groups$", "/reviews/", "/hint"),
    *("/export", ".xlsx", ".csv", "/backups/latest"),
)
"""Parts of the names of searches, exports and what is no single request. A name ends at ``$``."""

TAKE_MINUTES = "backups", "backup", "restore"
"""Beyond the usual size, these are timed only if ``--only`` names them."""


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--scale",
    "scales",
    type=click.FloatRange(0, 20, min_open=True),
    multiple=True,
    default=(0.1, 10),
    help="A store's size, as a multiple of the usual one. It can be given several times.",
)
@click.option("--times", type=click.IntRange(1, 1000), default=20, help="Of each GET route.")
@click.option(
    "--only", multiple=True, help="Part of a GET route, or of a scene's or command's name."
)
@click.option(
    "--keep", type=click.Path(file_okay=False, path_type=Path), help="The stores go here."
)
@click.option("--all", "everything", is_flag=True, help="Show every call, not only the slow ones.")
def main(
    scales: tuple[float, ...],
    times: int,
    only: tuple[str, ...],
    keep: Path | None,
    everything: bool,
) -> None:
    allow_more_open_files()
    timed: set[str] = set()
    for scale in scales:
        with tempfile.TemporaryDirectory() as scratch:
            store, began = Store(scale), time.monotonic()
            built = (keep or Path(scratch)) / f"{scale:g}-{store.today}"
            if not built.exists():
                _build(store, Path(scratch, "building"))
                shutil.copytree(Path(scratch, "building", "appendonlydir"), built)
            shutil.copytree(built, Path(scratch, "data", "appendonlydir"))
            ready = time.monotonic()
            rows = _sweep(store, Path(scratch, "data"), times, only)
        took = f"built in {ready - began:.0f} s, swept in {time.monotonic() - ready:.0f} s"
        click.echo(f"\n{scale:g} times the usual store, {took}")
        _report(rows, everything or bool(only))
        timed.update(row.name for row in rows)
    if not only and min(scales) <= 1 and (missing := sorted(_all_calls() - timed)):
        raise click.ClickException(f"Add these to bench/calls.py: {', '.join(missing)}")


@cache
def _routes() -> dict[str, list[str]]:
    """Each route, page and socket, with the names in its query."""
    app = create_app(ServerSettings(), "", None)
    described, found = app.openapi()["paths"], {}
    for route in iter_route_contexts(app.routes):
        if route.path in ("/static", "/ws/{path:path}"):  # These serve files, and a refusal.
            continue
        for method in (route.methods or {"SOCKET"}) - {"HEAD"}:
            path = route.path_format or route.path
            given = described.get(path, {}).get(method.lower(), {}).get("parameters", ())
            found[f"{method} {path}"] = [each["name"] for each in given if each["in"] == "query"]
    return found


def _all_calls() -> set[str]:
    def commands(group: click.Group) -> Iterator[str]:
        context = click.Context(group)
        for name in group.list_commands(context):
            inner = group.get_command(context, name)
            below = commands(inner) if isinstance(inner, click.Group) else [""]
            yield from (f"{name} {each}".strip() for each in below)

    messages = client_message.json_schema()["discriminator"]["mapping"]
    return {*_routes(), *(f"SEND {m}" for m in messages), *(f"RUN {c}" for c in commands(cli.main))}


def _build(store: Store, folder: Path) -> None:
    async def fill(url: str) -> None:
        await migrate(url)
        async with open_database(url) as db:
            await store.fill(db)

    with private_redis.run(folder) as url, Redis.from_url(url) as redis:
        asyncio.run(fill(url))
        while redis.info("persistence")["aof_rewrite_in_progress"]:
            time.sleep(0.1)


class Row(NamedTuple):
    name: str
    calls: int
    p50: float
    p99: float
    cpu_ms: float
    """The mean for the server's main process and its Redis."""
    racer_ms: float
    """The longest wait of a move that overlapped one of the calls."""

    @property
    def is_slow(self) -> bool:
        return self.p99 > LIMIT_MS and not any(part in f"{self.name}$" for part in MAY_TAKE_LONGER)


def _sweep(store: Store, folder: Path, times: int, only: tuple[str, ...]) -> list[Row]:
    def is_wanted(name: str) -> bool:
        if only:
            return any(part in name for part in only)
        return store.scale <= 1 or name not in TAKE_MINUTES

    settings = rig.SETTINGS | {"CANFIELD_PASSPHRASE": calls.PASSPHRASE, "TZ": "UTC"}
    settings |= {"CANFIELD_BACKUP_DIR": "" if is_wanted("backups") else "none"}
    server = rig.Running(
        lambda port, data: [rig.PROGRAM, "serve", "--port", port, "--data-dir", data],
        settings,
        folder,
    )

    async def over_the_network() -> Caller:
        async with (
            open_database(f"unix://{folder}/redis.sock") as db,
            httpx.AsyncClient(base_url=server.url, timeout=PATIENCE_S, trust_env=False) as client,
        ):
            call = Caller(server, db, client, store, times)
            for scene in calls.BEFORE_READS:
                if scene in calls.NEEDED or is_wanted(scene.__name__):
                    await scene(call)
            for route, queries in _routes().items():
                if (
                    route.startswith("GET")
                    and route not in calls.READ_IN_SCENES
                    and is_wanted(route)
                ):
                    await calls.read(call, route, queries)
            record = await RecordStore(db).get(store.big_record)
            (folder / "record.json").write_text(record.model_dump_json())
            for scene in calls.AFTER_READS:
                if is_wanted(scene.__name__):
                    await scene(call)
        return call

    began = time.monotonic()
    server.start()
    try:
        httpx.get(f"{server.url}/healthz", timeout=PATIENCE_S, trust_env=False)
        started = Span(began, time.monotonic())
        with racing(server.url, calls.PASSPHRASE, folder / "racer.txt") as waits:
            call = asyncio.run(over_the_network())
            for name, words in calls.command_lines(call).items():
                if is_wanted(name):
                    _run(call, name, words)
    finally:
        server.stop()
    if "Traceback" in (log := server.log.read_text()):
        raise click.ClickException(log)
    spans = {"RUN serve": [started]} | call.spans
    return [_row(name, each, waits) for name, each in spans.items()]


def _run(call: Caller, name: str, words: list[object]) -> None:
    """It runs in this process, so its time leaves out Python's start and the imports."""
    with call.timing(f"RUN {name}"):
        done = CliRunner().invoke(
            cli.main, [*name.split(), *map(str, words)], catch_exceptions=False
        )
    if done.exit_code:
        raise click.ClickException(f"{name}: {done.output}")


def _row(name: str, spans: list[Span], waits: list[Span]) -> Row:
    times = [span.ms for span in spans]
    met = (w.ms for s in spans for w in waits if w.began < s.ended and s.began < w.ended)
    p50, p99 = (rig.percentile(times, percent) or 0 for percent in (50, 99))
    cpu_ms = sum(span.cpu_s for span in spans) * 1000 / len(spans)
    return Row(name, len(spans), p50, p99, cpu_ms, max(met, default=0))


def _report(rows: list[Row], everything: bool) -> None:
    click.echo(f"{'':62}{'calls':>6}{'p50':>7}{'p99':>7}{'CPU':>7}{'racer':>7}  (ms)")
    for row in sorted(rows, key=lambda row: -row.p99):
        if everything or row.is_slow or row.racer_ms > LIMIT_MS or row.p99 > 10 * LIMIT_MS:
            mark = "!" if row.is_slow or row.racer_ms > LIMIT_MS else ""
            click.echo(
                f"{mark:2}{row.name:60}{row.calls:6}" + "".join(f"{n:7.0f}" for n in row[2:])
            )
    slow, worst = sum(row.is_slow for row in rows), max(row.racer_ms for row in rows)
    click.echo(
        f"{len(rows)} kinds of call. Over {LIMIT_MS} ms at p99, apart from searches and exports: "
        f"{slow}. The racer's longest wait: {worst:.0f} ms."
    )


if __name__ == "__main__":
    main()
