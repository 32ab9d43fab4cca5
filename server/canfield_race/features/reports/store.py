"""The reports are one value, so that their number is checked and changed in one step."""

from collections.abc import Callable

from canfield_race.features.reports.rules import StoredReport
from canfield_race.storage import Key, Store

REPORTS = Key("reports", "The reports that wait for an admin, and who made each.")


class ReportStore(Store):
    async def waiting(self) -> list[StoredReport]:
        """The oldest comes first."""
        return await self._load(list[StoredReport], REPORTS()) or []

    async def change(self, change: Callable[[list[StoredReport]], list[StoredReport]]) -> None:
        await self._change(list[StoredReport], REPORTS(), lambda old: change(old or []) or None)

    async def remove(self, unwanted: Callable[[StoredReport], bool]) -> None:
        await self.change(lambda waiting: [each for each in waiting if not unwanted(each)])
