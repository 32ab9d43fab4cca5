"""What each format stored must open whole, from its Redis and from its backup."""

import json
from datetime import timedelta

import pytest

from canfield_client import Client
from canfield_race.live.store import PUBLIC, WATCH
from canfield_race.maintenance import format_1
from canfield_race.maintenance.migration import migrate
from canfield_race.room import codec
from canfield_race.storage.database import open_database
from tests.games import WINNING_LINE, WINS, line_to
from tests.operating.sample import (
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    cut_to,
    entries_in,
    event_types,
    kinds_of_key,
    load_as_it_was,
    restore_from,
)
from tests.servers import command, complaint
from tests.sockets import eventually, until

WITH_A_CLUB = pytest.mark.parametrize("sample", [FORMAT_2, FORMAT_3], ids=lambda s: s.format)

DELETED_IN_FORMAT_2 = "87b182f97033db8417dc51f5", "3bce1d98b82b976c-deleted"
"""A deleted player's id, which their rivals' results kept, and the alias that replaces it."""


@pytest.fixture
def opened(start_redis, server_at, stack):
    """Serves a sample, and gives the Redis and the sample's two players."""

    async def open(sample, *, restored=False, hours_early=0):
        redis = start_redis()
        if restored:
            await migrate(redis.url)
            async with open_database(redis.url) as db:
                await restore_from(sample.path, db)
        else:
            await load_as_it_was(redis.url, sample.pieces)
        moment = sample.moment - timedelta(hours=hours_early)
        url = server_at(moment.isoformat(), redis_url=redis.url).url
        tokens = (sample.facts["tokens"][name] for name in ("ann", "bob"))
        return redis, *[await stack.enter_async_context(Client(url, each)) for each in tokens]

    return open


def answers_of(sample):
    answers = json.loads(json.dumps(sample.facts["answers"]).replace(*DELETED_IN_FORMAT_2))
    if sample is FORMAT_1:  # Bob has only opened his daily, which is nothing to watch.
        for answer in answers.values():
            for member in answer.get("members", ()):
                member["watch_code"] = None
    if sample is FORMAT_2:  # Ann also beat Bob in their club's daily, which counts now.
        [bob] = answers["/api/players/me/profile"]["rivals"]
        bob["wins"] += 1
    return answers


async def check_answers(client, answers):
    for path, then in answers.items():
        assert cut_to(then, await client.request("GET", path)) == then, path


def parsed(entry):
    """A set is stored as a list in no particular order."""

    def with_sets(fields):
        sets = ("removed", "muted", "banned", "barred")
        return fields | {n: set(fields[n]) for n in sets if isinstance(fields.get(n), list)}

    return json.loads(entry, object_hook=with_sets)


@pytest.mark.parametrize(("sample", "kinds", "events"), [(FORMAT_1, 30, 23), (FORMAT_2, 52, 35)])
def test_a_sample_has_all_its_kinds_of_key_and_types_of_event(sample, kinds, events):
    assert None not in kinds_of_key(sample.pieces)
    assert (len(kinds_of_key(sample.pieces)), len(event_types(sample.pieces))) == (kinds, events)


def test_every_event_of_format_1_is_read_with_all_that_it_had():
    for entry in entries_in(FORMAT_1.pieces):
        then, now = json.loads(entry), json.loads(codec.encode(format_1.decode(entry)))
        for event in now:
            for run in (event.get("room", {}).get("round") or {"runs": {}})["runs"].values():
                run["game"] |= {name: run["game"][name].split() for name in ("deck", "moves")}
        assert cut_to(then, now) == then


@WITH_A_CLUB
def test_every_later_event_is_read_with_all_that_it_had(sample):
    for entry in entries_in(sample.pieces):
        then, now = parsed(entry), parsed(codec.encode(codec.decode(entry)))
        assert cut_to(then, now) == then


