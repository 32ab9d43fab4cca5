"""The list of features. Below its routes, each imports only from those before it."""

from canfield_race.features.admin import duties as admin
from canfield_race.features.challenges import duties as challenges
from canfield_race.features.deals import duties as deals
from canfield_race.features.door import duties as door
from canfield_race.features.duties import Duties, NoDuties
from canfield_race.features.group_deals import duties as group_deals
from canfield_race.features.groups import duties as groups
from canfield_race.features.leaderboards import duties as leaderboards
from canfield_race.features.lobby import duties as lobby
from canfield_race.features.matches import duties as matches
from canfield_race.features.notifications import duties as notifications
from canfield_race.features.players import duties as players
from canfield_race.features.profiles import duties as profiles
from canfield_race.features.records import duties as records
from canfield_race.features.reports import duties as reports
from canfield_race.features.seasons import duties as seasons

FEATURES: dict[str, Duties] = {
    "players": players,
    "admin": admin,
    "door": door,
    "records": records,
    "reports": reports,
    "profiles": profiles,
    "deals": deals,
    "matches": matches,
    "daily": NoDuties(),
    "groups": groups,
    "seasons": seasons,
    "group_deals": group_deals,
    "leaderboards": leaderboards,
    "challenges": challenges,
    "notifications": notifications,
    "lobby": lobby,
    "home": NoDuties(),
    "status": NoDuties(),
}
