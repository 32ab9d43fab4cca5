"""What the home page shows of a player's groups."""

from datetime import date

from canfield_race.wire.deals import PlayedDeal, WaitingDeal
from canfield_race.wire.fields import Model
from canfield_race.wire.groups import GameNight, GroupRoom, GroupSummary
from canfield_race.wire.leaderboards import Entry, Reacted, WonWeek
from canfield_race.wire.players import Named


class HomeGroup(GroupSummary):
    room: GroupRoom | None
    """Null while nobody is in it."""
    night: GameNight | None


class Aftermath(Model):
    """What has happened to the caller's daily since they played it."""

    day: date
    """Today, or yesterday until they have played today's."""
    beaten_by: tuple[Named, ...]
    """Those of the ten members just above them who finished later. The latest comes first."""
    reactions: tuple[Reacted, ...]


class GroupNews(Model):
    group: str
    places: tuple[Entry, ...]
    """The top of today's daily, and the caller's own place if that is lower."""
    played: int
    """How many results today's board has."""
    aftermath: Aftermath | None
    deal: PlayedDeal | None
    """The newest deal that the caller has played, until two days after it has closed."""
    last_week: WonWeek | None


class Home(Model):
    now: int
    groups: tuple[HomeGroup, ...]
    deals: tuple[WaitingDeal, ...]
    """Those of all their groups that they can still play. The first ends soonest."""
    news: GroupNews | None
    """Null for a player who has no group."""
