"""Every kind of key in ``keys``, grouped by how long it lasts. Each is a pattern for SCAN."""

import fnmatch
import re
from functools import cache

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

# These stand in until each store has declared its own, which then takes precedence.
for _template in """
format {format}:steps codes due alias-secret address erasures players:deleted
backups:taken daily:deals daily:early leaderboard:changes record:<record> match:<match>
player:{<player>} challenge:{<challenge>} leaderboard:<first>:<last>
leaderboard:<first>:<last>:departed player:{<player>}:results player:{<player>}:practised
player:{<player>}:reactions player:{<player>}:mentions match-of:<record> player:{<player>}:matches
player:{<player>}:groups player:{<player>}:challenges challenge:{<challenge>}:attempts
recovery:<fingerprint> group:<group> {group:<group>}:seasons room:{<code>}:log
review:<record>:<player> daily:<day>:rooms public:races challenge:{<challenge>}:room:<player>
room:{<code>}:rounds watch:<watch_code> player:{<player>}:practice player:{<player>}:hints
player:{<player>}:deals player:{<player>}:visits
""".split():  # noqa: SIM905
    keys.DECLARED.insert(0, keys.Key(_template, "") and keys.DECLARED.pop())

for _template in """
public quick recalls failing {due}:journal {due}:clock backups:restoring room:{<code>}:presence
quota:<action>:<address> link:<fingerprint> pruning:<day> stock:<variant>:<grade>
room:{<code>}:payer {leaderboard:changes}:log <owner>:timeline <owner>:marked <owner>:summary
""".split():  # noqa: SIM905
    keys.DECLARED.insert(0, keys.Key(_template, "", backed_up=False) and keys.DECLARED.pop())


def is_ours(key: str) -> bool:
    return keys.kind_of(key) is not None


def among(key: str, *patterns: str) -> bool:
    return _any_of(patterns).match(key) is not None


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def tag_of(key: str) -> str:
    """The room's code, or the player's or challenge's id."""
    return key.partition("{")[2].partition("}")[0]
