"""The daily has no duties, because other features keep all that a player has of it."""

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
