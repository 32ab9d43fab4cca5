"""Long histories: their pages, totals, export and erasure, starting from data with no index."""

import json
import random
from datetime import date, timedelta
from itertools import takewhile
from types import SimpleNamespace

import pytest

from canfield_race.features.challenges import store as challenges_store
from canfield_race.features.daily import store as daily_store
from canfield_race.features.deals import store as deals_store
from canfield_race.features.profiles import store as profiles_store
from canfield_race.features.profiles.rules import head_to_head, personal_bests, score_of
from canfield_race.features.profiles.store import HistoryStore, SummaryStore, field_of
from canfield_race.storage import keys, kinds
from canfield_race.storage.timeline import BATCH
from canfield_race.wire.http import Attempt
from canfield_race.wire.profile import Export, Result
from tests.games import DECK
from tests.jobs import jobs_done
from tests.operating.sample import PIECES
from tests.servers import admin

ME = "/api/players/me"
MANY = 2 * BATCH + 50


@pytest.fixture
async def practised(race):
    """A player, and the record of their one round of practice."""
    [ann] = await race("Annabel", deck=DECK, practice=True)
    await ann.finish()
    return ann.client, (await ann.phase("results")).record


def some_results(player, rivals):
    """Newest first. Many share a time, so ties fall across the ends of batches."""
    rng = random.Random(1)
    results = [
        Result(
            record=f"{player[::-1]}{n:04}",
            at=n // 7,
            kind="race",
            day=None,
            grade=rng.choice(["easy", "hard"]),
            fresh=rng.random() < 0.8,
            cards=rng.choice([3, 20, 52]),
            time_ms=100 * n,
            rank=rng.randint(1, 3),
            runs=3,
            won=rng.random() < 0.3,
            rivals={rival: rng.randint(1, 3) for rival in rng.sample(rivals, min(2, len(rivals)))},
        )
        for n in range(MANY)
    ]
    return results[::-1]


async def store_without_index(redis, player, results):
    fields = {str(each.day or each.record): each.model_dump_json() for each in results}
    await redis.hset(keys.results(player), mapping=fields)


def test_what_format_1_stored_is_written_again_byte_for_byte():
    codecs = {
        keys.results("*"): profiles_store.RESULT,
        keys.attempts("*"): challenges_store.ATTEMPT,
        keys.DAILY_DEALS: SimpleNamespace(
            encode=daily_store.encode_deal, decode=daily_store.decode_deal
        ),
        kinds.CHALLENGES: challenges_store.CHALLENGE,
        kinds.DAILY_ROOMS: deals_store.ROOM_CODES,
    }
    for kind, codec in codecs.items():
        texts = [row[-1] for piece in PIECES if kinds.among(piece.key, kind) for row in piece.rows]
        assert texts
        assert [codec.encode(codec.decode(text)) for text in texts] == texts


async def test_rounds_are_paged_and_streaks_counted_from_an_index_built_on_demand(guest, redis):
    ann = await guest()
    today = date.fromisoformat((await ann.request("GET", "/api/daily"))["day"])
    results = some_results(ann.id, [])
    for back in (1, 2, 4):
        results[7 * back + 4] = results[7 * back + 4].model_copy(
            update={"day": today - timedelta(back)}
        )
    await store_without_index(redis, ann.id, results)
    assert (await ann.request("GET", "/api/daily"))["streak"] == 2

    await redis.delete(keys.timeline(keys.results(ann.id)))
    pages = [await ann.request("GET", f"{ME}/rounds?offset={n}&limit=90") for n in (0, 90, 180)]
    listed = [Result(**each) for page in pages for each in page["results"]]
    assert {page["total"] for page in pages} == {MANY}
    assert [each.at for each in listed] == [each.at for each in results]
    assert {each.record for each in listed} == {each.record for each in results}


