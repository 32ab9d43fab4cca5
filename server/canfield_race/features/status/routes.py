"""The section of the admin's page that is about the server itself."""

import shutil
from contextlib import suppress
from importlib.metadata import version

from fastapi import APIRouter
from fastapi.responses import FileResponse

from canfield_race.api.downloads import Download
from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.admin import service as admins
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.status.store import data_bytes
from canfield_race.wire.errors import Refusal
from canfield_race.wire.players import Named
from canfield_race.wire.status import ServerStatus

LOW_DISK_BYTES = 200 * 2**20
MOST_NAMED = 100

router = APIRouter()


class Gzipped(Download):
    media_type = "application/gzip"


@router.get("/admin/server")
async def read_status(app: App) -> ServerStatus:
    """Say how the server is doing, who is online, and what its latest backup is."""
    db, free = app.db, None
    if folder := app.settings.private_folder:
        with suppress(OSError):  # The health check finds that the folder is gone.
            free = shutil.disk_usage(folder).free
    online = await app.online.players()
    people = await PlayerStore(db).look_up(sorted(online)[:MOST_NAMED])
    named = [Named(player=id, name=each.name) for id, each in people.items() if each.active]
    return ServerStatus(
        version=version("canfield-race"),
        now=db.clock.now(),
        can_store=not await db.health.shared_check(),
        disk_low=free is not None and free < LOW_DISK_BYTES,
        failing_jobs=await db.jobs.count_failing(),
        online=tuple(sorted(named, key=lambda each: each.name.casefold())),
        more_online=len(online) - len(people),
        data_bytes=await data_bytes(db),
        free_bytes=free,
        backups=await app.backups.status() if app.backups else None,
    )


@router.post("/admin/backups", status_code=204)
async def back_up_now(admin: Caller, app: App) -> None:
    """Begin a backup. `GET /api/admin/server` shows how it goes."""
    if not app.backups:
        raise _no_backup()
    await admins.log(app.db, admin.id, "back_up")
    app.backups.ask()


@router.get("/admin/backups/latest", **Gzipped.documented())
async def download_backup(admin: Caller, app: App) -> FileResponse:
    """Give the latest backup, less its rooms and the deals that were still secret."""
    latest = app.backups and await app.backups.latest()
    if not (latest and latest.redacted.exists()):
        raise _no_backup()
    await admins.log(app.db, admin.id, "download_backup")
    # The name is not that of a backup in the folder, so that this copy can never replace one.
    name = latest.path.name.replace(".jsonl", "-download.jsonl")
    return FileResponse(
        latest.redacted,
        headers={"Cache-Control": "no-store"},
        media_type=Gzipped.media_type,
        filename=name,
    )


def _no_backup() -> Refusal:
    return Refusal("no_such_backup", "The server has no such backup.")
