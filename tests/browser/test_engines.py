"""One short race, played in each of the three browser engines."""

import asyncio
import json

import pytest
from selenium.webdriver import Keys

from canfield_race.engine.moves import DRAW, parse_transfer
from tests.browser import engines
from tests.browser.table import SURVEY, Survey
from tests.faults.proxy import Proxy
from tests.games import DECK
from tests.sockets import until

PLAYABLE = '.table-surface[data-playable="true"]'

# It notes the page's uncaught errors, its audio, and how many notes that has played.
LISTEN = """() => {
  const noted = (window.noted = { errors: [], notes: 0 });
  addEventListener("error", (event) => noted.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => noted.errors.push(`${event.reason}`));
  const construct = (Real) => (noted.audio = new Real());
  window.AudioContext = new Proxy(AudioContext, { construct });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    start.call(this, when);
    noted.notes++;
  };
}"""


@pytest.fixture(params=[engines.chromium, engines.firefox, engines.webkit])
def window(request, tmp_path):
    with request.param(tmp_path) as window:
        yield window


def survey(window):
    return Survey(json.loads(window.run(SURVEY, PLAYABLE)))


def play(window, *moves):
    for move in moves:
        seen = survey(window)
        if move == DRAW:
            window.drag(seen.target(DRAW))
        else:
            source, target, count = parse_transfer(move)
            window.drag(seen.grip(source, count), seen.target(target))
        window.wait_for(f'{PLAYABLE}[data-seq="{seen.seq + 1}"]')


def take_a_seat(window, url):
    window.go(url)
    window.run(LISTEN)
    window.click("Skip")
    window.wait_for(PLAYABLE)


def reload(window):
    before = survey(window)
    assert window.run("() => noted.errors") == []
    window.reload()
    window.run(LISTEN)
    window.wait_for(f'{PLAYABLE}[data-seq="{before.seq}"]')
    assert survey(window).board == before.board


def unlock_sound(window):
    """A page that has just loaded is silent. A gesture wakes its audio, and later moves sound."""
    assert window.run("() => !noted.audio")
    play(window, "d")
    window.until(lambda: window.run("() => noted.audio?.state") == "running")
    notes = window.run("() => noted.notes")
    play(window, "wf")
    window.until(lambda: window.run("() => noted.notes") > notes)


def play_through_a_cut(window, link):
    with link.cutting_replies(to=b""):
        play(window, "rf")
        window.wait_for_text("Reconnecting")
        play(window, "d")
    window.until(lambda: "Reconnecting" not in window.text())


def finish(window):
    window.click("Finish")
    window.click("Finish", within="dialog")
    window.wait_for_text("You came 1st of 2, with 4 cards")


def copy_links(window, address):
    window.click("Invite your friends")
    window.click("Copy invitation")
    window.wait_for_text("Link copied")
    assert window.paste().startswith(f"{address}/r/")
    # Over plain HTTP, as on a LAN, a page has no clipboard API and must copy the old way.
    window.run("() => { delete Navigator.prototype.clipboard; }")
    window.click("Beat my run")
    window.click("Copy link", within="dialog")
    assert window.paste().startswith(f"{address}/challenge/")
    window.press(Keys.ESCAPE)


def download_record(window):
    window.follow_to_new_tab("Replay")
    window.click("The deal")
    window.click("Download JSON")
    record_id = window.run("() => location.pathname").removeprefix("/replay/")
    return json.loads(window.downloaded(f"canfield-{record_id}.json"))


def race_and_keep_the_record(window, link, code):
    address = f"http://127.0.0.1:{link.port}"
    take_a_seat(window, f"{address}/r/{code}")
    play(window, "3f")
    reload(window)
    unlock_sound(window)
    play_through_a_cut(window, link)
    finish(window)
    copy_links(window, address)
    assert window.run("() => noted.errors") == []
    return download_record(window)


async def test_a_race_with_sound_a_reload_a_cut_link_copying_and_a_download(window, server, room):
    [rival] = await room("Ada", deck=DECK)

    async def start_and_give_up():
        await until(lambda: len(rival.room.lobby.seats) == 2)
        await rival.start()
        await rival.phase("racing")
        await rival.finish()

    async with Proxy(lambda: server.port) as link:
        playing = asyncio.to_thread(race_and_keep_the_record, window, link, rival.code)
        record, _ = await asyncio.gather(playing, start_and_give_up())
    assert sorted(run["moves"] for run in record["runs"]) == [[], ["3f", "d", "wf", "rf", "d"]]
