"""Making, listing and dismissing reports. No answer says who made one, as an admin can be named."""

from canfield_race.features.admin.service import log
from canfield_race.features.players import service as players
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.records.store import RecordStore
from canfield_race.features.reports.rules import StoredReport, with_report
from canfield_race.features.reports.store import ReportStore
from canfield_race.storage import DAY_S, Database, random_id
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.reports import NewReport, Report


async def make(db: Database, reporter: str, about: NewReport) -> None:
    if await db.quotas.count("new reports", reporter, DAY_S) > limits.REPORTS_PER_DAY:
        raise Refusal(
            "rate_limited", "You have sent many reports today. Try again tomorrow.", case="reports"
        )
    if about.player == reporter:
        raise Refusal("own_report", "You can't report yourself.")
    await players.account_of(db, about.player)
    day = None
    if about.record is not None:
        record = await RecordStore(db).as_stored(about.record)
        if not (day := record.day) or record.runs[0].player != about.player:
            raise Refusal("no_such_daily", "That is not one of this player's dailies.")
    new = StoredReport(random_id(), db.clock.now(), about.player, (reporter,), about.record, day)
    await ReportStore(db).change(lambda waiting: with_report(waiting, new))


async def waiting(db: Database) -> list[Report]:
    """A guest who expires is not erased, so the reports about them are dropped here."""
    reports = await ReportStore(db).waiting()
    people = await PlayerStore(db).look_up(each.player for each in reports)
    if gone := {player for player, person in people.items() if person.deleted}:
        await ReportStore(db).remove(lambda each: each.player in gone)
    return [
        Report(
            id=each.id,
            at=each.at,
            player=each.player,
            name=people[each.player].name,
            record=each.record,
            day=each.day,
            reporters=len(each.reporters),
            renamed=each.renamed,
        )
        for each in reports
        if each.player not in gone
    ]


async def dismiss(db: Database, by: str | None, report_id: str) -> None:
    """A report that has already gone is no error, since another admin may have been quicker."""
    for report in await ReportStore(db).waiting():
        if report.id == report_id:
            await ReportStore(db).remove(lambda each: each.id == report_id)
            await log(db, by, "close_report", player=report.player)
