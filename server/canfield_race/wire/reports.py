"""Reports of a player's name, or of one of their dailies."""

from datetime import date

from pydantic import Field

from canfield_race.wire.fields import Model


class NewReport(Model):
    player: str = Field(max_length=100)
    record: str | None = Field(None, max_length=100)
    """The record of their daily. Without it, the report is about their name."""


class Report(Model):
    id: str
    at: int
    """When it was first made."""
    player: str
    name: str
    record: str | None
    day: date | None
    reporters: int
    """How many players have made it. The count stops at 10."""
    renamed: bool
    """The name that was reported has been changed since."""


class ReportList(Model):
    reports: tuple[Report, ...]
