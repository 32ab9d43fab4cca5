"""Which addresses are called, how often somebody is told, and how a notice is worded."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from canfield_race.wire.notifications import NoticeKind

MINUTE_MS, HOUR_MS, DAY_MS = 60_000, 3_600_000, 86_400_000

MOST_A_DAY: Mapping[NoticeKind, int] = {
    "beaten": 4,
    "challenge": 4,
    "gathering": 5,
    "deal": 5,
    "night": 6,
}
"""A kind is not sent once this many notices of any kind have been, so urgent ones still fit."""

REMEMBERED_MS = 8 * DAY_MS
"""This is longer than any deal is open."""
GATHERING_MS = 2 * HOUR_MS
"""Whoever comes to a group's room within this time belongs to the same gathering."""
LOOKING_MS = 45_000
"""Somebody whose page has asked the server for anything this lately is looking at it."""

RETRY_AFTER_S = 5, 30, 120, 600

_PUSH_SERVICE = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]+"
)

# Each of these can begin a mention, a link or markup in some chat. Its full-width form can't.
_HARMLESS = {ord(each): ord(each) + 0xFEE0 for each in "@#<>&*_~`|[]{}\\/:!$%^"} | {
    ord("."): 0x2024
}


def is_push_service(endpoint: str) -> bool:
    """Any player can give an endpoint, so only those of the browsers' makers are called."""
    return _PUSH_SERVICE.fullmatch(endpoint) is not None


class Known(NamedTuple):
    """A piece of news that a player or a chat has had."""

    at: int
    sent: bool
    owed_by: str = ""
    """The job that has yet to deliver it."""


def admits(known: Mapping[str, Known], kind: NoticeKind, now: int) -> bool:
    """Whether the last 24 hours have left room for another notice."""
    sent = sum(each.sent and now - each.at < DAY_MS for each in known.values())
    return sent < MOST_A_DAY[kind]


def still_known(known: Mapping[str, Known], now: int) -> dict[str, Known]:
    return {topic: each for topic, each in known.items() if now - each.at < REMEMBERED_MS}


def gathering_topic(known: Mapping[str, Known], topic: str, now: int) -> str:
    """A gathering has no id, so it is the last one unless that was long ago."""
    recent = (each for each, news in known.items() if now - news.at < GATHERING_MS)
    return next((each for each in recent if each.startswith(topic)), f"{topic} {now}")


def is_worth_retrying(status: int | None) -> bool:
    return status is None or status in (408, 429) or status >= 500


def worded(words: Mapping[str, Mapping[str, str]], language: str, message: str, name: str) -> str:
    """``words`` has each message in every language, by its tag less any region or script."""
    texts = words[message]
    return texts.get(language.partition("-")[0].lower(), texts["en"]).replace("{name}", name)


def harmless(name: str) -> str:
    """The name as it may stand in a chat."""
    return name.translate(_HARMLESS)
