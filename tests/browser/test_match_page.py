"""A match's lasting page, and the ways to it."""

from pathlib import Path

from playwright.async_api import expect

from tests.browser.pages import button, heading, signed_in, unfold
from tests.matches import Night, store_crowded_match
from tests.workbooks import read_workbook


def grid(page):
    return page.get_by_role("region", name="Round by round")


async def test_a_player_goes_from_their_profile_to_a_match_a_replay_and_back(browser, guest, db):
    ann, bob = await guest("Ann"), await guest("Bob")
    night = Night(db, ann.id, bob.id, rounds=2, name="Friday")
    await night.record(night.race({ann.id: 3, bob.id: 5}))
    await night.leave_a_log()
    page = await signed_in(browser, ann)
    await page.clock.install()
    await page.goto("/me")
    await unfold(page, "Matches")
    await page.get_by_role("link", name="See match").click()
    await expect(heading(page, "1 of 2 rounds played")).to_be_visible()

    await night.record(night.race({ann.id: 9, bob.id: 2}))
    await page.clock.fast_forward(10_000)
    await expect(heading(page, "You are the champion!")).to_be_visible()
    await expect(page).to_have_title("Friday: Ann is the champion · Canfield Race")
    await grid(page).get_by_text("Cards", exact=True).click()
    cells = grid(page).get_by_role("row").filter(has_text="Ann").get_by_role("cell")
    await expect(cells).to_have_text(["3", "9, won", "12"])
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download spreadsheet").click()
    saved = await download.value
    assert saved.suggested_filename.endswith(".xlsx")
    first, _ = read_workbook(Path(await saved.path()).read_bytes())  # noqa: ASYNC240
    assert list(first.values())[:4] == [1, "Ann", 3, 12]

    await page.get_by_role("link", name="Replay round 1").click()
    await expect(heading(page, "Bob wins")).to_be_visible()
    await page.get_by_role("link", name="See match").click()
    await expect(page.get_by_role("list", name="Podium")).to_be_visible()


async def test_100_players_and_15_rounds_fit_a_small_phone(browser, db):
    match_id = await store_crowded_match(db)
    page = await browser(f"/match/{match_id}", phone=True, viewport={"width": 320, "height": 568})
    await button(grid(page), "Show all 100").click()
    last = grid(page).get_by_role("row").last
    await last.get_by_role("cell").last.scroll_into_view_if_needed()
    await expect(last.get_by_role("rowheader")).to_be_in_viewport(ratio=1)
    assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_a_small_phone_cuts_only_the_names_that_do_not_fit(browser, guest, db):
    long = "Maximiliana Featherstone"
    people = [await guest(name) for name in (long, long, "Colleague 8")]
    night = Night(db, *(each.id for each in people), rounds=1, teams=2)
    await night.record(night.race({each.id: 5 - n for n, each in enumerate(people)}))
    small = {"phone": True, "viewport": {"width": 320, "height": 568}}
    page = await signed_in(browser, people[0], f"/match/{night.id}", **small)
    names = page.get_by_role("table", name="Match table").locator(".name")
    await expect(names).to_have_count(3)
    *namesakes, short = await names.evaluate_all(
        "names => names.map((name) => name.clientWidth / name.scrollWidth)"
    )
    assert (min(namesakes) > 0.5, short) == (True, 1)
