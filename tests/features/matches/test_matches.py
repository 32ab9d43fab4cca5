"""Stored matches: what late, repeated and interrupted saves leave, and what readers are shown."""

import asyncio
from contextlib import suppress

import httpx
import pytest

from canfield_client import Refusal
from canfield_race.features.duties import Erasure
from canfield_race.features.matches import service as matches
from canfield_race.features.matches.store import MATCH, MATCH_OF_ROUND, MATCHES_OF_PLAYER
from canfield_race.features.players.store import PLAYER
from canfield_race.features.records import service as records
from canfield_race.features.records.store import RECORD, RecordStore
from canfield_race.live.store import LOG
from canfield_race.room import views
from canfield_race.room.commands import Erase
from canfield_race.wire import from_client as said
from tests import moderating
from tests.games import DECK, line_to
from tests.jobs import jobs_done
from tests.matches import Night
from tests.servers import admin
from tests.workbooks import read_csv

ME = "/api/players/me"


@pytest.fixture
async def people(guest):
    return [await guest(name) for name in ("Annabel", "Bob", "Cy")]


def rows(match):
    return [(row.name, row.points) for row in match.table]


async def shown(db, client, match_id):
    """The match as the API gives it, which its stored outcome must always agree with."""
    match = await client.match(match_id)
    [summed] = [each async for each in matches.outcomes(db, [match.id])]
    assert [(p.player, p.rank, p.points, p.cards, p.time_ms) for p in summed.places] == [
        (r.player, r.rank, r.points, r.cards, r.time_ms) for r in match.table
    ]
    assert (summed.over, summed.leaders if summed.over else ()) == (match.over, match.champions)
    return match


async def delete(server, client):
    await client.request("DELETE", ME)
    await jobs_done(server.redis_url)


async def traces(redis, match_id, player_id):
    stored = str(await redis.hgetall(MATCH(match_id)))
    return [text for text in (player_id, "Annabel") if text in stored] + await redis.keys(
        f"*{player_id}*"
    )


async def test_saves_in_any_order_count_each_round_once_and_agree_with_the_room(db, people):
    ann, bob, cy = people
    night = Night(db, ann.id, bob.id, cy.id, rounds=5, name="Friday")
    with pytest.raises(Refusal, match="no such match"):
        await ann.match(night.room.next_match.id)
    first, second = night.race({ann.id: 5, bob.id: 3}), night.race({cy.id: 4, bob.id: 2})
    await night.leave_a_log()
    await asyncio.gather(*map(night.record, (second, first, second, first)))
    match = await shown(db, ann, night.id)
    assert (match.played, match.over, match.name) == (2, False, "Friday")
    assert [run.cards for run in match.grid[0].runs.values()] == [5, 3, 1]

    night.say(ann.id, said.EndMatch())  # Its last round is filed already.
    for room in (night.room, second):
        await night.record(room)
    match = await shown(db, ann, f" {ann.url}/match/{night.id.upper()}/ ")
    nameless = {"table": {"__all__": {"name"}}}
    in_room = views.match(night.room).model_dump(exclude=nameless)
    assert match.model_dump(exclude=nameless).items() >= in_room.items()
    assert (match.champions, match.abandoned) == ((bob.id,), False)
    assert rows(match) == [("Bob", 4), ("Annabel", 3), ("Cy", 3)]


async def test_a_match_whose_room_has_expired_is_over_as_it_stood(db, people, redis):
    ann, bob, _ = people
    night = Night(db, ann.id, bob.id, rounds=3)
    await night.record(night.race({ann.id: 2, bob.id: 3}))
    await night.leave_a_log()
    assert (await shown(db, ann, night.id)).champions == ()
    await redis.delete(LOG(night.room.code))
    match = await shown(db, ann, night.id)
    assert (match.over, match.abandoned, match.played) == (True, True, 1)
    assert match.champions == (bob.id,)


async def test_a_restored_room_that_plays_a_round_again_replaces_it(db, people):
    ann, bob, cy = people
    night = Night(db, ann.id, bob.id, rounds=2)
    backed_up = night.race({ann.id: 3, bob.id: 2})
    night.join(cy.id)
    await night.record(night.race({ann.id: 9, cy.id: 4}))
    night.room = backed_up
    await night.record(night.race({bob.id: 9}))
    assert rows(await shown(db, ann, night.id)) == [("Bob", 3), ("Annabel", 2)]


