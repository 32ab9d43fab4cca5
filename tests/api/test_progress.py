from canfield_race.features.profiles.store import HINTS, PRACTICE_RECORDS
from canfield_race.features.records.store import RECORD
from tests.daily import play_daily
from tests.games import DECK, line_to
from tests.jobs import jobs_done
from tests.servers import admin

ME = "/api/players/me"


async def practise(client, cards, hint=False):
    code = (await client.create_room(practice=True, deck=DECK)).code
    async with client.join(code) as seat:
        await seat.phase("racing")
        if hint:
            await client.request("POST", f"/api/rooms/{code}/hint")
        if cards > 1:
            await seat.play(*line_to(cards))
        await seat.finish()
        return (await seat.phase("results")).record


async def resume(client, record, seq, *moves):
    position = {"record": record, "player": client.id, "seq": seq}
    async with client.join((await client.create_room(practice=True, resume=position)).code) as seat:
        await seat.phase("racing")
        if moves:
            await seat.play(*moves)
        await seat.finish()
        await seat.phase("results")


def rows(figures):
    return [(row["hinted"], row["rounds"], row["wins"], row["typical_cards"]) for row in figures]


async def test_practice_has_its_own_figures_which_outlast_its_records(server, guest, redis):
    ann = await guest()
    daily = await play_daily(server, ann, 3)
    records = [await practise(ann, cards) for cards in (1, 4, 8)]
    records.append(await practise(ann, 9, hint=True))
    await redis.delete(*map(RECORD, records), PRACTICE_RECORDS(ann.id), HINTS(ann.id))

    profile = await ann.request("GET", f"{ME}/profile")
    assert (profile["rounds"], rows(profile["progress"])) == (1, [(False, 1, 0, 3)])
    assert rows(profile["practice"]) == [(False, 2, 0, 6), (True, 1, 0, 9)]
    runs = (await ann.request("GET", f"{ME}/practice"))["results"]
    assert [(run["cards"], run["hinted"]) for run in runs] == [(9, True), (8, False), (4, False)]
    assert (await ann.request("GET", f"{ME}/export"))["practice"] == runs

    await admin(server, "strike", ann.id, daily)
    assert (await ann.request("GET", f"{ME}/profile"))["progress"] == []
    await practise(ann, 2, hint=True)
    await ann.request("DELETE", ME)
    await jobs_done(server.redis_url)
    assert not await redis.keys(f"*{ann.id}*")


async def test_practice_that_begins_with_another_runs_moves_is_in_no_figures(guest):
    ann = await guest()
    hinted, seq = await practise(ann, 9, hint=True), len(line_to(9))
    await resume(ann, hinted, seq)
    await resume(ann, hinted, seq, *line_to(52)[seq:])
    await resume(ann, hinted, 0, *line_to(4))
    profile = await ann.request("GET", f"{ME}/profile")
    assert rows(profile["practice"]) == [(False, 1, 0, 4), (True, 1, 0, 9)]
    runs = (await ann.request("GET", f"{ME}/practice"))["results"]
    assert [(run["cards"], run["resumed"]) for run in runs] == [(4, False), (52, True), (9, False)]