async def test_a_server_opens_all_of_format_1_and_its_open_round_plays_on(opened):
    # Early enough that no deadline passes, however slow this machine is.
    (redis, ann, bob), facts = await opened(FORMAT_1, hours_early=1), FORMAT_1.facts
    assert redis.client.get("format") == "3"
    await check_answers(ann, answers_of(FORMAT_1))
    async with ann.join(facts["rooms"]["lobby"]):
        await until(lambda: redis.client.exists(PUBLIC()))
        [listed] = (await ann.request("GET", "/api/rooms"))["rooms"]
        assert listed["code"] == facts["rooms"]["lobby"]
    assert (await bob.request("POST", "/api/daily/attempt"))["code"] == facts["rooms"]["daily"]
    assert (await bob.request("POST", "/api/session", secret=facts["recovery_key"]))[
        "name"
    ] == "Ann"
    for piece in FORMAT_1.pieces:
        if WATCH.matches(piece.key):
            async with ann.watch(*WATCH.parts(piece.key)) as view:
                assert view.room.lobby.seats

    async with ann.join(facts["rooms"]["open"]) as seat:
        assert (seat.room.round, seat.room.moves) == (2, line_to(4))
        await seat.play(*WINNING_LINE[seat.room.seq :])
        assert (await seat.phase("results")).standings[0].cards == 52


@WITH_A_CLUB
async def test_a_server_opens_all_of_a_later_format_and_its_open_match_plays_on(opened, sample):
    (_, ann, bob), facts = await opened(sample), sample.facts
    await check_answers(ann, answers_of(sample))

    group = f"/api/groups/{facts['group']}"
    assert (await bob.request("POST", f"{group}/room"))["code"] == facts["room"]
    async with ann.join(facts["room"]) as winner, bob.join(facts["room"]) as other:
        _, line = WINS["rainfall"][0]
        await winner.play(*line[winner.room.seq :])
        await other.finish()
        assert [row.cards for row in (await winner.match_end()).table] == [5 + 52, 4 + 4]

    async def season_has_the_match():
        return (await ann.request("GET", f"{group}/season"))["matches"] == 1

    await eventually(season_has_the_match)
    signed_in = await bob.request("POST", "/api/session", secret=facts["recovery_key"])
    assert signed_in["name"] == "Ann"


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2, FORMAT_3], ids=lambda s: s.format)
async def test_a_backup_is_restored_whole_and_its_open_round_is_recorded(opened, sample):
    (_, ann, _), answers = await opened(sample, restored=True), answers_of(sample)
    untouched = ("/api/records/", "/api/challenges/", "/api/daily/", "/api/rooms/")
    await check_answers(ann, {p: then for p, then in answers.items() if p.startswith(untouched)})
    then, now = (
        answers["/api/players/me/rounds"],
        await ann.request("GET", "/api/players/me/rounds"),
    )
    results = {result["record"]: result for result in now["results"]}
    assert [cut_to(old, results.pop(old["record"])) for old in then["results"]] == then["results"]
    assert 4 in [result["cards"] for result in results.values()]

    if group := sample.facts.get("group"):
        path = f"/api/groups/{group}/season"
        then, now = answers[f"{path}?number=1"], await ann.request("GET", f"{path}?number=1")
        for part in ("table", "honours"):
            assert cut_to(then[part], now[part]) == then[part]
        # The round that the restore closed was the last of its match.
        assert (await ann.request("GET", path))["matches"] == 1


async def test_data_in_a_newer_format_is_refused_untouched(start_redis, tmp_path):
    redis = start_redis()
    await load_as_it_was(redis.url)
    redis.client.set("format", 4)
    written = redis.client.info()["rdb_changes_since_last_save"]

    assert "format 4, from a newer release" in complaint("--port=0", redis_url=redis.url)
    for words in (("backup", tmp_path / "copy"), ("restore", "--replace", FORMAT_1.path)):
        done = await command(*words, "--redis-url", redis.url)
        assert (done.returncode, "format 4" in done.stderr) == (1, True)
    assert redis.client.info()["rdb_changes_since_last_save"] == written
