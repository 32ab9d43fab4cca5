"""The page for a TV or a shared window."""

import json
import re

from playwright.async_api import expect

from canfield_client import Client
from canfield_race.wire.from_client import Configure, ConfigureSeat, React
from tests.browser.pages import button, heading, open_big_screen, open_room, seat, signed_in
from tests.browser.table import Table
from tests.games import DECK, line_to, played
from tests.servers import PASSPHRASE

TV = {"viewport": {"width": 1920, "height": 1080}}

COUNT_WAKE_LOCKS = """window.locks = 0;
const request = async () => (locks++, { release: async () => void locks-- });
Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });"""

COUNT_NOTES = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""

# A reaction and the replay are soon gone, so the page notes them as they pass.
NOTE_WHAT_PASSES = """() => {
  window.seen = new Set();
  new MutationObserver(() => {
    seen.add(document.querySelector(".floating")?.textContent);
    seen.add(document.querySelector(".big-boards [data-seq]")?.dataset.seq);
  }).observe(document, { childList: true, subtree: true, attributes: true });
}"""

# Whatever is drawn outside the window, and names that are too small or cut down to nothing.
UNREADABLE = """() => [...document.querySelectorAll(".big-screen :is(h2, p, li, tr, .qr, .name)")]
  .filter((element) => {
    if (element.closest(".calls")) return false;
    const { left, top, right, bottom, width } = element.getBoundingClientRect();
    const font = parseFloat(getComputedStyle(element).fontSize);
    const lost = element.matches(".name") && (font < 22 || width < 2 * font);
    return lost || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((element) => element.outerHTML)"""


def shown_code(code):
    return "-".join(re.findall("...", code))


