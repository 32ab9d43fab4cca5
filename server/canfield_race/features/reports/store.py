"""The reports are one value, so that their number is checked and changed in one step."""

from collections.abc import Callable

from msgspec import json

from canfield_race.features.reports.rules import StoredReport
from canfield_race.storage import Key, Store

REPORTS = Key("reports", "The reports that wait for an admin, and who made each.")


def _decode(stored: str | None) -> list[StoredReport]:
    return json.decode(stored or "[]", type=list[StoredReport])


class ReportStore(Store):
    async def waiting(self) -> list[StoredReport]:
        """The oldest comes first."""
        return _decode(await self._redis.call("GET", REPORTS()))

    async def change(self, change: Callable[[list[StoredReport]], list[StoredReport]]) -> None:
        def changed(stored: str | None) -> str | None:
            reports = change(_decode(stored))
            return json.encode(reports).decode() if reports else None

        await self._redis.update(REPORTS(), changed)

    async def remove(self, unwanted: Callable[[StoredReport], bool]) -> None:
        await self.change(lambda waiting: [each for each in waiting if not unwanted(each)])
