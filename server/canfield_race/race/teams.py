"""Who is in which team."""

from collections import Counter
from statistics import fmean

from canfield_race.race.room import Room

NEW_RATING = 1500
"""The rating of someone who has played no match in a group. Guests and bots count as this too."""


def line_up(room: Room) -> dict[str, int]:
    """The team of each player in this round or, between rounds, in the next.

    Whoever has played in the match stays in their team, and the host's choices come next. The rest
    even out the teams' sizes and, in a group's room, their ratings.
    """
    if round := room.open_round:
        return {player: run.team for player, run in round.runs.items() if run.team}
    match = room.next_match
    if match is None or match.teams is None:
        return {}
    teams = {player: s.team for player, s in room.seats.items() if s.team and s.team <= match.teams}
    teams |= {player: entrant.team for player, entrant in match.entrants.items() if entrant.team}
    racing = [player for player, seat in room.seats.items() if not (seat.away or seat.sitting_out)]
    ratings = {player: room.members.get(player, NEW_RATING) for player in racing}
    return teams | _placed(ratings, teams, range(1, match.teams + 1))


def _placed(ratings: dict[str, int], fixed: dict[str, int], teams: range) -> dict[str, int]:
    """Place those who have no team yet. A team scores its mean, so the means are evened out.

    Whoever is furthest from the average goes first, into the team that leans most the other way.
    Between equal ratings, players join the smallest team in the order of their seats.
    """
    free = [player for player in ratings if player not in fixed]
    if not free:
        return {}
    average = fmean(ratings.values())
    edges = {player: rating - average for player, rating in ratings.items()}
    sizes = Counter(fixed[player] for player in ratings if player in fixed)
    leans = {team: sum(e for p, e in edges.items() if fixed.get(p) == team) for team in teams}
    full = sizes.copy()
    for _ in free:
        full[min(teams, key=full.__getitem__)] += 1

    placed = {}
    for player in sorted(free, key=lambda player: -abs(edges[player])):
        edge = edges[player]
        _, _, team = min((leans[t] * edge, sizes[t], t) for t in teams if sizes[t] < full[t])
        placed[player] = team
        sizes[team] += 1
        leans[team] += edge
    return placed
