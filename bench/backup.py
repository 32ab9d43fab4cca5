"""Racers' acknowledgements while the server takes an automatic backup of a year's data."""

import asyncio
import shutil
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import click
import httpx
import racers
import rig
import year

from canfield_client import Client
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage.database import open_database

MOVES_A_SECOND = 2


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--store",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that year.py has filled. It is copied.",
)
@click.option("--days", default=365, help="To fill, if there is no --store.")
@click.option("--dailies", default=500, help="A day.")
@click.option("--racers", "count", default=20)
@click.option("--seconds", default=10, help="Of the race after the backup, for comparison.")
def main(store: Path | None, days: int, dailies: int, count: int, seconds: int) -> None:
    def command(port: int, folder: Path) -> list[object]:
        return [rig.PROGRAM, "serve", "--port", port, "--data-dir", folder]

    with tempfile.TemporaryDirectory() as folder:
        if store:
            shutil.copytree(store / "appendonlydir", Path(folder, "appendonlydir"))
        server = rig.Running(command, rig.SETTINGS | {"CANFIELD_BACKUP_DIR": ""}, Path(folder))
        server.start()
        try:
            httpx.get(f"{server.url}/healthz", timeout=600)
            asyncio.run(_measure(server, 0 if store else days, dailies, count, seconds))
        finally:
            server.stop()


async def _measure(server: rig.Running, days: int, dailies: int, count: int, seconds: int) -> None:
    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(open_database(f"unix://{server.data_dir}/redis.sock"))
        if days:
            await year.fill(db, days, dailies, dailies // 10)
        admin = await stack.enter_async_context(Client(server.url))
        await PlayerStore(db).update((await admin.become_guest()).id, admin=1)
        http = httpx.AsyncClient(base_url=f"{server.url}/api/admin", timeout=60)
        http.headers["Authorization"] = f"Bearer {admin.token}"
        await stack.enter_async_context(http)

        async def once_backed_up() -> dict:
            while (status := (await http.get("/server")).json())["backups"]["running"]:  # noqa: ASYNC110
                await asyncio.sleep(1)
            return status

        seats = await racers.seat_racers(stack, server.url, count)
        # With a --store, the backup that the server began as it started is still under way.
        (await http.post("/backups")).raise_for_status()
        began, done = time.monotonic(), asyncio.create_task(once_backed_up())
        click.echo(f"During: {await racers.ack_times(seats, 3600, MOVES_A_SECOND, until=done)}")
        status = done.result()
        if trouble := status["backups"]["trouble"]:
            raise click.ClickException(f"The backup failed: {trouble}")
        stored, saved = status["data_bytes"] / 1e6, status["backups"]["latest"]["bytes"] / 1e6
        took = time.monotonic() - began
        click.echo(f"{stored:.0f} MB in Redis became a file of {saved:.0f} MB, in {took:.0f} s")
        click.echo(f"After: {await racers.ack_times(seats, seconds, MOVES_A_SECOND)}")


if __name__ == "__main__":
    main()
