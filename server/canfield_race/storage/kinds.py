"""Every kind of key in ``keys``, grouped by how long it lasts. Each is a pattern for SCAN."""

import fnmatch
import re
from functools import cache

from canfield_race.engine.variants import VARIANTS
from canfield_race.storage import keys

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
    keys.CLOCK,
    keys.ALIAS_SECRET,
    keys.ADDRESS,
    keys.ERASURES,
    keys.DELETED,
    keys.BACKUPS,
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
    keys.RESTORING,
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

_ID, _FINGERPRINT, _DAY = "[0-9a-f]{24}", "[0-9a-f]{64}", r"\d{4}-\d\d-\d\d"

_FIRST_PARTS = {
    "": rf"(player|challenge):\{{{_ID}\}}:.+",
    **dict.fromkeys(("record:", "review:", "match:", "match-of:", "watch:"), _ID),
    **dict.fromkeys(("player:{", "challenge:{", "group:", "{group:"), _ID),
    **dict.fromkeys(("link:", "recovery:"), _FINGERPRINT),
    **dict.fromkeys(("daily:", "leaderboard:", "pruning:"), _DAY),
    "room:{": "[0-9A-Z]{9,}",
    "stock:": "|".join(map(re.escape, VARIANTS)),
    "quota:": "[a-z-]+( [a-z-]+)+|reactions",
    "health:": "(?!)",  # It is deleted as it is written, so no scan meets one of ours.
}
"""What a kind's first ``*`` stands for, by the text before it. If that is not here, anything."""


def is_ours(key: str) -> bool:
    """Another program may share the database, and its ``group:42`` is none of our groups."""
    return _OURS.fullmatch(key) is not None


def _exactly(kind: str) -> str:
    start, *rest = kind.split("*")
    first_part = f"({_FIRST_PARTS.get(start, '.*')})" if rest else ""
    return re.escape(start) + first_part + ".*".join(map(re.escape, rest))


_OURS = re.compile("|".join(map(_exactly, ALL)))


def among(key: str, *patterns: str) -> bool:
    return _any_of(patterns).match(key) is not None


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def tag_of(key: str) -> str:
    """The room's code, or the player's or challenge's id."""
    return key.partition("{")[2].partition("}")[0]
