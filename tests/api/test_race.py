import asyncio

import pytest

from canfield_client import Refusal
from canfield_race.engine.deals import deck_hash, shuffle
from canfield_race.features.records.verifying import audit
from canfield_race.wire.from_client import Configure, Leave, Remove, Rename
from tests.games import DECK, WINNING_LINE
from tests.sockets import eventually


def cards(seat):
    return {place.name: place.cards for place in seat.room.standings}


async def test_two_friends_race_to_a_result_a_record_and_a_rematch(race):
    ann, bob = await race("Ann", "Bob", deck=DECK)
    announced = bob.room.deal.deck_hash
    assert ann.board == bob.board

    await ann.play(*WINNING_LINE)
    await bob.until(lambda: cards(bob) == {"Ann": 52, "Bob": 1} and bob.room.clock.reason == "win")
    await bob.finish()
    results = [await seat.phase("results") for seat in (ann, bob)]
    assert results[0].standings == results[1].standings
    assert [(s.wins, s.bankroll) for s in bob.room.lobby.seats] == [(1, 210), (0, -45)]

    record = await bob.client.record(bob.code, 1)
    assert (record.id, record.deck, record.known) == (bob.room.record, DECK, True)
    assert record.standings == results[0].standings
    assert deck_hash(DECK, record.salt) == announced
    assert list(audit(record)) == []

    await asyncio.gather(ann.ready(), bob.ready())
    rematch = await bob.phase("racing")
    assert (rematch.round, rematch.deal.known, rematch.deal.grade) == (2, False, "easy")
    assert rematch.opening != results[0].opening


async def test_an_illegal_move_is_refused_and_the_moves_before_it_stand(race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    with pytest.raises(Refusal, match="already there"):
        await ann.play("d", "d", "00", "d")
    refused = ann.refusals[-1]
    assert (refused.round, refused.seq, refused.moves) == (1, 2, ("d", "d"))
    assert refused.board == ann.board


async def test_a_round_closes_at_its_limit_with_nobody_connected(guest, server, redis):
    ann = await guest("Ann")
    code = (await ann.create_room(seed=" Friday ", time_limit=5, start=True)).code
    async with ann.join(code) as seat:
        await seat.phase("racing")
        await seat.play("d")
    await eventually(lambda: redis.hget(f"room:{{{code}}}:rounds", 1))

    record = await ann.record(code, 1)
    assert (record.seed, record.deck) == ("friday", shuffle("friday"))
    assert (record.closed_at - record.started_at, record.runs[0].moves) == (5000, ("d",))
    assert '"moved"' not in str(await redis.xrange(f"room:{{{code}}}:log"))


async def test_a_newer_socket_takes_over_the_seat_and_the_run(race):
    [old] = await race("Ann", deck=DECK, practice=True)
    await old.play(*WINNING_LINE[:40])
    async with old.client.join(old.code) as new:
        assert (new.room.seq, new.board, new.room.clock) == (40, old.board, old.room.clock)
        with pytest.raises(Refusal) as closed:
            await old.until(lambda: False)
        assert closed.value.code == "taken_over"
        await new.play(*WINNING_LINE[40:])
        assert (await new.phase("results")).standings[0].cards == 52


async def test_the_host_locks_the_seats_and_removes_someone(room, guest):
    ann, bob = await room("Ann", "Bob")
    await ann.send(Configure(locked=True, time_limit=60))
    await bob.until(lambda: bob.room.lobby.settings.time_limit == 60)
    with pytest.raises(Refusal, match="locked"):
        await (await guest()).join(ann.code).__aenter__()

    await ann.send(Remove(player=bob.id))
    with pytest.raises(Refusal, match="removed"):
        await bob.until(lambda: False)
    await ann.send(Configure(locked=False))
    await ann.until(lambda: not ann.room.lobby.settings.locked)
    with pytest.raises(Refusal, match="removed"):
        await bob.client.join(ann.code).__aenter__()


async def test_a_new_name_shows_in_the_room_and_stays_with_the_player(room):
    ann, bob = await room("Ann", "Bob")
    await bob.send(Rename(name="  <b>Bo</b> "))
    await ann.until(lambda: [s.name for s in ann.room.lobby.seats] == ["Ann", "<b>Bo</b>"])
    assert (await bob.client.request("GET", "/api/session"))["player"]["name"] == "<b>Bo</b>"


async def test_when_the_host_leaves_hosting_passes_on_at_once(room):
    ann, bob = await room("Ann", "Bob")
    await ann.send(Leave())
    with pytest.raises(Refusal, match="left"):
        await ann.until(lambda: False)
    await bob.until(lambda: bob.room.lobby.host == bob.id)


@pytest.mark.parametrize("form", ["{0}{1}", "{0} - {1} ", "https://example.org/r/{0}-{1}/?via=x"])
async def test_a_code_works_however_it_is_typed(room, guest, form):
    [ann] = await room("Ann")
    async with (await guest()).join(form.format(ann.code[:3].lower(), ann.code[3:])) as bob:
        assert bob.room.watch_code == ann.room.watch_code
