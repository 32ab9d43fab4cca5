"""Every kind of key in ``keys``, grouped by how long it lasts. Each is a pattern for SCAN."""

import fnmatch
import re
from functools import cache

from canfield_race.store import keys

LOGS = keys.log("*")
RECORDS = keys.record("*")
REVIEWS = keys.review("*", "*")
MATCHES = keys.match("*")
PLAYERS = keys.player("*")
CHALLENGES = keys.challenge("*")
DAILY_ROOMS = "daily:*:rooms"
LEADERBOARDS = "leaderboard:*:*"

LASTING = (
    keys.FORMAT,
    keys.MIGRATION_STEPS,
    keys.CODES,
    keys.DUE,
    keys.ALIAS_SECRET,
    keys.ADDRESS,
    keys.ERASURES,
    keys.DAILY_DEALS,
    keys.EARLY_DAILIES,
    keys.LEADERBOARD_CHANGES,
    RECORDS,
    MATCHES,
    PLAYERS,
    CHALLENGES,
    LEADERBOARDS,
    keys.results("*"),
    keys.practice_results("*"),
    keys.reactions("*"),
    keys.mentions("*"),
    keys.match_of("*"),
    keys.matches_of("*"),
    keys.groups_of("*"),
    keys.challenges_of("*"),
    keys.attempts("*"),
    keys.recovery("*"),
    keys.group("*"),
    keys.seasons("*"),
)
"""These need no lifetime, though a guest and a practice record have one."""

EXPIRING = (
    LOGS,
    REVIEWS,
    DAILY_ROOMS,
    keys.RECENT_RACES,
    keys.attempt_room("*", "*"),
    keys.rounds("*"),
    keys.watch("*"),
    keys.practice("*"),
    keys.hints("*"),
    keys.known_deals("*"),
    keys.visits("*"),
)

FLEETING = (
    keys.PUBLIC,
    keys.QUICK,
    keys.REVOCATIONS,
    keys.FAILING_JOBS,
    keys.JOURNAL,
    keys.CLOCK,
    "health:*",
    keys.presence("*"),
    keys.quota("*", "*"),
    keys.link_code("*"),
    keys.pruning("*"),
    keys.deal_stock("*", "*"),
    keys.payer("*"),
    keys.LEADERBOARD_LOG,
    keys.timeline("*"),
    keys.marked("*"),
    keys.summary("*"),
)
"""These describe the present moment or can be rebuilt, so a restore leaves them out."""

ALL = LASTING + EXPIRING + FLEETING


def among(key: str, *patterns: str) -> bool:
    return _any_of(patterns).match(key) is not None


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def tag_of(key: str) -> str:
    """The room's code, or the player's or challenge's id."""
    return key.partition("{")[2].partition("}")[0]
