"""Options outlast a browser's storage, and follow the player."""

from playwright.async_api import expect

from tests.browser.pages import button, visitor

SAVING = "**/api/players/me/options"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
PURGE_AND_GO_ON = f"""async () => {{
  localStorage.clear();
  while (!localStorage.getItem("canfield.agreedOptions")) {{
    {COME_BACK};
    await new Promise((resolve) => setTimeout(resolve, 200));
  }}
}}"""


def option(page, name):
    return page.get_by_role("dialog").get_by_label(name)


async def open_options(page):
    await button(page, "Options").click()


async def turn(page, name):
    async with page.expect_response(SAVING):
        await option(page, name).click()


async def sign_in(page, other):
    code = (await (await other.request.post("/api/players/me/link-code")).json())["code"]
    await page.goto(f"/link#{code}")
    await page.get_by_role("button", name="sign in").click()
    await page.wait_for_url("**/me")
    await open_options(page)


async def test_a_visitors_options_become_their_players_and_reach_a_second_device(browser):
    phone = await browser(phone=True)
    await open_options(phone)
    await option(phone, "Left-handed table").click()
    await option(phone, "Sound").click()
    assert await phone.context.cookies() == []
    await phone.keyboard.press("Escape")
    async with phone.expect_response(SAVING):
        await phone.get_by_role("button", name="Race your friends").click()

    # Storage is purged under a page that goes on, and then under one that is left at once.
    await phone.evaluate(PURGE_AND_GO_ON)
    for _ in range(2):
        await phone.goto("/")
        await open_options(phone)
        await expect(option(phone, "Left-handed table")).to_be_checked()
        await expect(option(phone, "Sound")).not_to_be_checked()
        await phone.evaluate("localStorage.clear()")
    await phone.evaluate(PURGE_AND_GO_ON)

    # The laptop's former player leaves only the device's own options behind.
    laptop = await visitor(browser, "Ben", "/")
    await open_options(laptop)
    await turn(laptop, "Four-colour suits")
    await turn(laptop, "Streamer mode")
    await sign_in(laptop, phone)
    await expect(option(laptop, "Left-handed table")).to_be_checked()
    await expect(option(laptop, "Four-colour suits")).not_to_be_checked()
    await expect(option(laptop, "Sound")).to_be_checked()
    await expect(option(laptop, "Streamer mode")).to_be_checked()

    # A change made offline is kept over a reload, and merges with the other device's.
    await phone.route(SAVING, lambda route: route.abort())
    await option(phone, "Fill gaps for me").click()
    await turn(laptop, "Left-handed table")
    await phone.reload()
    await open_options(phone)
    await expect(option(phone, "Left-handed table")).not_to_be_checked()
    await phone.unroute(SAVING)
    async with phone.expect_response(SAVING):
        await phone.evaluate(COME_BACK)
    await laptop.evaluate(COME_BACK)
    await expect(option(laptop, "Fill gaps for me")).to_be_checked()
    await expect(option(phone, "Streamer mode")).not_to_be_checked()
