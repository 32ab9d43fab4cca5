"""What somebody typed stays in its own place."""

from playwright.async_api import expect

from canfield_race.wire.from_client import Say
from tests.browser.conftest import LAPTOP
from tests.browser.pages import button, open_room, signed_in, standing
from tests.games import DECK

PILED = "".join(letter + "\u0301\u0316" * 20 for letter in "piled")
ARABIC = "مرحبا بالجميع هذه رسالة طويلة تلتف على عدة أسطر في نافذة الدردشة الصغيرة على الهاتف"

# The top of an element's first line of text, and the bottom of its last.
LINES = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const { top, bottom } = range.getBoundingClientRect();
  return { top, bottom };
}"""


async def test_accents_right_to_left_lines_and_long_names_keep_clear_of_their_neighbours(
    browser, guest, stack
):
    page = await signed_in(browser, await guest("Ada"), phone=True)
    code = await open_room(page, deck=DECK)
    rival = await stack.enter_async_context((await guest("W" * 24)).join(code))
    lines = page.get_by_role("log").locator("p")
    await rival.send(Say(text="A calm line"))
    await expect(lines).to_have_text(["W" * 24 + " A calm line"])
    calm = await lines.first.screenshot()
    await rival.send(Say(text=PILED))
    await expect(lines).to_have_count(2)
    assert await lines.first.screenshot() == calm

    await page.get_by_label("Message").fill(ARABIC)
    await button(page, "Send").click()
    await expect(lines).to_have_count(3)
    name, text = [await each.evaluate(LINES) for each in await lines.last.locator("bdi").all()]
    assert text["top"] >= name["bottom"]

    await button(page, "Start the race").click()
    await page.set_viewport_size(LAPTOP["viewport"])
    await expect(page.locator('[data-roomy="true"]')).to_be_visible()
    row = standing(page, "WWW")
    name, count = [await row.locator(each).bounding_box() for each in (".name", ".standing-cards")]
    assert count["x"] - (name["x"] + name["width"]) >= 6
