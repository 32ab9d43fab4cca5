import asyncio
import multiprocessing
from contextlib import closing

import pytest

from canfield_race.engine.deals import shuffle
from canfield_race.engine.game import Game
from canfield_race.search.dealer import Dealer
from canfield_race.search.pool import Pool
from canfield_race.search.restocking import refill
from canfield_race.solver.grading import GradedDeal
from canfield_race.store.store import open_store
from tests.servers import command

GRADES = ("easy", "medium", "hard")


@pytest.fixture
async def stock(outside):
    async with open_store(outside.url) as store:
        yield store.deal_stock


async def put(stock, grade, count):
    seeds = {f"{grade}-{number}" for number in range(count)}
    for seed in seeds:
        await stock.add(grade, GradedDeal(seed, ("d",)))
    return seeds


async def counts(stock):
    return [await stock.count(grade) for grade in GRADES]


async def test_a_refill_stocks_winnable_deals_and_leaves_no_process_behind(stock):
    before = set(multiprocessing.active_children())
    await refill(stock, 1)
    assert await counts(stock) == [1, 1, 1]
    assert set(multiprocessing.active_children()) <= before
    for grade in GRADES:
        seed, proof = await stock.take(grade)
        game, illegal = Game.deal(shuffle(seed)).replay(proof)
        assert (game.best, illegal) == (52, None)


async def test_a_refill_leaves_a_grade_alone_until_it_is_low(stock):
    for grade, count in zip(GRADES, (9, 10, 8), strict=True):
        await put(stock, grade, count)
    await refill(stock, 10)
    assert await counts(stock) == [9, 10, 10]


async def test_two_dealers_share_the_stock_and_search_only_once_it_is_empty(stock, outside):
    seeds = await put(stock, "easy", 20)
    async with open_store(outside.url) as other:
        with closing(Pool(workers=1, queue=0, niceness=0)) as pool:
            dealers = [Dealer(pool, stock), Dealer(pool, other.deal_stock)] * 10
            deals = await asyncio.gather(*(dealer.deal("easy") for dealer in dealers))
            searched = await dealers[0].deal("easy")
    assert {deal.seed for deal in deals} == seeds
    assert not any(deal.known for deal in deals)
    assert searched.proof
    assert searched.seed not in seeds


async def test_a_server_fills_its_stock_by_itself(stock, outside, start_server):
    start_server(redis_url=outside.url, deal_stock=1)
    while await counts(stock) != [1, 1, 1]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def test_only_a_room_that_starts_takes_a_deal(stock, on, guest, room, race):
    # The daily takes a deal too, so it must have one before the stock is filled.
    await (await guest(on=on)).request("POST", "/api/daily/attempt")
    seeds = await put(stock, "hard", 3)
    await room("Idle", on=on, grade="hard")
    [ann] = await race("Ann", on=on, grade="hard")
    await ann.finish()
    record = await ann.client.record(ann.code, (await ann.phase("results")).round)
    assert record.seed in seeds
    assert await stock.count("hard") == 2


async def test_a_restore_does_not_bring_back_a_deal_that_was_taken(stock, on, outside, tmp_path):
    await put(stock, "easy", 5)
    file = tmp_path / "backup"
    assert (await command("backup", file, "--redis-url", outside.url)).returncode == 0
    while await stock.take("easy"):
        pass
    done = await command("restore", file, "--redis-url", outside.url)
    assert done.returncode == 0, done.stderr
    assert await stock.count("easy") == 0
