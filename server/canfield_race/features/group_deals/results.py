"""What the attempts at a group's deal come to: ranks, and a match."""

from collections.abc import Container, Mapping

from canfield_race.features.deals.store import StoredAttempt
from canfield_race.features.group_deals.store import PostedDeal
from canfield_race.features.matches.rules import MatchRecord
from canfield_race.room.match import Entrant, Match, MatchRound
from canfield_race.room.scoring import RoundScore, ranked


def ranks_of(attempts: Mapping[str, StoredAttempt]) -> dict[str, int]:
    """Best first."""
    return ranked({player: (each.order,) for player, each in attempts.items()})


def as_match(
    deal: PostedDeal, attempts: Mapping[str, StoredAttempt], counting: Container[str]
) -> MatchRecord:
    """A closed deal as a match of one round, which has the record of its earliest run."""
    assert deal.closed_at
    ranks = ranks_of({player: each for player, each in attempts.items() if player in counting})
    entrants, entries = {}, {}
    for mark, player in enumerate(ranks_of(attempts), start=1):
        run = attempts[player]
        won = ranks.get(player) == 1 and run.cards > 1
        entrants[player] = Entrant("", "person", run.program, mark, None)
        entries[player] = RoundScore(run.cards, run.time_ms, won=won, struck=player not in ranks)
    first = min(attempts.values(), key=lambda each: (each.at, each.record))
    round = MatchRound(first.record, deal.closed_at, entries)
    match = Match(deal.id, 1, "points", None, entrants, (round,))
    return MatchRecord(match, "", None, deal.closed_at, deal.group)
