"""Once all is quiet: does what the service keeps agree with every client's history?"""

from collections import defaultdict
from itertools import product

from canfield_race.engine.game import Game
from canfield_race.features.profiles.store import RESULTS, HistoryStore
from canfield_race.features.records.store import RecordStore
from canfield_race.room.scoring import Score
from canfield_race.storage.client import RedisClient
from canfield_race.storage.database import Database

CLOCK_ERROR_S = 0.05
ARRIVAL_S = 1.5
"""A frame that no fault delays reaches a server within this time, even on a crowded machine."""


async def audit(rounds, stage, client):
    """Yields what is wrong. Records come from Redis, since a daily's are sealed."""
    # The clock is left unstarted: it would take the servers' turned time for a step.
    db = Database(await RedisClient.open(stage.redis.url))
    try:
        async for complaint in _audit(rounds, stage, client, db):
            yield complaint
    finally:
        await db.redis.close()


async def _audit(rounds, stage, client, db):
    records, redis = {}, stage.redis.client
    for played in rounds:
        key = played.code, played.number
        record_id = redis.hget(f"room:{{{played.code}}}:rounds", played.number)
        record = records[key] = await RecordStore(db).even_if_secret(record_id)
        for complaint in _check_round(played, record, stage.clock_errors_s):
            yield f"Room {played.code}, round {played.number}: {complaint}"

    places = defaultdict(dict)
    for record in records.values():
        for place in record.standings:
            if place.started:
                places[place.player][record.id] = place
    for player, own in places.items():
        kept = [each.record async for batch in HistoryStore(db).results(player) for each in batch]
        if sorted(kept) != sorted(own) or redis.hlen(RESULTS(player)) != len(own):
            yield f"Player {player} has not exactly one result for each round"

    for played in {each.code: each for each in rounds if len(each.racers) > 1}.values():
        async with client.watch(played.watch_code) as spectator:
            tally = {s.player: (s.rounds, s.bankroll) for s in spectator.room.lobby.seats}
        if tally != {player: _tally(places[player].values()) for player in played.racers}:
            yield f"Room {played.code}: the tally does not count each round once"

    dailies = defaultdict(list)
    for record in records.values():
        if record.day and not record.standings[0].program:
            dailies[record.day].append(_entry(record.standings[0]))
    for (day, entries), span in product(dailies.items(), ("day", "week")):
        board = [entry for entry in await _leaderboard(client, day, span) if entry[0] in places]
        if sorted(board) != sorted(entries):
            yield f"The {span}'s leaderboard does not hold each daily once"


def _check_round(played, record, clock_errors_s):
    key, stored = (played.code, played.number), {run.player: run.moves for run in record.runs}
    for player, person in played.racers.items():
        moves, history = stored.get(player, ()), person.history
        if len(moves) < history.acknowledged[key]:
            yield "an acknowledged move was lost"
        if list(moves) != history.played[key][: len(moves)]:
            yield "the record has moves that were not played"
    # The record is dated by the clock as it was at the close. All its moves count from one moment.
    starts = (record.started_at / 1000 - error_s for error_s in set(clock_errors_s))
    yield from min((list(_check_times(played, record, start)) for start in starts), key=len)
    places = {each.player: (each.rank, each.cards, each.time_ms) for each in record.standings}
    if places != _places(record):
        yield "the places don't follow from the moves and their times"
    limit_at = record.started_at + record.time_limit * 1000
    if record.closed_at > limit_at or (not played.viewers and record.closed_at != limit_at):
        yield "it did not close at its deadline"
    for viewer in played.viewers:
        record_id, standings, clock = viewer.history.results[key]
        if (record_id, standings, clock.ends_at) != (record.id, record.standings, record.closed_at):
            yield "a viewer saw another result"
        if viewer.history.watched[key] != stored:
            yield "a viewer saw other moves"


def waited_for_redis(history):
    frames = (frame for frames in history.frames.values() for frame in frames)
    return sum(
        _prompt(each, history) and each.acknowledged_at > each.sent_at + 2 for each in frames
    )


def _prompt(frame, history):
    """Whether nothing stood between this frame and a server."""
    delayed = (
        frame.sent_at < end and frame.acknowledged_at > began for began, end in history.delays
    )
    return frame.unbroken and not any(delayed)


def _check_times(played, record, start):
    slack_s = CLOCK_ERROR_S + played.slack_s
    for run in record.runs:
        history = played.racers[run.player].history
        for frame in history.frames[played.code, played.number]:
            for at in {start + ms / 1000 for ms in run.times_ms[frame.first : frame.end]}:
                if at <= frame.sent_at - slack_s:
                    yield f"a move is timed {frame.sent_at - at:.3f} s before it was sent"
                if at >= frame.acknowledged_at + slack_s:
                    yield f"a move is timed {at - frame.acknowledged_at:.3f} s after its ack"
                if _prompt(frame, history) and at > frame.sent_at + ARRIVAL_S + played.slack_s:
                    yield f"a move is timed {at - frame.sent_at:.1f} s after it reached a server"


def _places(record):
    """The rules of docs/racing.md, stated apart from the server's."""
    scores = {}
    for run in record.runs:
        game, reached_ms = Game.deal(record.deck, record.rules), 0
        for move, ms in zip(run.moves, run.times_ms, strict=True):
            before, game = game.best, game.play(move)
            reached_ms = ms if game.best > before else reached_ms
        scores[run.player] = -game.best, reached_ms // 100 * 100
    return {
        player: (1 + sum(other < score for other in scores.values()), -score[0], score[1])
        for player, score in scores.items()
    }


def _tally(places):
    return len(places), sum(Score(place.cards, place.time_ms).payout for place in places)


def _entry(place):
    return place.player, place.cards, place.time_ms


async def _leaderboard(client, day, span):
    entries = []
    while True:
        path = f"/api/daily/{day}/leaderboard?span={span}&limit=100&offset={len(entries)}"
        page = (await client.request("GET", path))["standings"]
        if not page:
            return entries
        entries += [(entry["player"], entry["cards"], entry["time_ms"]) for entry in page]