async def test_a_profile_stays_true_and_reads_only_new_results(
    server, db, guest, redis, monkeypatch
):
    ann, rivals = await guest(), [(await guest()).id for _ in range(3)]
    newest, *results, oldest = some_results(ann.id, rivals)
    await store_without_index(redis, ann.id, results)

    async def check():
        shown = await ann.request("GET", f"{ME}/profile")
        assert (shown["rounds"], shown["wins"], shown["completed"], shown["bankroll"]) == (
            len(results),
            sum(each.won for each in results),
            sum(each.cards == 52 for each in results),
            sum(score_of(each).payout for each in results),
        )
        assert [Result(**best) for best in shown["bests"]] == personal_bests(results)
        contested = sorted((each for each in results if each.runs > 1), key=field_of, reverse=True)
        assert shown["win_streak"] == len(list(takewhile(lambda each: each.won, contested)))
        met = {r["player"]: {k: r[k] for k in ("wins", "ties", "losses")} for r in shown["rivals"]}
        assert met == head_to_head(results)

    await check()
    results.append(newest)
    await HistoryStore(db).add(ann.id, newest)
    decode, parsed = profiles_store.RESULT.decode, []
    monkeypatch.setattr(
        profiles_store.RESULT, "decode", lambda text: parsed.append(text) or decode(text)
    )
    assert (await SummaryStore(db).of(ann.id)).rounds == len(results)
    assert len(parsed) == 1 + len(personal_bests(results))
    await check()

    results.append(oldest)
    await HistoryStore(db).add(ann.id, oldest)
    await check()
    best = personal_bests(results)[0]
    results.remove(best)
    assert "is struck" in await admin(server, "strike", ann.id, best.record)
    await check()


async def test_a_streak_of_wins_is_counted_from_a_summary_that_was_stored_without_one(db, guest):
    ann = await guest()
    like = some_results(ann.id, [])[0]
    rounds = [(2, True), (2, False), (3, True), (1, False), (1, True), (2, True)]
    for at, (runs, won) in enumerate(rounds):
        changes = {"record": f"round{at}", "at": at, "runs": runs, "won": won, "struck": False}
        await HistoryStore(db).add(ann.id, like.model_copy(update=changes))
    assert (await SummaryStore(db).of(ann.id)).win_streak == 2

    timeline = HistoryStore(db).timeline(ann.id)
    token, text = await timeline.summary()
    older = {name: value for name, value in json.loads(text).items() if name != "win_streak"}
    await timeline.save_summary(token, json.dumps(older).encode())
    assert "win_streak" not in json.loads((await timeline.summary())[1])
    profile = await ann.request("GET", f"{ME}/profile")
    assert (profile["rounds"], profile["win_streak"]) == (6, 2)


async def test_a_long_history_is_exported_whole_and_then_erased(server, practised, redis):
    ann, practice = practised
    record, results = json.loads(await redis.get(keys.record(practice))), some_results(ann.id, [])
    await store_without_index(redis, ann.id, results)
    copies = {
        keys.record(each.record): json.dumps(record | {"id": each.record, "closed_at": each.at})
        for each in results
    }
    await redis.mset(copies)

    export = Export(**await ann.request("GET", f"{ME}/export"))
    assert list(export.results) == results
    assert [each.id for each in export.records] == [practice, *(each.record for each in results)]

    await ann.request("DELETE", ME)
    await jobs_done(server.redis_url)
    left = str(await redis.mget(keys.record(practice), *copies))
    assert ("Annabel" in left, ann.id in left, left.count("Anonymous")) == (
        False,
        False,
        2 * (MANY + 1),
    )
    assert await redis.keys(f"*{ann.id}*") == []


async def test_a_challenges_attempts_are_paged_with_totals_and_all_exported(
    practised, guest, redis
):
    (ann, record), bob = practised, await guest()
    challenge = (await ann.request("POST", "/api/challenges", record=record, player=ann.id))["id"]
    players = [bob.id, *(f"p{n}" for n in range(1, MANY))]
    fixed = {"name": "Tried", "cards": 1, "time_ms": 0, "record": None}
    attempts = {
        player: Attempt(player=player, at=n, outcome="lost" if n % 5 else "won", **fixed)
        for n, player in enumerate(players)
    }
    texts = {player: attempt.model_dump_json() for player, attempt in attempts.items()}
    await redis.hset(keys.attempts(challenge), mapping=texts)

    path = f"/api/challenges/{challenge}"
    pages = [await bob.request("GET", f"{path}?offset={n}") for n in range(0, MANY, 100)]
    assert [each["player"] for page in pages for each in page["attempts"]] == players[::-1]
    for page in [*pages, await bob.request("GET", f"{path}?limit=0")]:
        assert (page["tried"], page["beaten"], page["own"]["at"]) == (MANY, MANY // 5, 0)
    [exported] = Export(**await ann.request("GET", f"{ME}/export")).challenges
    assert [attempt.player for attempt in exported.attempts] == players[::-1]
