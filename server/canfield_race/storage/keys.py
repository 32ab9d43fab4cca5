"""Kinds of Redis key. Each is declared once, beside the code that uses it."""

import re
from dataclasses import dataclass, field
from datetime import date

from canfield_race.engine.variants import VARIANTS

DAY_S = 24 * 3600

_ID = "[0-9a-f]{24}"

_PART = re.compile(r"<(\w+)>")

_SHAPES = {
    **dict.fromkeys(("record", "match", "group", "challenge", "watch_code"), _ID),
    "deal": rf"{_ID}|\d{{4}}-\d\d-\d\d",
    **dict.fromkeys(("day", "first", "last"), r"\d{4}-\d\d-\d\d"),
    "player": rf"{_ID}|[0-9a-f]{{16}}-deleted|bot-\d+|ghost[-\w]*",
    "code": "[0-9A-Z]{9,}",
    "fingerprint": "[0-9a-f]{64}",
    "variant": "|".join(map(re.escape, VARIANTS)),
    "grade": "[a-z]+",
    "action": "[a-z-]+( [a-z-]+)+|reactions",
    "address": ".+",
    "owner": rf"(player|challenge):\{{{_ID}\}}:[a-z]+",
}
"""What each part of a key looks like. Another program may share the database, and its
``group:42`` is none of our groups."""


