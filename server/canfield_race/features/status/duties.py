"""The list of who is online holds only ids, for a few seconds, and checks them when read."""

from canfield_race.features.duties import Duties, nothing

DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=nothing,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    merge=nothing,
    erase=nothing,
    prune=nothing,
)