async def test_one_tap_opens_a_screen_that_follows_an_evening(browser, guest, stack):
    host = await signed_in(browser, await guest("Ada"))
    await host.context.add_init_script(COUNT_WAKE_LOCKS)
    await host.context.add_init_script(COUNT_NOTES)
    code = await open_room(host, deck=DECK, watch="live")
    screen = await open_big_screen(host)
    await expect(screen.get_by_role("region", name="Invitation")).to_contain_text(shown_code(code))
    await expect(screen.get_by_text("After a win, the others get")).to_be_visible()
    await button(screen, "Turn the sound on").click()
    heard = await (await screen.wait_for_function("() => notes")).json_value()
    ben = await stack.enter_async_context((await guest("Ben")).join(code))
    await expect(screen.locator(".big-names li")).to_have_text(["Ada", "Ben"])
    await expect(seat(host, "Ben")).to_be_visible()
    assert ben.room.lobby.watchers == 0
    assert [await page.evaluate("locks") for page in (screen, host)] == [1, 0]

    await button(host, "Start the race").click()
    await ben.phase("racing")
    await ben.play(*line_to(7))
    await expect(screen.locator(".lane", has_text="Ben")).to_contain_text("7 cards")
    left = played(line_to(7)).board.reserve
    await expect(screen.get_by_text(f"{len(left)} in reserve")).to_have_count(1)
    await screen.wait_for_function("heard => notes > heard", arg=heard)
    await expect(screen.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    await expect(screen.locator(".card")).to_have_count(0)
    await host.wait_for_function("() => locks === 1")

    # The screen is in the browser of Ada, who is still racing and so reads no sidelines.
    await ben.finish()
    await screen.evaluate(NOTE_WHAT_PASSES)
    await ben.send(React(emoji="👏"))
    await screen.wait_for_function("() => seen.has('👏Ben')")

    await screen.emulate_media(reduced_motion="no-preference")
    await Table(host).play("d", "keys")
    await button(host, "Finish").click()
    await button(host.get_by_role("dialog"), "Finish").click()
    await expect(heading(screen, "Ben wins")).to_be_visible()
    await screen.wait_for_function("seq => seen.has(seq)", arg=str(len(line_to(7))))
    await expect(screen.locator(".big-award")).to_have_text("A good tryAda1 move made")
    await expect(screen.get_by_role("row").filter(has_text="Ben")).to_have_text("1Ben12")
    await expect(screen.get_by_role("img", name="QR code of the invitation")).to_be_visible()
    await host.wait_for_function("() => locks === 0")


async def test_a_streamers_screen_never_shows_the_code(browser, guest):
    host = await signed_in(browser, await guest("Ada"))
    code = await open_room(host)
    await button(host, "Spectators").click()
    await host.get_by_label("Streamer mode").click()
    await host.keyboard.press("Escape")
    addresses = []
    host.context.on("request", lambda sent: sent.is_navigation_request() and addresses.append(sent))
    screen = await open_big_screen(host)
    for _ in ("opened", "reloaded"):
        await expect(screen.locator(".big-names li")).to_have_text(["Ada"])
        await expect(screen.locator(".qr")).to_have_count(0)
        seen = [screen.url, await screen.content(), await host.content()]
        assert code not in "".join(seen + [sent.url for sent in addresses]).replace("-", "")
        await screen.reload()

    await button(host, "Spectators").click()
    await host.get_by_label("Streamer mode").click()
    await expect(screen.get_by_text(shown_code(code))).to_be_visible()
    await expect(screen).to_have_url(f"/screen/{shown_code(code)}")
    await host.get_by_label("Streamer mode").click()
    await expect(screen).to_have_url("/")
    await expect(screen.get_by_text(shown_code(code))).to_have_count(0)


async def test_a_tv_needs_only_the_rooms_code_even_on_a_private_server(browser, private, stack):
    ada = await stack.enter_async_context(Client(private.url))
    await ada.become_guest("Ada", passphrase=PASSPHRASE)
    codes = await ada.create_room()
    host = await stack.enter_async_context(ada.join(codes.code))

    tv = await browser(f"/screen/{codes.watch_code}", on=private)
    await expect(tv.get_by_role("alert")).to_be_visible()
    assert codes.code not in (await tv.content()).replace("-", "")
    await tv.get_by_label("Room code").fill(f" {shown_code(codes.code).lower()} ")
    await button(tv, "Show").click()
    await expect(heading(tv, "Scan to join")).to_be_visible()

    await host.send(Configure(locked=True))
    await expect(heading(tv, "Scan to watch")).to_be_visible()
    await tv.reload()
    await expect(tv.locator(".big-names li")).to_have_text(["Ada"])
    assert await tv.context.cookies() == []


def hundred_of(rows):
    copies = [
        {"player": f"p{n}", "name": f"Wolfgang Maximilian {n}", "mark": n + 1, "rank": n + 1}
        for n in range(100)
    ]
    return [rows[0] | copy for copy in copies] if rows else []


def crowd(page_side):
    """Turns the first racer in a room's description into a hundred, and drops what follows."""

    def multiply(frame):
        room = json.loads(frame)
        if room["type"] == "room":
            room["lobby"]["seats"] = hundred_of(room["lobby"]["seats"])
            room["standings"] = hundred_of([row | {"head_start": 40} for row in room["standings"]])
            room["match"]["table"] = hundred_of(room["match"]["table"])
        if room["type"] in ("room", "pong"):
            page_side.send(json.dumps(room))

    page_side.connect_to_server().on_message(multiply)


async def test_a_hundred_racers_can_be_read_at_1080p_in_every_phase(browser, room):
    ada, ben = await room("Ada", "Ben", deck=DECK, rounds=2, name="W" * 40)
    tv = await browser(None, **TV)
    await tv.route_web_socket(re.compile("/ws/"), crowd)

    async def check(selector, count):
        await tv.goto(f"/screen/{ada.code}")
        await expect(tv.locator(selector)).to_have_count(count)
        assert await tv.evaluate(UNREADABLE) == []

    await check(".big-names li", 100)
    await ada.start()
    await ada.phase("racing")
    await ada.play(*line_to(9))
    await check(".lane", 100)
    await expect(tv.locator(".lane .handicap").first).to_be_hidden()
    for racer in (ada, ben):
        await racer.finish()
    await ada.phase("results")
    await check(".big-table tbody tr", 12)
    await expect(tv.get_by_text("and 88 more")).to_be_visible()
    await expect(tv.get_by_text("Round 2 of 2 starts")).to_be_visible()


async def test_a_team_knockouts_table_has_whole_names_and_the_handicaps(browser, room):
    names = ["Grandma Rosemary", "Christopher", "Uncle Wolfgang"]
    racers = await room(*names, deck=DECK, rounds=2, format="knockout", teams=3)
    await racers[0].send(ConfigureSeat(player=racers[1].id, handicap=5))
    tv = await browser(f"/screen/{racers[0].code}", **TV)
    await racers[0].start()
    await expect(tv.locator(".lane", has_text="Christopher")).to_contain_text("+5")
    for cards, racer in enumerate(racers, 2):
        await racer.phase("racing")
        await racer.play(*line_to(cards))
        await racer.finish()
    await expect(tv.get_by_text("Extra cards Christopher +5")).to_be_visible()
    shown = tv.locator(".big-table .name")
    await expect(shown).to_have_count(3)
    assert await shown.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
