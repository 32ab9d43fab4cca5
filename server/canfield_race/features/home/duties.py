"""Home stores nothing. It only reads what other features keep."""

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
