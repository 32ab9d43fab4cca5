"""What each process counts for Prometheus. No label holds anything that a client chose."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from canfield_race.room.events import Event, Moved

REGISTRY = CollectorRegistry()
_SECONDS = (0.005, 0.02, 0.1, 0.5, 2)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, registry=REGISTRY, multiprocess_mode="livesum")


SOCKETS = _gauge("canfield_sockets", "Open sockets.")
REPLICAS = _gauge("canfield_room_replicas", "Rooms held in memory, once for each process.")
REDIS_LOST = _gauge("canfield_redis_lost", "Processes that can't store a move.")
FAILING_JOBS = Gauge(
    "canfield_failing_jobs",
    "Jobs that have failed, and have not yet succeeded.",
    registry=REGISTRY,
    multiprocess_mode="livemax",  # Every process counts the same jobs.
)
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