@pytest.mark.parametrize("told_room", [True, False])
async def test_no_later_save_brings_back_a_deleted_player_or_undoes_a_strike(
    server, db, people, redis, told_room
):
    ann, bob, cy = people
    night = Night(db, ann.id, bob.id, cy.id, rounds=2)
    first = night.race({ann.id: 5, bob.id: 4, cy.id: 3})
    second = night.race({ann.id: 5, bob.id: 4, cy.id: 3})
    await night.record(first)
    for player in (ann, bob):
        await moderating.set_struck(db, player.id, first.round.deal.id, True)
    await delete(server, ann)
    if told_room:
        night.do(Erase(ann.id))
    for room in (first, night.room, second, first):
        await matches.save(db, room)
        assert await traces(redis, night.id, ann.id) == []
    match = await shown(db, bob, night.id)
    assert rows(match) == [("Anonymous", 3), ("Cy", 2), ("Bob", 2)]
    assert list(match.grid[0].runs) == [cy.id]


@pytest.mark.parametrize("crash", [False, True])
async def test_a_deletion_that_overtakes_a_save_is_noticed_by_it_or_by_its_retry(
    server, db, people, redis, monkeypatch, crash
):
    ann, bob, _ = people
    night = Night(db, ann.id, bob.id, rounds=1)
    night.race({ann.id: 5})
    checked, calls = matches._checked, []

    async def overtaken(*arguments):
        calls.append(record := await checked(*arguments))
        if len(calls) == 1:
            await delete(server, ann)
        elif crash and len(calls) == 2:
            raise ConnectionError
        return record

    monkeypatch.setattr(matches, "_checked", overtaken)
    with suppress(ConnectionError):
        await night.record()
    if crash:
        assert rows(await bob.match(night.id))[0] == ("Anonymous", 2)
        await night.record()
    await jobs_done(server.redis_url)
    assert await traces(redis, night.id, ann.id) == []
    assert rows(await shown(db, bob, night.id)) == [("Anonymous", 2), ("Bob", 0)]


async def test_renames_strikes_bans_and_deletions_reach_the_room_and_the_stored_match(
    server, db, race, redis
):
    ann, bob, cy = await race("Annabel", "Bob", "Cy", deck=DECK, rounds=2)
    for seat, cards in ((ann, 5), (cy, 4), (bob, 3)):
        await seat.play(*line_to(cards))
        await seat.finish()
    room = await bob.phase("results")

    async def both_show(*expected):
        await bob.until(lambda: tuple(rows(bob.room.match)) == expected)
        assert tuple(rows(await shown(db, bob.client, room.match.id))) == expected

    await bob.client.request("PATCH", ME, name="Rob")
    await both_show(("Annabel", 3), ("Cy", 2), ("Rob", 1))
    stored = str(await redis.hgetall(MATCH(room.match.id)))
    assert [name for name in ("Annabel", "Bob", "Rob", "Cy") if name in stored] == []
    assert "struck" in await admin(server, "strike", cy.id, f"{server.url}/replay/{room.record}")
    await both_show(("Annabel", 2), ("Rob", 1))
    await moderating.set_banned(db, cy.id, True)
    await moderating.set_struck(db, cy.id, room.record, False)
    await both_show(("Annabel", 2), ("Rob", 1))

    await ann.start()
    await ann.phase("racing")
    await ann.play("d")
    await moderating.set_banned(db, cy.id, False)
    await delete(server, ann.client)  # Her run is open.
    await both_show(("Anonymous", 3), ("Cy", 2), ("Rob", 1))
    await moderating.set_banned(db, cy.id, True)
    await bob.finish()
    match = await bob.match_end()
    await both_show(*rows(match))
    assert (match.played, cy.id in str(match)) == (2, False)
    await jobs_done(server.redis_url)
    assert await traces(redis, match.id, ann.id) == []


async def test_a_banned_player_who_is_deleted_stays_out_of_the_table(server, db, people):
    ann, bob, cy = people
    night = Night(db, ann.id, bob.id, cy.id, rounds=1)
    await night.record(night.race({ann.id: 5, bob.id: 4, cy.id: 3}))
    await moderating.set_banned(db, ann.id, True)
    await db.jobs.add(Erasure(ann.id))
    await jobs_done(server.redis_url)
    await moderating.set_banned(db, cy.id, False)
    assert rows(await shown(db, bob, night.id)) == [("Bob", 2), ("Cy", 1)]


