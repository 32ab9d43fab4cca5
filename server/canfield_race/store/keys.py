"""Every Redis key and channel, with its lifetime. A room's keys share its hash tag."""

from datetime import timedelta

FORMAT_VERSION = 1

ROOM_LIFETIME = timedelta(hours=24)
REVIEW_LIFETIME = timedelta(days=7)
QUICK_LIFETIME = timedelta(minutes=30)

FORMAT = "format"
"""String, for good: the version of everything stored here."""

CODES = "codes"
"""Set, for good: every room code ever issued, so that none is issued twice."""

DUE = "due"
"""Sorted set by time: ``code:round:time``, each until its round is looked at."""

PUBLIC = "public"
"""Hash: a listing for each public room's code, while somebody is in it."""

QUICK = "quick"
"""String, ``QUICK_LIFETIME``: the code of the quick race that is gathering."""

LIMITS = "limit"
"""The prefix of the per-address counters, which last for their window."""

IDLE_CHANNEL = "idle"
"""Silent. It keeps a process's subscriber connection open while no room needs it."""


def log(code: str) -> str:
    """Stream, until ``ROOM_LIFETIME`` after the last visit: the room's events.

    The channel of the same name carries the offset of each append.
    """
    return f"room:{{{code}}}:log"


def presence(code: str) -> str:
    """Hash, ``ROOM_LIFETIME``: when each replica of the room last showed life."""
    return f"room:{{{code}}}:presence"


def rounds(code: str) -> str:
    """Hash, ``ROOM_LIFETIME`` after the last visit: the record id of each closed round."""
    return f"room:{{{code}}}:rounds"


def watch(watch_code: str) -> str:
    """String, ``ROOM_LIFETIME`` after the last visit: the room's code."""
    return f"watch:{watch_code}"


def record(record_id: str) -> str:
    """String, for good: a closed round."""
    return f"record:{record_id}"


def review(record_id: str, player: str) -> str:
    """String, ``REVIEW_LIFETIME``: the solver's review of one run."""
    return f"review:{record_id}:{player}"


def player(player_id: str) -> str:
    """Hash, for good: a player."""
    return f"player:{{{player_id}}}"


def token(token_hash: str) -> str:
    """String, for good: the id of the player whose token has this SHA-256."""
    return f"token:{token_hash}"


def challenge(challenge_id: str) -> str:
    """String, for good: the record and the player whose run is to be beaten."""
    return f"challenge:{{{challenge_id}}}"


def attempts(challenge_id: str) -> str:
    """Hash, for good: each player's first attempt at a challenge."""
    return f"challenge:{{{challenge_id}}}:attempts"


def challenges_of(player_id: str) -> str:
    """Sorted set by time, for good: the challenges that a player has made or tried."""
    return f"player:{{{player_id}}}:challenges"
