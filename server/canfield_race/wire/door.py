"""How players came to the server, and which ways in are open."""

from typing import Literal, TypeAlias

from canfield_race.wire.fields import Model
from canfield_race.wire.players import Named

WayIn: TypeAlias = Literal["invitation", "passphrase", "open"]


class Arrival(Model):
    at: int
    way: WayIn
    """It is ``open`` if the server let anybody in at the time."""
    inviter: Named | None
    """Who made the room or the group's link. Somebody else may have passed it on."""


class Newcomer(Named):
    arrival: Arrival
    banned: bool


class Door(Model):
    private: bool
    passphrase_stopped: bool
    newcomers: tuple[Newcomer, ...]
    """The latest comes first."""