async def test_players_and_a_host_who_sat_out_find_their_matches(db, people, guest, redis):
    ann, bob, cy = people
    older = Night(db, bob.id, rounds=1)
    await older.record(older.race({bob.id: 2}))
    night = Night(db, ann.id, bob.id, cy.id, rounds=1, name="Friday")
    night.now += 60_000
    night.say(ann.id, said.SitOut())
    await night.record(night.race({bob.id: 2, cy.id: 3}))

    async def listed(client, query=""):
        found = await client.request("GET", f"{ME}/matches?{query}")
        return found["total"], [(m["id"], m["rank"], m["champion"]) for m in found["matches"]]

    assert await listed(ann) == (1, [(night.id, None, False)])
    assert await redis.ttl(PLAYER(ann.id)) == -1
    assert await listed(bob) == (2, [(night.id, 2, False), (older.id, 1, True)])
    assert await listed(bob, "offset=1&limit=1") == (2, [(older.id, 1, True)])
    by_round = f"record={night.room.round.deal.id}"
    assert await listed(cy, by_round) == (1, [(night.id, 1, True)])
    assert await listed(await guest(), by_round) == await listed(cy, "record=no") == (0, [])
    exported = (await bob.request("GET", f"{ME}/export"))["matches"]
    assert exported == [await bob.request("GET", f"/api/matches/{n.id}") for n in (night, older)]


async def test_an_organiser_who_is_away_at_every_close_finds_the_match(db, people):
    ann, bob, cy = people
    night = Night(db, ann.id, bob.id, cy.id, rounds=1)
    night.say(ann.id, said.SitOut())
    night.deal().drop(ann.id)
    night.play(bob.id, *line_to(2))
    night.play(cy.id, *line_to(3))
    night.wait(90)
    night.finish(bob.id, cy.id)
    assert night.room.host == bob.id
    await night.record()
    found = await ann.request("GET", f"{ME}/matches")
    assert [(each["id"], each["rank"]) for each in found["matches"]] == [(night.id, None)]


async def test_the_spreadsheet_and_the_link_preview_keep_names_as_text(server, db, guest):
    names = ["=1+1", 'مريم, "李" 🂡', "<b>Zoë"]
    ids = [(await guest(name)).id for name in names]
    night = Night(db, *ids, rounds=2, format="knockout", teams=3, name="<Friday>")
    night.race(dict(zip(ids, (4, 3, 2), strict=True)))
    await night.record(night.race(dict(zip(ids, (4, 6, 9), strict=True))))
    async with httpx.AsyncClient(base_url=server.url) as http:
        paths = (f"/api/matches/{night.id}.csv", f"/api/matches/{night.id}", f"/match/{night.id}")
        sheet, match, page = [await http.get(path) for path in paths]
        missing = [(await http.get(path.replace(night.id, "no"))).status_code for path in paths]
    assert missing == [404] * 3
    assert "<title>&lt;Friday&gt;: Team 2 won</title>" in page.text
    for code in (night.room.code, night.room.watch_code):
        assert code not in sheet.text + match.text + page.text

    assert sheet.headers["content-type"] == "text/csv; charset=utf-8"
    assert sheet.content.startswith(b'\xef\xbb\xbf"Rank","Name"')
    table = read_csv(sheet.content)
    columns = (
        "Name",
        "Champion",
        "Team rank",
        "Out after round",
        "Round 2 points",
        "Round 2 cards",
    )
    assert [tuple(row[each] for each in columns) for row in table] == [
        (names[1], "yes", "1", "", "2", "6"),
        ("'=1+1", "", "2", "", "1", "4"),
        (names[2], "", "3", "1", "", "9"),
    ]


async def test_a_match_is_counted_at_no_less_than_the_memory_that_it_takes(db, people, redis):
    ids = [each.id for each in people]
    night, counted = Night(db, *ids, rounds=15), 0
    await db.quotas.set_charged_address(night.room.code, night.room.code)
    for number in range(1, 16):
        await night.record(night.race(dict.fromkeys(ids, 2)))
        record = await RecordStore(db).as_stored(night.room.round.deal.id)
        counted -= records.size_of(record, await redis.strlen(RECORD(record.id)))
        if number in (1, 15):
            names = [MATCH(night.id), *map(MATCHES_OF_PLAYER, ids)]
            names += [MATCH_OF_ROUND(each.record) for each in night.room.match.played]
            taken = sum([await redis.memory_usage(name) for name in names])
            assert taken <= counted + await db.quotas.data_added(night.room.code) <= 3 * taken
