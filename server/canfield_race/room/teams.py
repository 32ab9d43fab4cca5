"""Who is in which team."""

from collections import Counter
from statistics import fmean

from msgspec.structs import replace

from canfield_race.room.room import Room

NEW_RATING = 1500
"""The rating of someone who has played no match in a group. Guests and bots count as this too."""


def line_up(room: Room) -> dict[str, int]:
    """The team of each player in this round or, between rounds, in the next."""
    if round := room.open_round:
        return {player: run.team for player, run in round.runs.items() if run.team}
    return next_line_up(room)


def next_line_up(room: Room) -> dict[str, int]:
    """The team of each player in the next round.

    Whoever has played in the match stays in their team. The host's choices come next, and then the
    teams that people already have. The rest even out the sizes and, in a group's room, the ratings.
    """
    match = room.next_match
    if match is None or match.teams is None:
        return {}
    chosen = {player: s.team for player, s in room.seats.items() if s.team}
    teams = room.placed | {player: team for player, team in chosen.items() if team <= match.teams}
    teams |= {player: entrant.team for player, entrant in match.entrants.items() if entrant.team}
    ratings = {player: room.members.get(player, NEW_RATING) for player in _racing(room)}
    return teams | _placed(ratings, teams, range(1, match.teams + 1))


def keep_teams(before: Room, after: Room) -> Room:
    """The room after a change, in which those who are still racing have the teams that they had."""
    if not (before.settings.teams or after.placed):
        return after
    teams = {} if _calls_for_new_teams(before, after) else next_line_up(before)
    return replace(after, placed={who: teams[who] for who in _racing(after) if who in teams})


def _calls_for_new_teams(before: Room, after: Room) -> bool:
    """Teams are drawn again when their number changes, and to follow a group's ratings.

    Ratings even out the teams only before a match: when they change and, unless the host has moved
    somebody, as people arrive.
    """
    if before.settings.teams != after.settings.teams:
        return True
    if not after.members or after.open_round or after.mid_match:
        return False
    rated_anew = any(
        before.members.get(who, NEW_RATING) != after.members.get(who, NEW_RATING)
        for who in _racing(after)
    )
    arrived = not set(_racing(after)) <= set(_racing(before))
    return rated_anew or (arrived and not any(seat.team for seat in after.seats.values()))


def _racing(room: Room) -> list[str]:
    return [player for player, seat in room.seats.items() if not (seat.away or seat.sitting_out)]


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
