"""Once all is quiet: does what the service keeps agree with every client's history?"""

import json
from collections import defaultdict

from canfield_race.race.scoring import Score
from canfield_race.wire.records import Record


async def audit(rounds, redis, client):
    """Yields what is wrong. Records come from Redis, since a daily's are sealed."""
    records = {}
    for played in rounds:
        key = played.code, played.number
        record_id = redis.hget(f"room:{{{played.code}}}:rounds", played.number)
        record = records[key] = Record.model_validate_json(redis.get(f"record:{record_id}"))
        for complaint in _check_round(played, record):
            yield f"Room {played.code}, round {played.number}: {complaint}"
    if len(redis.keys("record:*")) != len(rounds):
        yield "There is not exactly one record for each round"

    places = defaultdict(dict)
    for record in records.values():
        for place in record.standings:
            places[place.player][record.id] = place
    for player, own in places.items():
        kept = [json.loads(each)["record"] for each in redis.hvals(f"player:{{{player}}}:results")]
        if sorted(kept) != sorted(own):
            yield f"Player {player} has not exactly one result for each round"

    for played in {each.code: each for each in rounds if len(each.racers) > 1}.values():
        async with client.watch(played.watch_code) as spectator:
            tally = {s.player: (s.rounds, s.bankroll) for s in spectator.room.lobby.seats}
        if tally != {player: _tally(places[player].values()) for player in played.racers}:
            yield f"Room {played.code}: the tally does not count each round once"

    dailies = [record.standings[0] for record in records.values() if record.day]
    for span in ("day", "week"):
        if sorted(await _leaderboard(client, span)) != sorted(map(_entry, dailies)):
            yield f"The {span}'s leaderboard does not hold each daily once"


def _check_round(played, record):
    key, stored = (played.code, played.number), {run.player: run.moves for run in record.runs}
    for player, person in played.racers.items():
        moves, history = stored[player], person.history
        if len(moves) < history.acknowledged[key]:
            yield "an acknowledged move was lost"
        if list(moves) != history.played[key][: len(moves)]:
            yield "the record has moves that were not played"
    limit_at = record.started_at + record.time_limit * 1000
    if record.closed_at > limit_at or (not played.viewers and record.closed_at != limit_at):
        yield "it did not close at its deadline"
    for viewer in played.viewers:
        record_id, standings, clock = viewer.history.results[key]
        if (record_id, standings, clock.ends_at) != (record.id, record.standings, record.closed_at):
            yield "a viewer saw another result"
        if viewer.history.watched[key] != stored:
            yield "a viewer saw other moves"


def _tally(places):
    return len(places), sum(Score(place.cards, place.time_ms).payout for place in places)


def _entry(place):
    return place.player, place.cards, place.time_ms


async def _leaderboard(client, span):
    entries = []
    while True:
        path = f"/api/daily/today/leaderboard?span={span}&limit=100&offset={len(entries)}"
        page = (await client.request("GET", path))["standings"]
        if not page:
            return entries
        entries += [(entry["player"], entry["cards"], entry["time_ms"]) for entry in page]
