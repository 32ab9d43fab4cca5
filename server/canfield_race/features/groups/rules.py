"""When a group's game night is."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

LENGTH = timedelta(hours=3)
"""How long a night counts as on, and how long it is in a calendar."""

LENGTH_MS = LENGTH // timedelta(milliseconds=1)

_WEEK = timedelta(weeks=1)


@dataclass(frozen=True, slots=True)
class Night:
    """This class is stored, so a new field needs a default."""

    first: datetime
    """The first night's date and time on the clocks of ``time_zone``."""
    time_zone: str
    weekly: bool
    cancelled: bool = False
    """A cancelled night is kept, so that calendars can be told of it."""
    sequence: int = 0
    """How often the group's night has changed. Calendars keep the version with the highest."""

    def upcoming(self, now: int) -> datetime | None:
        """The night that is on or comes next, on its zone's clocks. None if there are no more.

        A weekly night keeps its time of day. As in iCalendar, a time that the clocks skip is read
        by the offset before the change, and a time that happens twice is the first of the two.
        """
        if self.cancelled:
            return None
        start = self.first.replace(tzinfo=ZoneInfo(self.time_zone))
        if self.weekly:
            local_now = datetime.fromtimestamp(now / 1000, start.tzinfo)
            start += max(0, (local_now - start) // _WEEK - 1) * _WEEK
        while moment_of(start) + LENGTH_MS <= now:
            if not self.weekly:
                return None
            start += _WEEK
        return start


def moment_of(start: datetime) -> int:
    return int(start.timestamp()) * 1000
