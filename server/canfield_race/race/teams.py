"""Who is in which team."""

from collections import Counter

from canfield_race.race.room import Room


def line_up(room: Room) -> dict[str, int]:
    """The team of each player in this round or, between rounds, in the next.

    Whoever has played in the match stays in their team, and the host's choices come next. The rest
    each join the smallest team, in the order of their seats.
    """
    if round := room.open_round:
        return {player: run.team for player, run in round.runs.items() if run.team}
    match = room.next_match
    if match is None or match.teams is None:
        return {}
    teams = {player: s.team for player, s in room.seats.items() if s.team and s.team <= match.teams}
    teams |= {player: entrant.team for player, entrant in match.entrants.items() if entrant.team}
    racing = [player for player, seat in room.seats.items() if not (seat.away or seat.sitting_out)]
    sizes = Counter(teams[player] for player in racing if player in teams)
    for player in racing:
        if player not in teams:
            teams[player] = min(range(1, match.teams + 1), key=sizes.__getitem__)
            sizes[teams[player]] += 1
    return teams
