"""A race as someone meets it who has no pointer, or who listens to the page."""

from playwright.async_api import expect

from tests.browser.pages import button, heading, open_room, practise, seat, standing, visitor
from tests.browser.table import Table
from tests.games import DECK, WINNING_LINE, line_to
from tests.web.boards import board_after

# Keeps what a screen reader would say unasked: each new text of a live region.
LISTEN = """() => {
  window.heard = [];
  const last = new WeakMap();
  const listen = () => {
    const live = "[aria-live]:not([aria-live=off]), [role=status], [role=alert], [role=log]";
    for (const region of document.querySelectorAll(live)) {
      const text = region.textContent;
      if (text && text !== last.get(region)) heard.push(text);
      last.set(region, text);
    }
  };
  listen();
  heard.length = 0;
  new MutationObserver(listen)
    .observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


async def tab_to(control):
    await expect(control).to_be_visible()
    for _ in range(40):
        if await control.evaluate("(control) => control === document.activeElement"):
            return
        await control.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


async def press(control):
    await tab_to(control)
    await control.page.keyboard.press("Enter")


async def test_a_whole_race_is_played_by_keyboard_and_each_phase_takes_the_focus(browser, guest):
    page = await visitor(browser, "Ada", "/")
    await press(button(page, "Race your friends"))
    await expect(heading(page, "Invite your friends")).to_be_focused()
    await press(button(page, "Change settings"))
    await press(page.locator("summary", has_text="More settings"))
    await tab_to(page.get_by_label("Seed or deck"))
    await page.keyboard.insert_text(" ".join(DECK))
    await page.keyboard.press("Enter")
    await page.keyboard.press("Escape")
    await expect(button(page, "Change settings")).to_be_focused()
    await expect(page.get_by_role("region", name="Settings")).to_contain_text("Known")

    async with (await guest("Ben")).join(page.url) as ben:
        await page.evaluate(LISTEN)
        await press(button(page, "Start the race"))
        await expect(heading(page, "Round 1")).to_be_focused()
        await ben.phase("racing")
        await ben.finish()
        await Table(page).play(WINNING_LINE, "keys")
        await expect(heading(page, "You won!")).to_be_focused()
        heard = "\n".join(await page.evaluate("heard"))
        for news in (
            "Base rank 5. Reserve: 13 cards",
            "Waste: ",
            "up. 51 on the foundations",
            "is won",
        ):
            assert news in heard
        await page.keyboard.press("Tab")
        await expect(button(page, "Rematch")).to_be_focused()


async def test_shortcuts_work_after_a_button_and_on_a_russian_keyboard(browser):
    page = await visitor(browser, "Ada")
    table = await practise(page)
    await tab_to(button(page, "Hint"))
    await page.keyboard.press("Space")
    await expect(page.locator('[data-kind="hint"]')).to_be_visible()
    await table.wait_for_seq(0)
    await page.keyboard.press("Space")
    await table.wait_for_seq(1)

    await press(button(page, "Restart"))
    await page.keyboard.press("Escape")
    await expect(button(page, "Restart")).to_be_focused()
    await page.keyboard.press("Space")
    await page.keyboard.press("Control+z")
    await page.keyboard.press("Control+Shift+Z")
    russian = {"key": "\N{CYRILLIC SMALL LETTER VE}", "code": "KeyD"}
    await page.locator("body").dispatch_event("keydown", russian)
    assert await table.board() == board_after("dd")


async def test_letters_meant_for_the_chat_play_no_moves(browser, room):
    (ada,) = await room("Ada", deck=DECK)
    page = await visitor(browser, "Ben", f"/r/{ada.code}")
    table, field = Table(page), page.get_by_label("Message")

    async def send_and_type_on(text):
        await page.keyboard.type(f"{text}\n")
        await expect(page.get_by_role("log").locator("p").last).to_contain_text(text)
        await expect(page.locator(".chat-unsent")).to_have_count(0)
        await page.keyboard.type("dud ")
        await expect(field).to_have_value("dud ")

    await field.press_sequentially("good ")
    await ada.start()
    await table.wait_until_playable()
    await send_and_type_on("luck")
    await page.keyboard.press("Escape")
    await table.play("d", "keys")

    await page.set_viewport_size({"width": 800, "height": 600})
    await press(button(page, "Chat"))
    await tab_to(field)
    await send_and_type_on("hand")
    await press(button(page, "👏"))
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert await table.board() == board_after("d")


async def test_rivals_progress_does_not_flood_a_screen_reader(browser, room):
    (ada,) = await room("Ada", deck=DECK)
    page = await visitor(browser, "Ben", f"/r/{ada.code}")
    await expect(seat(page, "Ben")).to_be_visible()
    await ada.start()
    await Table(page).wait_until_playable()
    await page.evaluate(LISTEN)
    await Table(page).play(line_to(2), "keys")
    await expect(standing(page, "Ben").locator("b")).to_have_text("2")
    await page.wait_for_function("() => heard.includes('You take the lead!')")

    await page.evaluate("heard.length = 0")
    for cards in range(3, 13):
        await ada.play(*line_to(cards)[ada.run.stored :])
        await expect(standing(page, "Ada").locator("b")).to_have_text(str(cards))
    await page.wait_for_function("() => heard.length")
    assert await page.evaluate("heard") == ["Ada passed you. You are 2nd."]


async def test_the_last_minute_is_called_and_finishing_keeps_the_focus_in_the_race(browser, guest):
    page = await visitor(browser, "Ada")
    async with (await guest("Ben")).join(await open_room(page, time_limit=61)):
        await expect(seat(page, "Ada")).to_be_visible()
        await page.evaluate(LISTEN)
        await press(button(page, "Start the race"))
        await expect(page.get_by_role("timer")).to_have_attribute("data-urgent", "true")
        await page.wait_for_function("() => heard.includes('Last minute!')")

        await press(button(page, "Finish"))
        await press(button(page.get_by_role("dialog"), "Finish"))
        await expect(heading(page, "You finished with 1 card")).to_be_focused()
        await press(button(page, "Watch the others"))
        await expect(page.get_by_role("heading", level=1)).to_be_focused()
