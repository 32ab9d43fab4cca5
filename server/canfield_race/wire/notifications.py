"""What a player is told of by Web Push, and what an admin sees of its delivery."""

from typing import Literal, TypeAlias

from pydantic import Field

from canfield_race.wire.fields import Model

NoticeKind: TypeAlias = Literal["gathering", "deal", "beaten", "challenge", "night"]

_LANGUAGE = r"^[A-Za-z0-9-]{2,35}$"


class PushKeys(Model):
    p256dh: str = Field(max_length=100, repr=False)
    auth: str = Field(max_length=100, repr=False)


class NewSubscription(Model):
    """What a browser's ``PushSubscription`` gives as JSON, and the language of the page."""

    endpoint: str = Field(max_length=2048, repr=False)
    keys: PushKeys
    language: str = Field("en", pattern=_LANGUAGE)


class NoticeChoices(Model):
    off: tuple[NoticeKind, ...] = Field((), max_length=20)
    """The kinds that none of the player's devices gets."""


class Notifications(NoticeChoices):
    subscribed: bool
    """Whether the calling device is."""
    key: str
    """The ``applicationServerKey`` to subscribe with."""


class OwnNotifications(NoticeChoices):
    services: tuple[str, ...] = ()
    """The push service of each subscribed device."""


class NewAnnouncements(Model):
    url: str = Field(max_length=2048, repr=False)
    """The chat's address, in any form that Apprise takes."""
    language: str = Field("en", pattern=_LANGUAGE)


class Announcements(Model):
    service: str | None
    """The name of the chat's service, or null if there is none. Its address is a secret."""


class DeliveryFailure(Model):
    """A push service, or a group's chat, whose latest delivery failed."""

    service: str
    group: str | None
    group_name: str | None
    at: int
    tries: int
    """How many tries in a row have failed."""
    status: int | None
    """A push service's HTTP status, if it answered."""


class DeliveryFailures(Model):
    failures: tuple[DeliveryFailure, ...]
