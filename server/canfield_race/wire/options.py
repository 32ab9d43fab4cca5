"""The options that the web client keeps with a player. One that was never chosen is null."""

from typing import Literal

from pydantic import Field

from canfield_race.wire.fields import Model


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
    lesson_seen: bool | None = None
    theme: Literal["system", "light", "dark"] | None = None
    language: str | None = Field(None, pattern=r"^[A-Za-z0-9-]{2,35}$")
    """A language's tag, or ``browser``."""
