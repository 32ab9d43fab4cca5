"""The site in a browser that recolours pages, translates them, has an input method, or is old."""

import io
import re

import pytest
from PIL import Image, ImageChops
from playwright.async_api import expect

from tests.browser.pages import button, heading, open_room, practise, said, signed_in, standing
from tests.games import DECK, line_to
from tests.typed import wide

TV = (
    "Mozilla/5.0 (SMART-TV; LINUX; Tizen 6.0) AppleWebKit/537.36 76.0.3809.146/6.0 TV Safari/537.36"
)


async def pixels(locator):
    """The middle of an element, since the page shows through at its corners."""
    picture = Image.open(io.BytesIO(await locator.screenshot())).convert("RGB")
    return picture.crop((6, 6, picture.width - 6, picture.height - 6))


async def assert_unchanged_by_forced_themes(page, locator):
    devtools = await page.context.new_cdp_session(page)
    plain = await pixels(locator)
    assert plain.convert("L").getextrema()[0] < 100, "nothing has been drawn yet"
    for dark_mode, colours, scheme in (
        (True, "none", "light"),
        (False, "active", "dark"),
        (False, "active", "light"),
    ):
        await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": dark_mode})
        await page.emulate_media(forced_colors=colours, color_scheme=scheme)
        difference = ImageChops.difference(plain, await pixels(locator)).convert("L")
        assert difference.getextrema()[1] < 32, (locator, dark_mode, colours, scheme)
    await page.emulate_media(forced_colors="none")


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_cards_and_qr_codes_look_the_same_under_a_forced_theme(browser, guest, theme):
    page = await signed_in(browser, await guest())
    await page.add_init_script(f"localStorage.setItem('canfield.theme', '{theme}')")
    await practise(page, [{DECK[14]: "KS", "KS": DECK[14]}.get(card, card) for card in DECK])
    for kind in (".suit-C", ".suit-H", ".card-face:has(image)"):
        card = page.locator('.card[data-look="face"]').locator(kind).first
        await assert_unchanged_by_forced_themes(page, card)
    await page.goto("/me")
    await button(page, "Link another device").click()
    await expect(page.locator(".qr path[d]")).to_be_visible()
    await assert_unchanged_by_forced_themes(page, page.locator(".qr"))


# It works as Chrome's does, and its language is English in capitals.
TRANSLATOR = """() => {
  const originals = new Map();
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, svg, [translate=no]")) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(text.data.toUpperCase());
      originals.set(font, text);
      text.replaceWith(font);
    }
  }
  const timer = setInterval(translate, 30);
  window.showOriginal = () => {
    clearInterval(timer);
    for (const [font, text] of originals) font.replaceWith(text);
  };
}"""


async def test_a_translated_page_stays_live_and_keeps_its_names(browser, guest, stack):
    page = await signed_in(browser, await guest("Swift Otter"))
    code = await open_room(page, deck=DECK)
    await page.evaluate(TRANSLATOR)
    await expect(page.locator("h1")).to_have_text("INVITE YOUR FRIENDS")
    await expect(page.locator(".invitation-code")).to_have_attribute("translate", "no")
    rival = await stack.enter_async_context((await guest("Lucky Heron")).join(code))
    await page.get_by_role("button", name="Start the race").click()
    await rival.phase("racing")
    await expect(standing(page, "Lucky Heron")).to_contain_text("1 OF 52 CARDS")
    clock = page.get_by_role("timer")
    await expect(clock.locator("font").first).to_be_attached()
    await expect(clock).not_to_have_text(await clock.text_content())
    await expect(clock).to_have_text(re.compile(r"^\D*\d:\d\d\D*$"))
    await rival.play(*line_to(17))
    await expect(standing(page, "Lucky Heron")).to_contain_text("17 OF 52 CARDS")

    await rival.finish()
    await page.get_by_role("button", name="Finish").click()
    await page.get_by_role("dialog").get_by_role("button", name="Finish").click()
    await expect(page.locator("h1")).to_have_text("Lucky Heron WINS")
    await page.evaluate("showOriginal()")
    await expect(page.locator("h1")).to_have_text("Lucky Heron wins")


async def test_a_browser_without_the_newest_array_methods_is_given_them(browser, guest):
    page = await signed_in(browser, await guest())
    await page.add_init_script(
        'for (const name of ["toSorted", "toReversed", "with"]) delete Array.prototype[name];'
    )
    table = await practise(page)
    await table.play(line_to(3))
    await open_room(page)
    await expect(button(page, "Start the race")).to_be_visible()


async def test_a_browser_that_cannot_run_the_app_says_so(chromium, browser, server, room):
    unparsable = {"body": "new ! syntax", "content_type": "text/javascript"}
    for answer, locale, says in (
        (
            lambda route: route.fulfill(**unparsable),
            "pt-PT",
            said("pt-BR", "This browser is too old"),
        ),
        (lambda route: route.abort(), "fi", "didn't load"),
    ):
        async with await chromium.new_context(locale=locale) as failing:
            await failing.route("**/main-*.js", answer)
            other = await failing.new_page()
            await other.goto(server.url)
            await expect(heading(other, says)).to_be_visible()

    (ada,) = await room("Ada")
    page = await browser(None)
    await page.add_init_script("CSS.supports = () => false")
    await page.goto("/")
    await expect(heading(page, "This browser is too old")).to_be_visible()
    await expect(page.get_by_text("Update this browser")).to_be_visible()
    tv = await browser(None, user_agent=TV)
    await tv.add_init_script("CSS.supports = () => false")
    for old, path in ((tv, "/"), (page, "/screen")):
        await old.goto(path)
        await expect(old.get_by_text("cast the tab")).to_be_visible()
    await page.goto(f"/overlay/{ada.room.watch_code}")
    await expect(page.get_by_text("Waiting for the start")).to_be_visible()


async def compose(page, text):
    """Types with an input method, and confirms the text with an Enter that the page also gets."""
    devtools = await page.context.new_cdp_session(page)
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    await devtools.send("Input.imeSetComposition", {"text": text, **caret})
    await page.keyboard.press("Enter")
    await page.keyboard.insert_text(text)


async def test_an_input_method_types_a_code_and_a_chat_line(browser, guest, room):
    (ada,) = await room("Ada")
    page = await signed_in(browser, await guest("Ben"), "/")
    code = page.get_by_label("Room code or link")
    await code.click()
    typed = wide("-".join(re.findall("...", ada.code)).lower())
    await compose(page, typed)
    await expect(code).to_have_value(typed)
    await page.keyboard.press("Enter")

    await page.get_by_label("Message").click()
    await compose(page, "よろしく")
    await compose(page, "お願いします")
    await page.keyboard.press("Enter")
    await expect(page.locator(".chat-text")).to_have_text(["よろしくお願いします"])


# As in Safari, a lock is granted only once there has been a tap.
LOCK_AFTER_A_TAP = """Object.assign(window, { locks: 0, refusals: 0, tapped: false });
addEventListener("pointerup", () => (tapped = true), true);
async function request() {
  if (!tapped) throw new Error(`refused ${++refusals}`);
  return locks++, { released: false, release: async () => void locks-- };
}
Object.defineProperty(navigator, "wakeLock", { value: { request } });"""


async def test_a_refused_wake_lock_is_asked_for_again_on_a_tap(browser, guest):
    page = await signed_in(browser, await guest(), phone=True)
    await page.add_init_script(LOCK_AFTER_A_TAP)
    await practise(page)
    await page.wait_for_function("() => refusals === 1")
    for _ in range(2):
        await page.get_by_role("timer").tap()
        assert await page.evaluate("locks") == 1
