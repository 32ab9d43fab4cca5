"""Nothing: what a player has of a daily is kept by ``deals``, ``profiles`` and ``leaderboards``."""

from canfield_race.features.duties import Duties, nothing

DUTIES = Duties(
    round_closed=nothing,
    credit=nothing,
    export=nothing,
    rename=nothing,
    ban=nothing,
    strike=nothing,
    erase=nothing,
    prune=nothing,
)
