"""Pages fit a narrow phone, even with large text, and the overlay fits its browser source."""

from playwright.async_api import expect

from canfield_race.wire import limits
from tests.browser.pages import button, entry, heading, open_room, signed_in, unfold_all
from tests.daily import play_daily
from tests.games import DECK, line_to

# Text and controls that reach past the window's sides, unless they are meant to be cut or scrolled.
STICKING_OUT = """() => {
  const root = document.documentElement;
  const found = [];
  for (const size of ["200%", ""]) {
    root.style.fontSize = size;
    const beyond = ({ left, right, width }) => width > 1 && (left < -1 || right > 321);
    const scrolls = (box) => box && box !== root && (
      (box.tagName !== "DIALOG" && getComputedStyle(box).overflowX === "auto") ||
      getComputedStyle(box).textOverflow === "ellipsis" ||
      scrolls(box.parentElement));
    for (const element of document.querySelectorAll("a, button, input, label, h1, h2, p, li"))
      if (beyond(element.getBoundingClientRect()) && !scrolls(element.parentElement))
        found.push(`${size} ${element.outerHTML.slice(0, 90)}`);
    for (const box of [root, ...document.querySelectorAll("dialog")])
      if (box.scrollWidth > box.clientWidth)
        found.push(`${size} ${box.tagName} is ${box.scrollWidth} px wide`);
  }
  return found;
}"""


async def test_every_page_fits_320_pixels_with_plain_text_or_twice_the_size(
    start_server, browser, race
):
    server = start_server()  # The shared one's home page lists other tests' rooms.
    ada, ben = await race(
        "W" * limits.NAME_LENGTH, "Lucky Heron", on=server, deck=DECK, public=True
    )
    await ada.play(*line_to(9))
    await play_daily(server, ben.client, 3)
    group = await ben.client.request("POST", "/api/groups", name="W" * limits.GROUP_NAME_LENGTH)
    page = await signed_in(browser, ada.client, on=server, viewport={"width": 320, "height": 568})
    findings = []

    async def check(path, sign=None):
        if path:
            await page.goto(path)
        await expect((sign or page.get_by_role("heading", level=1)).first).to_be_visible()
        await unfold_all(page)
        findings.extend(f"{page.url}: {found}" for found in await page.evaluate(STICKING_OUT))

    async def check_dialogs(*openers):
        for opener in openers:
            await page.get_by_role("button", name=opener).first.click()
            await check(None, page.get_by_role("dialog"))
            await page.keyboard.press("Escape")

    await check("/", page.get_by_role("region", name="Public rooms").get_by_role("listitem"))
    await check_dialogs("Practice", "Options")
    await check(f"/watch/{ada.room.watch_code}", page.get_by_role("timer"))
    for racer in (ada, ben):
        await racer.finish()
    record = (await ada.phase("results")).record
    offer = await ben.client.request("POST", "/api/challenges", record=record, player=ben.id)
    await check(f"/r/{ada.code}", button(page, "Rematch"))
    await open_room(page, bots=[{}])
    await check(None, button(page, "Start the race"))
    await check_dialogs("Change settings", "Add a bot", "Spectators")
    await check(f"/replay/{record}", page.get_by_role("slider", name="Playhead"))
    await check(f"/replay/{record}?review={ben.id}", heading(page, "could still be won"))
    await check(f"/challenge/{offer['id']}", button(page, "Race the ghost"))
    await check(f"/join/{group['invitation']}", button(page, "Join the group"))
    await button(page, "Join the group").click()
    await check(None, page.get_by_role("region", name="Today's places"))
    await check(f"/groups/{group['id']}", entry(page, "Lucky Heron"))
    await check("/groups", page.get_by_role("listitem"))
    await check("/daily", entry(page, "Lucky Heron"))
    await check("/me", page.get_by_role("region", name="Past rounds"))
    await check_dialogs("Link another device", "Delete me")
    for path in ("/rules", "/link", "/nowhere"):
        await check(path)
    assert not findings, "\n".join(findings)


async def test_the_overlay_fits_its_rows_into_800_by_600(browser, race):
    ada, *_ = await race(*(f"Player {n}" for n in range(32)), deck=DECK)
    await ada.play(*line_to(12))
    page = await browser(None, viewport={"width": 800, "height": 600})
    for query, rows in (("", 8), ("?rows=12", 12), ("?rows=99", 32), ("?rows=many", 8)):
        await page.goto(f"/overlay/{ada.room.watch_code}{query}")
        await expect(page.get_by_role("listitem")).to_have_count(rows)
        await expect(page.locator("li, p").last).to_be_in_viewport(ratio=1)
        assert await page.locator("li").first.evaluate(
            "row => row.scrollHeight <= row.clientHeight + 1"
        )
    await page.set_viewport_size({"width": 400, "height": 175})
    await expect(page.get_by_text("and 27 more racers")).to_be_in_viewport(ratio=1)
