"""What the admin's page shows and sends."""

from typing import Literal, TypeAlias

from canfield_race.wire.fields import Model
from canfield_race.wire.players import Named

AdminAction: TypeAlias = Literal[
    "first_admin",
    "appoint",
    "dismiss",
    "link",
    "rename",
    "free_name",
    "ban",
    "lift_ban",
    "strike",
    "lift_strike",
    "merge",
    "delete",
    "change_owner",
    "back_up",
    "download_backup",
    "end_invitations",
    "stop_passphrase",
    "close_report",
    "set_chat",
    "remove_chat",
]


class Deed(Model):
    at: int
    action: AdminAction


class LoggedDeed(Deed):
    by: Named | None
    """Null for the command line."""
    player: Named | None
    group: str | None
    """The group's name, if it still exists."""


class AdminLog(Model):
    deeds: tuple[LoggedDeed, ...]
    """The latest comes first."""
    total: int
