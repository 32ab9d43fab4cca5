import asyncio
import multiprocessing
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game, Rules
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.search.store import DEAL_KINDS, DealKind, DealStock, refill
from canfield_race.solver.grading import GradedDeal, find_deal
from canfield_race.storage.database import open_database
from canfield_race.wire.from_client import Configure
from tests.servers import command
from tests.sockets import eventually

EASY, MEDIUM, HARD = (DealKind("standard", grade) for grade in ("easy", "medium", "hard"))


@pytest.fixture
async def stock(outside):
    async with open_database(outside.url) as db:
        yield DealStock(db)


async def put(stock, kind, count):
    seeds = {f"{kind.variant}-{kind.grade}-{number}" for number in range(count)}
    await asyncio.gather(*(stock.add(kind, GradedDeal(seed, ("d",))) for seed in seeds))
    return seeds


async def counts(stock):
    return [await stock.count(kind) for kind in DEAL_KINDS]


def on_each_add(stock, then):
    """Calls ``then`` with the kind, after each deal that is stocked."""
    add = stock.add

    async def add_and_tell(kind, deal):
        await add(kind, deal)
        await then(kind)

    stock.add = add_and_tell


async def test_a_refill_stocks_winnable_deals_and_leaves_no_process_behind(stock):
    before = set(multiprocessing.active_children())
    await refill(stock, 1)
    assert await counts(stock) == [1] * 12
    assert set(multiprocessing.active_children()) <= before
    for kind in DEAL_KINDS:
        seed, proof = await stock.take(kind)
        game, illegal = Game.deal(shuffle(seed), Rules(variant=kind.variant)).replay(proof)
        assert (game.best, illegal) == (52, None)


async def test_a_refill_leaves_a_kind_alone_until_it_is_low(stock):
    for kind in DEAL_KINDS:
        await put(stock, kind, {EASY: 9, MEDIUM: 10, HARD: 8}.get(kind, 2))
    await refill(stock, 10)
    assert await counts(stock) == [9, 10, 10] + [2] * 9


async def test_a_refill_turns_to_a_kind_that_is_drained_meanwhile(stock):
    for kind in DEAL_KINDS:
        await put(stock, kind, 1 if kind == HARD else 3)
    added = []

    async def drain_once(kind):
        added.append(kind)
        while len(added) == 1 and await stock.take(MEDIUM):
            pass

    on_each_add(stock, drain_once)
    await refill(stock, 3)
    assert added == [HARD, MEDIUM, MEDIUM, MEDIUM, HARD]


async def test_the_stock_grows_for_open_rooms_and_remembers_them(stock):
    for kind in DEAL_KINDS:
        await put(stock, kind, 1)
    await refill(stock, 1, lambda: Counter({HARD: 1}))
    assert await counts(stock) == [1, 1, 3] + [1] * 9
    await stock.take(HARD)
    await refill(stock, 1)
    assert await counts(stock) == [1, 1, 3] + [1] * 9


async def test_rooms_that_wait_for_a_search_take_what_is_stocked_meanwhile(stock):
    with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
        search, stocked = pool.run, set()

        async def restock_during_search(*job):
            stocked.update(await put(stock, HARD, 4))
            return await search(*job)

        pool.run = restock_during_search
        dealer = Dealer(pool, stock)
        searched, *others = await asyncio.gather(*(dealer.deal("hard") for _ in range(5)))
    assert {deal.seed for deal in others} == stocked
    assert searched.seed not in stocked


async def test_two_dealers_share_the_stock_and_search_only_once_it_is_empty(stock, outside):
    seeds = await put(stock, EASY, 20)
    async with open_database(outside.url) as other:
        with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
            dealers = [Dealer(pool, stock), Dealer(pool, DealStock(other))] * 10
            deals = await asyncio.gather(*(dealer.deal("easy") for dealer in dealers))
            searched = await dealers[0].deal("easy")
    assert {deal.seed for deal in deals} == seeds
    assert not any(deal.known for deal in deals)
    assert searched.proof
    assert searched.seed not in seeds


async def test_a_server_fills_its_stock_and_adds_to_it_for_a_lobby(
    stock, outside, start_server, room
):
    await asyncio.gather(*(put(stock, kind, 1) for kind in DEAL_KINDS if kind != HARD))
    on = start_server(redis_url=outside.url, deal_stock=1)

    # That a refill goes on to every kind is tested above.
    async def holds(count):
        return await stock.count(HARD) == count

    await eventually(partial(holds, 1))
    await room("Ann", on=on, grade="hard")
    await eventually(partial(holds, 3))


async def test_only_a_room_that_starts_takes_a_deal(stock, on, guest, room, race):
    # The daily takes a deal too, so it must have one before the stock is filled.
    await (await guest(on=on)).request("POST", "/api/daily/attempt")
    seeds = await put(stock, HARD, 3)
    await room("Idle", on=on, grade="hard")
    [ann] = await race("Ann", on=on, grade="hard")
    await ann.finish()
    record = await ann.client.record(ann.code, (await ann.phase("results")).round)
    assert record.seed in seeds
    assert await stock.count(HARD) == 2


async def test_the_deals_that_a_room_gives_up_unseen_go_back(stock, on, guest, room):
    await (await guest(on=on)).request("POST", "/api/daily/attempt")
    stocked = {kind: await put(stock, kind, 3) for kind in (MEDIUM, HARD)}
    [ann] = await room("Ann", on=on, grade="hard", bots=[{"strength": "novice"}])

    async def holds_one(kind):
        left = {each: await stock.count(each) for each in stocked}
        return left == {each: 3 - (each == kind) for each in stocked}

    for kind in (MEDIUM, HARD) * 3:
        await ann.send(Configure(grade=kind.grade))
        await eventually(partial(holds_one, kind))
    await ann.send(Configure(seed="typed"))
    await eventually(partial(holds_one, None))
    await ann.send(Configure(grade="random"))
    for kind, seeds in stocked.items():
        assert {(await stock.take(kind)).seed for _ in seeds} == seeds


async def test_a_room_takes_its_variants_deal_and_its_bot_plays_by_those_rules(stock, on, room):
    kind, found = DealKind("rainfall", "easy"), find_deal("easy", "entropy", "rainfall")
    await stock.add(kind, found)
    [ann] = await room("Ann", on=on, variant="rainfall", bots=[{"strength": "expert"}])
    await ann.start()
    await ann.phase("racing")
    await ann.finish()
    record = await ann.client.record(ann.code, (await ann.phase("results")).round)
    assert (record.seed, record.grade, record.proof) == (found.seed, "easy", found.proof)
    [bot] = [run for run in record.runs if run.name != "Ann"]
    game, illegal = Game.deal(record.deck, Rules(variant="rainfall")).replay(bot.moves)
    assert illegal is None
    assert game.best > 1


async def test_a_restore_does_not_bring_back_a_deal_that_was_taken(stock, on, outside, tmp_path):
    await put(stock, EASY, 5)
    file = tmp_path / "backup"
    assert (await command("backup", file, "--redis-url", outside.url)).returncode == 0
    while await stock.take(EASY):
        pass
    done = await command("restore", file, "--redis-url", outside.url)
    assert done.returncode == 0, done.stderr
    assert await stock.count(EASY) == 0
