"""Routes for reports: any player makes them, and admins read them."""

from fastapi import APIRouter

from canfield_race.api.identity import Caller
from canfield_race.api.services import App
from canfield_race.features.reports import service as reports
from canfield_race.wire.reports import NewReport, ReportList

router = APIRouter()


@router.post("/reports", status_code=204)
async def make_report(body: NewReport, player: Caller, app: App) -> None:
    """Report another player's name to the admins or, with `record`, one of their dailies."""
    await reports.make(app.db, player.id, body)


@router.get("/admin/reports")
async def list_reports(app: App) -> ReportList:
    """List the reports that are waiting, oldest first."""
    return ReportList(reports=tuple(await reports.waiting(app.db)))


@router.delete("/admin/reports/{report_id}", status_code=204)
async def dismiss_report(report_id: str, admin: Caller, app: App) -> None:
    """Close a report. A ban or a strike closes those that it answers by itself."""
    await reports.dismiss(app.db, admin.id, report_id)
