"""Grades, bots, practice, reviews and challenges."""

import asyncio

import pytest

from canfield_client import Refusal
from canfield_race.engine.game import Game
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.features.records.store import RecordStore
from canfield_race.features.records.verifying import audit
from canfield_race.storage import random_id
from tests.daily import a_result
from tests.games import DECK, UNWINNABLE, WINNING_LINE, line_to


async def closed_round(race, *moves, **options):
    [seat] = await race("Ann", **options)
    await seat.play(*moves)
    await seat.finish()
    await seat.phase("results")
    return seat, await seat.client.record(seat.code, 1)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
async def test_a_graded_deal_keeps_the_proof_that_it_can_be_won(race, grade):
    _, record = await closed_round(race, practice=True, grade=grade)
    assert (record.grade, record.known, len(record.seed)) == (grade, False, 32)
    assert Game.deal(record.deck).replay(record.proof)[0].best == 52


async def test_bots_are_labelled_move_as_the_clock_passes_and_leave_a_sound_record(room, guest):
    bots = [{"strength": "expert", "pace": "fast"}, {"strength": "novice", "pace": "slow"}]
    # The fair view would hold back a bot whose first move uncovers a reserve card.
    [ann] = await room("Ann", bots=bots, start=True, watch="live")
    await ann.phase("racing")
    async with (await guest()).watch(ann.room.watch_code) as spectator:
        await spectator.until(lambda: spectator.boards["bot-1"] != ann.board)
    await ann.finish()
    await ann.phase("results")
    record = await ann.client.record(ann.code, 1)
    assert [(run.name, run.kind) for run in record.runs[1:]] == [
        ("Expert bot 1", "bot"),
        ("Novice bot 2", "bot"),
    ]
    sent = await ann.client.request("GET", f"/api/records/{record.id}")
    strengths = {row["name"]: row["strength"] for row in sent["standings"]}
    assert strengths == {"Ann": None, "Expert bot 1": "expert", "Novice bot 2": "novice"}
    assert list(audit(record)) == []


async def test_matched_bots_follow_only_the_runs_that_measure_a_player(race, db):
    seat, won = await closed_round(race, *line_to(40), practice=True, deck=DECK)
    ann = seat.client

    async def rivals_after_three(**facts):
        for _ in range(3):
            record = won.model_copy(update={"id": random_id(), "time_limit": 30} | facts)
            await RecordStore(db).save(record)
            result = a_result(record=record.id, at=db.clock.now(), cards=40, time_ms=9000)
            await HistoryStore(db).add(ann.id, result)
        async with ann.join((await ann.create_room(matched_bots=True)).code) as host:
            return [
                (each.bot.strength, each.bot.pace) for each in host.room.lobby.seats if each.bot
            ]

    newcomers = [("novice", "slow"), ("novice", "slow"), ("regular", "slow")]
    assert await rivals_after_three(known=True) == newcomers
    keen = [("regular", "fast"), ("regular", "fast"), ("expert", "fast")]
    assert await rivals_after_three(known=False) == keen


async def test_hints_lead_on_from_the_stored_position_to_a_win(race):
    [ann] = await race("Ann", practice=True, deck=DECK)
    policy = ann.room.policy
    assert (policy.seats, policy.bots, policy.hints, policy.counts) == (1, 0, True, False)
    await ann.play(*line_to(35))
    while ann.racing:
        hint = await ann.client.request("POST", f"/api/rooms/{ann.code}/hint")
        assert (hint["seq"], hint["verdict"]) == (ann.run.stored, "winnable")
        await ann.play(*hint["moves"])
    assert sum(ann.board.foundations.values()) == 52


async def test_a_hint_is_only_for_ones_own_practice(race, guest):
    [racer], [practiser] = await race("Ann"), await race("Bob", practice=True)
    for client, code in ((racer.client, racer.code), (await guest(), practiser.code)):
        with pytest.raises(Refusal, match=r"only given in practice|no game running"):
            await client.request("POST", f"/api/rooms/{code}/hint")


async def test_a_review_gives_a_line_that_wins_when_tried_again_from_there(race):
    ann, record = await closed_round(race, *WINNING_LINE[:60], deck=DECK, practice=True)
    review = await ann.client.request("GET", f"/api/records/{record.id}/reviews/{ann.id}")
    assert (review["finding"], review["last_winnable"]) == ("stopped_winnable", 60)

    position = {"record": record.id, "player": ann.id, "seq": 60}
    [again] = await race("Bob", practice=True, resume=position)
    assert (again.board, again.room.deal.known) == (ann.board, True)
    await again.play(*review["line"])
    assert (await again.phase("results")).standings[0].cards == 52


async def test_many_askers_share_one_review(race):
    ann, record = await closed_round(race, "d", deck=UNWINNABLE[0]["deck"], practice=True)
    path = f"/api/records/{record.id}/reviews/{ann.id}"
    reviews = await asyncio.gather(*(ann.client.request("GET", path) for _ in range(30)))
    assert {(each["deal"], each["finding"]) for each in reviews} == {
        ("unwinnable", "never_winnable")
    }


async def test_a_challenge_is_raced_unspoilt_and_both_see_how_it_went(race, guest):
    ann, record = await closed_round(race, *line_to(6), deck=DECK, time_limit=100)
    offered = await ann.client.request("POST", "/api/challenges", record=record.id, player=ann.id)
    path = f"/api/challenges/{offered['id']}"
    bob, cat = await guest("Bob"), await guest("Cat")
    assert (offered["name"], offered["cards"], offered["time_limit"]) == ("Ann", 6, 100)

    async with bob.join((await bob.request("POST", f"{path}/attempt"))["code"]) as seat:
        await seat.phase("racing")
        assert (seat.room.opening, seat.room.boards) == (ann.room.opening, None)
        await seat.play(*line_to(7))
        await seat.finish()
        results = await seat.phase("results")
    assert [(s.name, s.kind, s.cards) for s in results.standings] == [
        ("Bob", "person", 7),
        ("Ann", "ghost", 6),
    ]
    assert results.standings[1].time_ms == record.standings[0].time_ms
    for client, replay in ((ann.client, results.record), (bob, results.record), (cat, None)):
        shown = await client.request("GET", path)
        assert [(a["name"], a["outcome"], a["record"]) for a in shown["attempts"]] == [
            ("Bob", "won", replay)
        ]
        assert record.id not in str(shown)
    [listed] = (await ann.client.request("GET", "/api/challenges"))["challenges"]
    assert len(listed["attempts"]) == 1
