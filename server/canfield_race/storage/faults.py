"""What a failure of Redis means, and what its operator can do about it."""

from typing import NamedTuple, Self

from redis import exceptions

from canfield_race.wire.errors import Refusal


class Fault(NamedTuple):
    """Each is a whole sentence. Neither quotes Redis, whose errors can hold a room's code."""

    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


class Unavailable(Refusal):
    """Redis failed, is full or didn't answer. A write may or may not have happened."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The server can't reach its storage. Try again shortly.")

    @classmethod
    def because(cls, cause: BaseException | None) -> Self:
        failure = cls()
        failure.__cause__ = cause
        return failure

    @property
    def fault(self) -> Fault:
        return diagnose(self.__cause__)


def is_outage(error: BaseException) -> bool:
    """Whether Redis takes no writes at all. The health check logs that, so nothing else need."""
    return isinstance(error, Unavailable) and outage(error.__cause__) is not None


UNREACHABLE = Fault(
    "Redis doesn't answer.",
    "Check that it is running and can be reached. If it keeps stopping, its disk may be full.",
)

READ_ONLY = Fault(
    "Redis is a read-only replica.",
    "Make --redis-url lead to the primary. The server keeps reconnecting, and follows it there.",
)

WRONG_PASSWORD = Fault(
    "Redis refused the login.",
    "Put the right password in --redis-url, as in redis://:PASSWORD@HOST:PORT. "
    "If it has a sign such as % or /, percent-encode it.",
)

FORBIDDEN = Fault(
    "Redis's ACL denies this user a channel, a key or a command that the server needs.",
    "Run `ACL SETUSER NAME allchannels allkeys +@all -@admin +bgrewriteaof`.",
)

HALF_RESTORED = Fault(
    "A restore has not finished, so the data is incomplete.",
    "If it is no longer running, run `canfield-race restore` again, with --replace.",
)

_NO_MASTER = Fault(
    "A part of the Redis cluster has no master.",
    "Find it with `redis-cli --cluster check HOST:PORT`, and start it or promote its replica.",
)

_OUTAGES_BY_CODE = {
    "READONLY": READ_ONLY,
    "MASTERDOWN": READ_ONLY,
    "CLUSTERDOWN": _NO_MASTER,
    "NOREPLICAS": Fault(
        "Redis has too few working replicas to accept writes.",
        "Bring its replicas back, or lower its min-replicas-to-write.",
    ),
    "MISCONF": Fault(
        "Redis can't write to its disk.",
        "Free some space there, or let it write to its folder. Its own log says which.",
    ),
    "OOM": Fault(
        "Redis has used all the memory that it may.",
        "Raise its maxmemory. To store less from now on, set --retention-days.",
    ),
    "BUSY": Fault(
        "Redis is busy with a script that doesn't end.",
        "Stop that with `SCRIPT KILL`, or restart Redis.",
    ),
}

_OUTAGES_BY_TYPE = {
    exceptions.AuthenticationError: WRONG_PASSWORD,
    exceptions.BusyLoadingError: Fault("Redis is loading its data.", "Wait until it has finished."),
    exceptions.MaxClientsReachedError: Fault(
        "Redis takes no more connections.", "Raise its maxclients, or stop some of its clients."
    ),
    exceptions.ClusterError: _NO_MASTER,
    exceptions.RedisClusterException: _NO_MASTER,
    exceptions.ConnectionError: UNREACHABLE,
    exceptions.TimeoutError: UNREACHABLE,
    OSError: UNREACHABLE,
}
"""The first to match is used, so each comes before its base class."""


def outage(error: BaseException | None) -> Fault | None:
    """The fault, if the error shows that Redis takes no writes at all, not just this one."""
    if isinstance(error, exceptions.ResponseError) and (
        fault := _OUTAGES_BY_CODE.get(_code(error))
    ):
        return fault
    return next((each for kind, each in _OUTAGES_BY_TYPE.items() if isinstance(error, kind)), None)


def diagnose(error: BaseException | None) -> Fault:
    if isinstance(error, exceptions.NoPermissionError):
        return FORBIDDEN
    name = _code(error) if isinstance(error, exceptions.ResponseError) else type(error).__name__
    return outage(error) or Fault(f"Redis failed a command ({name}).", "Look in Redis's own log.")


def _code(error: exceptions.ResponseError) -> str:
    """An error that a script has caught and passed on has its code only in its text."""
    return error.status_code or str(error).partition(" ")[0]