@dataclass(frozen=True, slots=True, eq=False)
class Key:
    """A kind of key. Declaring one is all that backups, restores and the manual need."""

    template: str
    """Each ``<part>`` stands for an argument. Keys with the same ``{tag}`` share a hash slot."""
    holds: str
    """What the manual says of it."""
    lifetime_s: int | None = None
    """None if it is kept until something deletes it."""
    backed_up: bool = True
    keeps_player: bool = False
    """A guest who has this key has something to lose, and so doesn't expire."""
    _format: str = field(init=False, repr=False)
    _shape: re.Pattern[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if unknown := set(_PART.findall(self.template)) - _SHAPES.keys():
            raise ValueError(f"{self.template} has parts that are not in _SHAPES: {unknown}")
        shape = _PART.sub(lambda m: f"(?P<{m[1]}>{_SHAPES[m[1]]})", re.escape(self.template))
        object.__setattr__(self, "_shape", re.compile(shape))
        object.__setattr__(self, "_format", _PART.sub("%s", self.template))
        DECLARED.append(self)

    def __call__(self, *parts: object) -> str:
        return self._format % parts

    @property
    def pattern(self) -> str:
        """What SCAN needs to find all such keys. It may find others too."""
        return self._format.replace("%s", "*")

    def matches(self, name: str) -> bool:
        return self._shape.fullmatch(name) is not None

    def parts(self, name: str) -> tuple[str, ...]:
        """The arguments from which this key's name was made."""
        if found := self._shape.fullmatch(name):
            return tuple(found.groupdict().values())
        raise ValueError(f"This is no key of the kind {self.template}.")


DECLARED: list[Key] = []
"""Every kind whose module has been imported. Importing ``maintenance`` imports them all."""


def kind_of(name: str) -> Key | None:
    """None if the key is another program's."""
    return next((kind for kind in reversed(DECLARED) if kind.matches(name)), None)


FORMAT_VERSION = 3

_DAY_S = 24 * 3600

ROOM_LIFETIME_S = _DAY_S

REVIEW_LIFETIME_S = 7 * _DAY_S

RECENT_RACE_LIFETIME_S = 7 * _DAY_S

PRACTICE_LIFETIME_S = 30 * _DAY_S

GUEST_LIFETIME_S = 90 * _DAY_S

VISIT_LIFETIME_S = 90 * _DAY_S

DAILY_ROOMS_LIFETIME_S = 2 * _DAY_S

QUICK_LIFETIME_S = 30 * 60

LINK_LIFETIME_S = 5 * 60

OPERATOR_LINK_LIFETIME_S = _DAY_S

REVOCATION_LIFETIME_S = 60

PRUNING_LIFETIME_S = 6 * 3600

INDEX_LIFETIME_S = 30 * _DAY_S

LEADERBOARD_LOG_LIFETIME_S = 3600

JOURNAL_LIFETIME_S = 30

FORMAT = "format"
"""String, for good: the version of everything stored here."""

MIGRATION_STEPS = "{format}:steps"
"""Counter, for good: how many steps of the migration are done. It shares ``FORMAT``'s hash slot."""

CODES = "codes"
"""Set, for good: every room code ever issued, so that none is issued twice."""

DUE = "due"
"""Sorted set by time: the job queue. A job stays in it until it is done."""

JOURNAL = f"{{{DUE}}}:journal"
"""Hash, while a backup runs or ``JOURNAL_LIFETIME_S`` after it dies: what happens meanwhile."""

CLOCK = f"{{{DUE}}}:clock"
"""Hash, for good: the ``skew`` of this Redis's clock, and the steady time when last ``seen``."""

ALIAS_SECRET = "alias-secret"
"""String, for good: the secret from which deleted players' aliases are derived."""

ADDRESS = "address"
"""Hash, for good: the ``last`` address, the last that was ``shared``, and if it was ``private``."""

ERASURES = "erasures"
"""String, until Redis's append-only files are rewritten: a random id for the latest deletion."""

DELETED = "players:deleted"
"""Set, for good: the fingerprints of deleted players' ids, so that no restore brings one back."""

BACKUPS = "backups:taken"
"""Set, for good: the times of the backups that were taken of this data, or that it came from."""

RESTORING = "backups:restoring"
"""String, until a restore has finished: what it keeps of the data that it replaces."""

FAILING_JOBS = "failing"
"""Set, each until it succeeds: the jobs whose failure has been logged."""

PUBLIC = "public"
"""Hash: a listing for each public room's code, while somebody is in it."""

RECENT_RACES = "public:races"
"""Sorted set by time, each for ``RECENT_RACE_LIFETIME_S``: the latest public rounds' record ids."""

QUICK = "quick"
"""String, ``QUICK_LIFETIME_S``: the code of the quick race that is gathering."""

DAILY_DEALS = "daily:deals"
"""Hash, for good: each day's deal."""

EARLY_DAILIES = "daily:early"
"""Set, each until it is served on its day: the days that were dealt while the clock was fast."""

LEADERBOARD_CHANGES = "leaderboard:changes"
"""Counter, for good: changes to the leaderboards. The channel of the same name announces each."""

LEADERBOARD_LOG = f"{{{LEADERBOARD_CHANGES}}}:log"
"""Sorted set by that counter, ``LEADERBOARD_LOG_LIFETIME_S``: whose rows changed lately."""

REVOCATIONS = "recalls"
"""Sorted set by time, each for ``REVOCATION_LIFETIME_S``: players whose sockets must reconnect."""

IDLE_CHANNEL = "idle"
"""A channel with no messages. It holds the subscriber's connection open while nothing else does."""


def health(number: int) -> str:
    """String, deleted as it is written: the health check's proof that Redis can write."""
    return f"health:{number}"


def log(code: str) -> str:
    """Stream, until ``ROOM_LIFETIME_S`` after the last visit: the room's events.

    It doesn't expire while it has a round that is not recorded, other than open-ended practice.
    The channel of the same name carries the offset of each append.
    """
    return f"room:{{{code}}}:log"


def presence(code: str) -> str:
    """Hash, ``ROOM_LIFETIME_S``: the time of each replica's last heartbeat."""
    return f"room:{{{code}}}:presence"


def rounds(code: str) -> str:
    """Hash, ``ROOM_LIFETIME_S`` after the last visit: the record id of each closed round."""
    return f"room:{{{code}}}:rounds"


def payer(code: str) -> str:
    """String, ``ROOM_LIFETIME_S``: the address whose data limit the room's rounds count against."""
    return f"room:{{{code}}}:payer"


def watch(watch_code: str) -> str:
    """String, ``ROOM_LIFETIME_S`` after the last visit: the room's code."""
    return f"watch:{watch_code}"


def quota(action: str, address: str) -> str:
    """Counter, for the limit's window: how much of it an address or a player has used."""
    return f"quota:{action}:{address}"


def deal_stock(variant: str, grade: str) -> str:
    """Set, each until a room takes it: secret deals that nobody has played."""
    return f"stock:{variant}:{grade}"


def pruning(first_day: str) -> str:
    """String, ``PRUNING_LIFETIME_S``: one process's claim to prune what precedes this day."""
    return f"pruning:{first_day}"


def record(record_id: str) -> str:
    """String, for good: a closed round. Practice lasts ``PRACTICE_LIFETIME_S``."""
    return f"record:{record_id}"


def review(record_id: str, player: str) -> str:
    """String, ``REVIEW_LIFETIME_S``: the solver's review of one run."""
    return f"review:{record_id}:{player}"


def match(match_id: str) -> str:
    """Hash, for good: a match's ``record``, and the ``outcome`` that its rounds add up to."""
    return f"match:{match_id}"


def match_of(record_id: str) -> str:
    """String, for good: the id of the match that a round was part of."""
    return f"match-of:{record_id}"


def player(player_id: str) -> str:
    """Hash: a player and their devices. Until they play, ``GUEST_LIFETIME_S`` from a visit."""
    return f"player:{{{player_id}}}"


def results(player_id: str) -> str:
    """Hash, for good: a player's results, by day for dailies and otherwise by record."""
    return f"{player(player_id)}:results"


def mentions(player_id: str) -> str:
    """Set, for good: lasting records that name a player without being among their results."""
    return f"{player(player_id)}:mentions"


def practice(player_id: str) -> str:
    """Sorted set by time, each for ``PRACTICE_LIFETIME_S``: a player's practice records."""
    return f"{player(player_id)}:practice"


def practice_results(player_id: str) -> str:
    """Hash, for good: a player's results in practice, by record. They outlast the records."""
    return f"{player(player_id)}:practised"


def hints(player_id: str) -> str:
    """Sorted set by time, each for ``PRACTICE_LIFETIME_S``: practice runs that had a hint."""
    return f"{player(player_id)}:hints"


def known_deals(player_id: str) -> str:
    """Hash, ``GUEST_LIFETIME_S`` after the last: the record in which a player met each deck."""
    return f"{player(player_id)}:deals"


def reactions(player_id: str) -> str:
    """Hash, for good: for each day, a player's reactions to its results, by group and record."""
    return f"{player(player_id)}:reactions"


def visits(player_id: str) -> str:
    """Sorted set by time, each for ``VISIT_LIFETIME_S``: rooms that may hold a player's name."""
    return f"{player(player_id)}:visits"


def matches_of(player_id: str) -> str:
    """Sorted set by time, for good: the matches that a player has played in or hosted."""
    return f"{player(player_id)}:matches"


def groups_of(player_id: str) -> str:
    """Set, for good: a player's groups."""
    return f"{player(player_id)}:groups"


def link_code(fingerprint: str) -> str:
    """String, ``LINK_LIFETIME_S`` or until used: the player and the device that made a code.

    An operator's code has no device, and lasts ``OPERATOR_LINK_LIFETIME_S``.
    """
    return f"link:{fingerprint}"


def recovery(fingerprint: str) -> str:
    """String, until replaced: the player whom a recovery key signs in."""
    return f"recovery:{fingerprint}"


def group(group_id: str) -> str:
    """String, while it has members: a group."""
    return f"group:{group_id}"


def seasons(group_id: str) -> str:
    """Hash, as long as its group and in the same slot: the group's matches and closed seasons."""
    return f"{{{group(group_id)}}}:seasons"


def daily_rooms(day: date) -> str:
    """Hash, ``DAILY_ROOMS_LIFETIME_S``: each player's room for that day."""
    return f"daily:{day}:rooms"


def leaderboard(first: date, last: date) -> str:
    """Sorted set by score, for good: the public board of a day or a week."""
    return f"leaderboard:{first}:{last}"


def departed(first: date, last: date) -> str:
    """Sorted set by score, for good: deleted players' aliases, for their groups' boards."""
    return f"{leaderboard(first, last)}:departed"


def challenge(challenge_id: str) -> str:
    """String, for good: the record and the player whose run is to be beaten."""
    return f"challenge:{{{challenge_id}}}"


def attempts(challenge_id: str) -> str:
    """Hash, for good: each player's first attempt at a challenge."""
    return f"challenge:{{{challenge_id}}}:attempts"


def attempt_room(challenge_id: str, player_id: str) -> str:
    """String, expiring: the room of a player's latest attempt at a challenge."""
    return f"challenge:{{{challenge_id}}}:room:{player_id}"


def timeline(hash_key: str) -> str:
    """Sorted set by time, ``INDEX_LIFETIME_S``: the fields of a hash of results or attempts."""
    return f"{hash_key}:timeline"


def marked(hash_key: str) -> str:
    """Set, twice ``INDEX_LIFETIME_S``: which results are dailies, or which attempts won."""
    return f"{hash_key}:marked"


def summary(hash_key: str) -> str:
    """Hash, ``INDEX_LIFETIME_S``: the running totals of a player's results."""
    return f"{hash_key}:summary"


def challenges_of(player_id: str) -> str:
    """Sorted set by time, for good: the challenges that a player has made or tried."""
    return f"{player(player_id)}:challenges"
