import asyncio
import re
import sys
import textwrap
from pathlib import Path

import pytest

from canfield_client import Client, Refusal
from canfield_race.wire.from_client import HandOver
from tests.games import DECK, WINNING_LINE

PAGE = Path(__file__).parents[2] / "docs" / "python-client.md"
SEED = "s33"


async def test_the_bot_in_the_docs_plays_a_round_and_asks_for_another(room, server):
    [ann] = await room("Ann", deck=DECK)
    source = re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    link = f"{server.url}/r/{ann.code}"
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", source, link)
    try:
        await ann.until(lambda: len(ann.room.lobby.seats) == 2)
        await ann.start()
        await ann.phase("racing")
        await ann.finish()
        winner = (await ann.phase("results")).standings[0]
        assert (winner.name, winner.cards > 1) == ("Greedy bot", True)
        await ann.until(lambda: ann.room.lobby.seats[1].ready)
    finally:
        bot.kill()
        await bot.wait()


async def test_the_planner_in_the_docs_plays_the_same_game_offline_and_in_a_race(
    room, server, tmp_path
):
    bot, planner, loop = re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)
    inner_loop = bot[bot.index("draws = 0") : bot.index("await seat.finish()")]
    bot = bot.replace(inner_loop, textwrap.indent(loop, " " * 16).lstrip() + " " * 16)
    (tmp_path / "planner.py").write_text(planner)
    (tmp_path / "bot.py").write_text(f"from planner import plan\n{bot}")

    def python(*words, **options):
        return asyncio.create_subprocess_exec(sys.executable, *words, cwd=tmp_path, **options)

    offline = await python("planner.py", SEED, stdout=asyncio.subprocess.PIPE)
    score, *moves = (await offline.communicate())[0].decode().split()
    [ann] = await room("Ann", seed=SEED)
    racer = await python("bot.py", f"{server.url}/r/{ann.code}")
    try:
        await ann.until(lambda: len(ann.room.lobby.seats) == 2)
        await ann.start()
        await ann.phase("racing")
        await ann.finish()
        assert (await ann.phase("results")).standings[0].cards == int(score) == 52
    finally:
        racer.kill()
        await racer.wait()
    assert tuple(moves) in [run.moves for run in (await ann.client.record(ann.code, 1)).runs]


async def test_moves_outlast_cut_connections_and_are_stored_once(race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    for start in range(0, len(WINNING_LINE), 20):
        playing = asyncio.create_task(ann.play(*WINNING_LINE[start : start + 20]))
        await asyncio.sleep(start % 3 / 1000)
        ann._socket.transport.abort()
        await playing
    await ann.phase("results")
    assert (await ann.client.record(ann.code, 1)).runs[0].moves == WINNING_LINE


async def test_after_a_refusal_the_run_goes_on_from_what_is_stored(race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    with pytest.raises(Refusal):
        await ann.play(*WINNING_LINE[:10], "??", "d")
    await ann.play(*WINNING_LINE[10:])
    assert (ann.racing, ann.legal_moves()) == (False, [])


async def test_a_message_that_is_too_large_is_refused_and_holds_up_nothing(race):
    [ann] = await race("Ann", deck=DECK, practice=True)
    with pytest.raises(Refusal, match="at most 8 KiB"):
        await ann.send(HandOver(player="x" * 9000))
    with pytest.raises(Refusal, match="at most 8 KiB"):
        await ann.play("x" * 9000)
    await ann.play("d")
    assert ann.game.moves == ("d",)


async def test_a_token_is_the_same_player_later(guest, server):
    ann = await guest("Ann")
    async with Client(f"{server.url}/", ann.token) as later:
        assert (await later.request("GET", "/api/session"))["player"]["id"] == ann.id
