"""Long histories: their pages, totals, export and erasure."""

import random
from datetime import date, timedelta
from itertools import takewhile

import pytest

from canfield_race.features.profiles.rules import head_to_head, personal_bests, score_of
from canfield_race.features.profiles.store import BATCH, RESULTS, SUMMARY, ResultList, field_of
from canfield_race.features.records.store import RecordStore
from canfield_race.storage.ids import random_id
from canfield_race.wire.profiles import Export, Result
from tests.games import DECK
from tests.jobs import jobs_done
from tests.servers import admin

ME = "/api/players/me"
MANY = 2 * BATCH + 50


@pytest.fixture
async def practised(race):
    """A player, and the record of their one round of practice."""
    [ann] = await race("Annabel", deck=DECK, practice=True)
    await ann.finish()
    return ann.client, (await ann.phase("results")).record


def some_results(rivals):
    """Newest first. Many share a time, so ties fall across the ends of batches."""
    rng, prefix = random.Random(1), random_id()[:20]
    results = [
        Result(
            record=f"{prefix}{n:04}",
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


@pytest.fixture
def store(db, practised):
    """Stores some of that player's results, oldest first, each with a record to match."""
    ann, practice = practised

    async def store(results):
        like = await RecordStore(db).get(practice)
        [run], [place] = like.runs, like.standings
        for result in reversed(results):
            ranks = {ann.id: result.rank} | result.rivals
            changes = {
                "id": result.record,
                "closed_at": result.at,
                "runs": [run.model_copy(update={"player": each}) for each in ranks],
                "standings": [
                    place.model_copy(update={"player": each, "rank": rank})
                    for each, rank in ranks.items()
                ],
            }
            await RecordStore(db).save(like.model_copy(update=changes))
            await ResultList(db, ann.id).add(result)

    return store


async def test_rounds_are_paged_with_their_rivals_and_streaks_are_counted(practised, store, redis):
    ann, rivals = practised[0], [random_id() for _ in range(3)]
    today = date.fromisoformat((await ann.request("GET", "/api/daily"))["day"])
    results = some_results(rivals)
    for back in (1, 2, 4):
        results[7 * back + 4] = results[7 * back + 4].model_copy(
            update={"day": today - timedelta(back)}
        )
    await store(results)
    assert (await ann.request("GET", "/api/daily"))["streak"] == 3  # One missed day is forgiven.

    pages = [await ann.request("GET", f"{ME}/rounds?offset={n}&limit=90") for n in (0, 90, 180)]
    listed = [Result(**each) for page in pages for each in page["results"]]
    assert {page["total"] for page in pages} == {MANY}
    assert [each.at for each in listed] == [each.at for each in results]
    assert sorted(listed, key=field_of) == sorted(results, key=field_of)
    assert rivals[0] not in str(await redis.hgetall(RESULTS(ann.id)))


async def test_a_profile_stays_true_and_reads_only_new_results(server, db, guest, practised, store):
    ann, rivals = practised[0], [(await guest()).id for _ in range(3)]
    newest, *results, oldest = some_results(rivals)
    await store(results)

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

    async def counted(batch):
        assert [each.record for each in batch] == [newest.record]
        return [newest]

    await check()
    results.append(newest)
    await store([newest])
    assert (await ResultList(db, ann.id).summary(counted)).rounds == len(results)
    await check()

    results.append(oldest)
    await store([oldest])
    await check()
    best = personal_bests(results)[0]
    results.remove(best)
    assert "is struck" in await admin(server, "strike", ann.id, best.record)
    await check()


async def test_a_round_with_no_rival_neither_ends_nor_lengthens_a_streak_of_wins(db, guest):
    ann, like = await guest(), some_results([])[0]
    rounds = [(2, True), (2, False), (3, True), (1, False), (1, True), (2, True)]
    for at, (runs, won) in enumerate(rounds):
        changes = {"record": random_id(), "at": at, "runs": runs, "won": won}
        await ResultList(db, ann.id).add(like.model_copy(update=changes))
    profile = await ann.request("GET", f"{ME}/profile")
    assert (profile["rounds"], profile["win_streak"]) == (6, 2)


async def test_a_long_history_is_exported_whole_and_then_erased(
    server, db, practised, store, redis
):
    (ann, practice), results = practised, some_results([random_id()])
    await store(results)

    export = Export(**await ann.request("GET", f"{ME}/export"))
    assert list(export.results) == results
    assert [each.id for each in export.records] == [practice, *(each.record for each in results)]

    await ann.request("DELETE", ME)
    await jobs_done(server.redis_url)
    left = str([await RecordStore(db).get(each.id) for each in export.records])
    assert ("Annabel" in left, ann.id in left) == (False, False)
    assert left.count("-deleted") == 2 * (MANY + 1)
    assert await redis.keys(f"*{ann.id}*") == []


async def test_a_rivals_results_and_totals_keep_only_a_deleted_players_alias(server, race, redis):
    ann, bob = await race("Ann", "Bob", deck=DECK)
    for seat in (ann, bob):
        await seat.play("d")
        await seat.finish()
    await ann.phase("results")
    await jobs_done(server.redis_url)
    assert (await ann.client.request("GET", f"{ME}/profile"))["rivals"][0]["player"] == bob.id

    await bob.client.request("DELETE", ME)
    await jobs_done(server.redis_url)
    totals = str(await redis.hgetall(SUMMARY(ann.id)))
    assert (bob.id in totals, "-deleted" in totals) == (False, True)
    profile = await ann.client.request("GET", f"{ME}/profile")
    assert (profile["rounds"], profile["rivals"]) == (1, [])
    [result] = (await ann.client.request("GET", f"{ME}/rounds"))["results"]
    [alias] = result["rivals"]
    assert alias.endswith("-deleted")
