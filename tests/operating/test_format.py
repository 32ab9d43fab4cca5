import json
from datetime import timedelta

from canfield_race.maintenance import format_1
from canfield_race.room import codec
from canfield_race.storage import keys, kinds
from tests.games import WINNING_LINE, line_to
from tests.operating.sample import (
    FACTS,
    MOMENT,
    PIECES,
    SAMPLE,
    cut_to,
    entries_in,
    event_types,
    kinds_of_key,
    load_as_it_was,
)
from tests.servers import command, complaint
from tests.sockets import until


def test_the_sample_has_all_30_kinds_of_key_and_23_types_of_event():
    assert (len(kinds_of_key(PIECES)), len(event_types(PIECES))) == (30, 23)


def test_every_stored_event_is_read_with_all_that_it_had():
    for entry in entries_in(PIECES):
        then, now = json.loads(entry), json.loads(codec.encode(format_1.decode(entry)))
        for event in now:
            for run in (event.get("room", {}).get("round") or {"runs": {}})["runs"].values():
                run["game"] |= {name: run["game"][name].split() for name in ("deck", "moves")}
        assert cut_to(then, now) == then


async def test_a_server_opens_all_of_format_1_and_its_open_round_plays_on(
    start_redis, server_at, sampled
):
    redis = start_redis()
    await load_as_it_was(redis.url)
    # Early enough that no deadline passes, however slow this machine is.
    server = server_at((MOMENT - timedelta(hours=1)).isoformat(), redis_url=redis.url)
    ann, bob = await sampled("ann", server), await sampled("bob", server)

    assert redis.client.get("format") == "3"
    for path, then in FACTS["answers"].items():
        for member in then.get("members", ()):
            member["watch_code"] = None  # Bob has only opened his daily, which is nothing to watch.
        assert cut_to(then, await ann.request("GET", path)) == then, path
    async with ann.join(FACTS["rooms"]["lobby"]):
        await until(lambda: redis.client.exists(keys.PUBLIC))
        [listed] = (await ann.request("GET", "/api/rooms"))["rooms"]
        assert listed["code"] == FACTS["rooms"]["lobby"]
    assert (await bob.request("POST", "/api/daily/attempt"))["code"] == FACTS["rooms"]["daily"]
    assert (await bob.request("POST", "/api/session", secret=FACTS["recovery_key"]))[
        "name"
    ] == "Ann"
    for piece in PIECES:
        if kinds.among(piece.key, "watch:*"):
            async with ann.watch(piece.key.removeprefix("watch:")) as view:
                assert view.room.lobby.seats

    async with ann.join(FACTS["rooms"]["open"]) as seat:
        assert (seat.room.round, seat.room.moves) == (2, line_to(4))
        await seat.play(*WINNING_LINE[seat.room.seq :])
        assert (await seat.phase("results")).standings[0].cards == 52


async def test_data_in_a_newer_format_is_refused_untouched(start_redis, tmp_path):
    redis = start_redis()
    await load_as_it_was(redis.url)
    redis.client.set("format", 4)
    written = redis.client.info()["rdb_changes_since_last_save"]

    assert "format 4, from a newer release" in complaint("--port=0", redis_url=redis.url)
    for words in (("backup", tmp_path / "copy"), ("restore", "--replace", SAMPLE)):
        done = await command(*words, "--redis-url", redis.url)
        assert (done.returncode, "format 4" in done.stderr) == (1, True)
    assert redis.client.info()["rdb_changes_since_last_save"] == written
