"""When rounds must be looked at, so that they close and are recorded with nobody connected."""

from typing import NamedTuple

from canfield_race.store import keys
from canfield_race.store.link import Link


class Appointment(NamedTuple):
    """Its time is part of its name, so that removing one can never remove a newer one."""

    code: str
    round: int
    at: int

    def __str__(self) -> str:
        return f"{self.code}:{self.round}:{self.at}"


class Due:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def add(self, appointment: Appointment) -> None:
        await self._link.call("ZADD", keys.DUE, appointment.at, str(appointment))

    async def remove(self, appointment: Appointment) -> None:
        await self._link.call("ZREM", keys.DUE, str(appointment))

    async def before(self, moment: int, most: int) -> list[Appointment]:
        names = await self._link.call("ZRANGE", keys.DUE, 0, moment, "BYSCORE", "LIMIT", 0, most)
        parts = (name.split(":") for name in names)
        return [Appointment(code, int(round), int(at)) for code, round, at in parts]
