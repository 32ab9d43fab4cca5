"""What a process tells its operator, in the log and the metrics.

No label of a metric holds anything that a client chose.
"""

import asyncio
import logging
import time
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from canfield_race.features import rounds
from canfield_race.features.records.rules import record_of
from canfield_race.live.rooms import Rooms
from canfield_race.room.events import Event, Moved
from canfield_race.room.room import Room
from canfield_race.settings import ServerSettings
from canfield_race.storage import Database, Unavailable
from canfield_race.storage.faults import Fault
from canfield_race.wire.status import BackupStatus

REGISTRY = CollectorRegistry()
_SECONDS = (0.005, 0.02, 0.1, 0.5, 2)
CHECK_EVERY_S = 0.5
_PROXY_HEADERS = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded")

log = logging.getLogger(__name__)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, registry=REGISTRY, multiprocess_mode="livesum")


def _shared_gauge(name: str, meaning: str) -> Gauge:
    """Every process sees the same thing."""
    return Gauge(name, meaning, registry=REGISTRY, multiprocess_mode="livemax")


SOCKETS = _gauge("canfield_sockets", "Open sockets.")
REPLICAS = _gauge("canfield_room_replicas", "Rooms held in memory, once for each process.")
REDIS_LOST = _gauge("canfield_redis_lost", "Processes that can't store a move.")
FAILING_JOBS = _shared_gauge("canfield_failing_jobs", "Jobs that have failed, and are retried.")
BACKUP_FAILING = _shared_gauge("canfield_backup_failing", "1 if the last backup failed.")
BACKUP_TIME = _shared_gauge("canfield_backup_timestamp_seconds", "When the latest was taken.")
MOVES = Counter("canfield_moves", "Moves stored.", registry=REGISTRY)
ROUNDS = Counter("canfield_rounds", "Rounds closed.", ["kind"], registry=REGISTRY)
RESPONSES = Counter("canfield_http_responses", "HTTP responses.", ["status"], registry=REGISTRY)
RESPONSE_TIME = Histogram(
    "canfield_http_seconds", "Time to a response's headers.", buckets=_SECONDS, registry=REGISTRY
)
LOOP_LAG = Histogram(
    "canfield_loop_lag_seconds", "How late a timer fires.", buckets=_SECONDS, registry=REGISTRY
)
REDIS_TIME = Histogram(
    "canfield_redis_seconds", "A round trip to Redis.", buckets=_SECONDS, registry=REGISTRY
)


def count_moves(stored: list[Event]) -> None:
    for event in stored:
        if isinstance(event, Moved):
            MOVES.inc(len(event.moves))


def note_backups(status: BackupStatus) -> None:
    BACKUP_FAILING.set(status.trouble is not None)
    BACKUP_TIME.set(status.latest.at / 1000 if status.latest else 0)


class Measured:
    """Counts and times HTTP responses."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began = time.monotonic()

        async def send_counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                RESPONSES.labels(message["status"]).inc()
                RESPONSE_TIME.observe(time.monotonic() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_counted)
        except Exception:
            RESPONSES.labels(500).inc()  # Starlette's outermost middleware sends that response.
            raise


async def record_and_report(db: Database, room: Room) -> None:
    """Several processes may record one round. Only the first logs and counts it."""
    record = record_of(room)
    if await rounds.record_round(db, room, record):
        ROUNDS.labels(record.kind).inc()
        facts = {
            "record": record.id,
            "kind": record.kind,
            "runs": len(record.runs),
            "moves": sum(len(run.moves) for run in record.runs),
            "seconds": round((record.closed_at - record.started_at) / 1000),
        }
        log.info("Round closed", extra=facts)


async def watch(db: Database, rooms: Rooms) -> None:
    """Log each cause of an outage once, and then its end."""
    lost_at: float | None = None
    told: set[Fault] = set()
    while True:
        due = time.monotonic() + CHECK_EVERY_S
        await asyncio.sleep(CHECK_EVERY_S)
        woke = time.monotonic()
        LOOP_LAG.observe(max(woke - due, 0))
        REPLICAS.set(rooms.held)
        if fault := await db.health.check():
            lost_at = lost_at or woke
            if fault not in told:
                told.add(fault)
                log.error("Redis lost", extra=fault._asdict())
        else:
            REDIS_TIME.observe(time.monotonic() - woke)
            if lost_at is not None:
                log.info("Redis back", extra={"seconds": round(woke - lost_at, 1)})
            lost_at, told = None, set()
            with suppress(Unavailable):
                FAILING_JOBS.set(await db.jobs.count_failing())
        REDIS_LOST.set(lost_at is not None)


class UntrustedProxies:
    """Warns once of a proxy that hides its clients' addresses, so that they share one's limits."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._looking = settings.trusted_proxies != ""  # The operator chose to trust none.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._looking and scope["type"] == "http" and _hides_its_client(scope):
            self._looking = False
            facts = {
                "cause": "A request came through a proxy that isn't trusted, or that sets no "
                "X-Forwarded-For. Everybody behind it shares one address's limits, so one "
                "guest's wrong passphrases can lock all newcomers out.",
                "remedy": "If the proxy is yours, have it set that header, and give its address "
                "as --trusted-proxies (CANFIELD_TRUSTED_PROXIES). docs/operating.md has more.",
            }
            log.warning("A proxy is not trusted", extra=facts)
        await self._app(scope, receive, send)


def _hides_its_client(scope: Scope) -> bool:
    """From a trusted proxy, uvicorn has already taken the client's address out of the header."""
    headers = Headers(scope=scope)
    if not (scope["client"] and any(name in headers for name in _PROXY_HEADERS)):
        return False
    return scope["client"][0] not in ",".join(headers.getlist("x-forwarded-for"))
