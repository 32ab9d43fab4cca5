"""A player, their devices and their options."""

from typing import Literal

from pydantic import Field

from canfield_race.wire import limits
from canfield_race.wire.fields import Emoji, Model, Name, ShownEmoji


# The web client keeps these options with a player. One that was never chosen is null.
class DeviceOptions(Model):
    """Each of a player's devices has its own."""

    sound: bool | None = None
    streamer: bool | None = None


class Options(DeviceOptions):
    """The calling device's own options, and those that all the player's devices share."""

    fill_gaps: bool | None = None
    send_safe_cards: bool | None = None
    left_handed: bool | None = None
    four_colours: bool | None = None
    large_print: bool | None = None
    lesson_seen: bool | None = None
    theme: Literal["system", "light", "dark"] | None = None
    language: str | None = Field(None, pattern=r"^[A-Za-z0-9-]{2,35}$")
    """A language's tag, or ``browser``."""


class NewPlayer(Model):
    name: Name | None = None
    bot: bool = False
    """A program plays for them, so they stay off the public leaderboards."""
    device: Name | None = None
    passphrase: str | None = Field(None, max_length=2 * limits.PASSPHRASE_LENGTH, repr=False)
    """A private server needs this or ``invitation``. Letter case and outer spaces are ignored."""
    invitation: str | None = Field(None, repr=False)
    """A room's code, a group's invitation, or the link to either."""


class NewName(Model):
    name: Name


class NewEmoji(Model):
    emoji: Emoji | None
    """Null takes it away."""


class Player(Model):
    id: str
    name: str
    bot: bool = False
    emoji: ShownEmoji = None


class Named(Model):
    player: str
    name: str
    emoji: ShownEmoji = None


class Credentials(Player):
    token: str


class Session(Model):
    player: Player | None
    base_url: str | None
    """What shared links start with, where that is not the page's own origin."""
    options: Options | None = None
    admin: bool = Field(False, exclude_if=lambda admin: not admin)
    """Only an admin is sent this."""


class LinkCode(Model):
    code: str
    expires_at: int
    now: int


class RecoveryKey(Model):
    key: str = Field(max_length=500)


class SignIn(Model):
    secret: str = Field(max_length=500)
    """A link code or a recovery key, as typed or pasted."""
    bring_along: bool = False
    """Merge the caller, if there is one, into the secret's player. They keep their token."""
    device: Name | None = None


class Device(Model):
    id: str
    name: str
    since: int
    current: bool
    options: DeviceOptions = DeviceOptions()


class DeviceList(Model):
    devices: tuple[Device, ...]
    has_recovery_key: bool
    has_draft_key: bool
    """A newer recovery key was made, and has been neither confirmed nor used."""
