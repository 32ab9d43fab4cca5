"""A match and its host, as the people in the room and those who watch it see them."""

from playwright.async_api import expect

from canfield_race.wire.from_client import Configure, ConfigureSeat, HandOver, HoldPause
from tests.browser.pages import (
    button,
    confirm,
    finish,
    heading,
    open_big_screen,
    open_room,
    seat,
    signed_in,
    standing,
    unfold,
)
from tests.browser.table import Table
from tests.games import DECK, line_to


def rows(page):
    return page.get_by_role("table", name="Match table").locator("tbody tr")


async def race_to(racer, cards):
    await racer.phase("racing")
    await racer.play(*line_to(cards))
    await racer.finish()


async def tap_to(page, cards):
    await Table(page).play(line_to(cards), "touch tap")
    await finish(page)


async def deal_again(host, hesitating=False):
    """Holds the pause, chooses the deck that the tests know, and goes on."""
    await button(host, "End the match" if hesitating else "Hold").click()
    if hesitating:
        await confirm(host, "Cancel")
    await expect(host.get_by_text("is on hold")).to_be_visible()
    await unfold(host, "Settings")
    await button(host, "Change settings").click()
    await unfold(host, "More settings")
    await host.get_by_label("Seed or deck").fill(" ".join(DECK))
    await button(host, "Use").click()
    await confirm(host, "Close")
    await button(host, "Start now").click()


async def test_a_match_of_three_rounds_ends_with_a_champion(browser, guest, stack):
    host = await signed_in(browser, await guest("Ada"))
    code = await open_room(host, deck=DECK, name="Friday cards")
    await host.get_by_role("radio", name="3", exact=True).click()

    ben = await browser(f"/r/{code}", phone=True, skip_name=False)
    await expect(heading(ben, "Friday cards")).to_be_visible()
    await ben.get_by_label("Your name").fill("Ben")
    await button(ben, "Take a seat").click()
    await expect(ben.get_by_role("region", name="Settings")).to_contain_text("3 rounds")
    cy = await stack.enter_async_context((await guest("Cy")).join(code))
    screen = await open_big_screen(host)
    await button(host, "Sit out").click()
    await expect(seat(ben, "Ada")).to_contain_text("sitting out")

    await button(host, "Start the match").click()
    await expect(heading(host, "You are sitting out")).to_be_visible()
    await race_to(cy, 4)
    dee = await stack.enter_async_context((await guest("Dee")).join(code))
    await tap_to(ben, 2)
    for page in (ben, screen):
        await expect(heading(page, "Cy wins")).to_be_visible()
        await expect(rows(page)).to_have_text(["1Cy2", "2Ben" + "you" * (page is ben) + "1"])
    await expect(ben.get_by_text("Round 2 of 3")).to_be_visible()

    await deal_again(host)
    await race_to(cy, 1)
    await race_to(dee, 2)
    await tap_to(ben, 3)
    await expect(rows(screen)).to_have_text(["1, up 1Ben+34", "2, down 1Cy+02", "3Dee+22"])

    await deal_again(host, hesitating=True)
    await expect(screen.get_by_text("Round 3 of 3")).to_be_visible()
    await Table(ben).play(line_to(3), "touch tap")
    await race_to(cy, 1)
    await race_to(dee, 2)
    await button(host, "End the round").click()
    await confirm(host, "End it")
    await expect(ben.locator(".race-notes")).to_contain_text("The host is ending the round")
    await finish(ben)

    await expect(heading(ben, "You are the champion!")).to_be_visible()
    for page in (host, screen):
        await expect(heading(page, "Ben is the champion")).to_be_visible()
        podium = page.get_by_role("list", name="Podium").get_by_role("listitem")
        await expect(podium).to_have_text(["Ben1st 7 points", "Dee2nd 4 points", "Cy3rd 2 points"])
    async with ben.context.expect_page() as opening:
        await ben.get_by_role("link", name="See the whole match").click()
    await expect(heading(await opening.value, "the champion")).to_be_visible()
    await button(host, "Play again").click()
    await expect(screen.get_by_text("Round 1 of 3")).to_be_visible()


async def test_a_knockout_warns_before_sitting_out_and_the_host_can_change(browser, room, guest):
    ann, bob = await room("Ann", "Bob", deck=DECK, rounds=2, format="knockout")
    eve = await guest("Eve")
    page = await signed_in(browser, eve, f"/r/{ann.code}", phone=True)
    await button(page, "Sit out").click()
    await expect(page.get_by_role("dialog")).to_contain_text("comes last")
    await confirm(page, "Cancel")
    await ann.send(ConfigureSeat(player=bob.id, handicap=5))
    await expect(seat(page, "Bob")).to_contain_text("+5 cards")

    await ann.start()
    await race_to(ann, 3)
    await race_to(bob, 2)
    await tap_to(page, 1)
    await ann.phase("results")
    await ann.send(HoldPause())
    await expect(standing(page, "Bob")).to_contain_text("Extra cards +5")
    await expect(page.get_by_text("You are out, and you play on for fun.")).to_be_visible()
    await expect(rows(page).last).to_contain_text("out in round 1")

    await ann.send(Configure(name="Cup"))
    spectator = await browser(f"/watch/{ann.room.watch_code}")
    await expect(rows(spectator).first).to_have_text("1Bob3")
    await expect(spectator.get_by_text("Round 2 of 2 is on hold")).to_be_visible()
    await expect(spectator).to_have_title("Watching Cup · Canfield Race")

    await ann.send(HandOver(player=eve.id))
    await expect(page.get_by_text("You are now the host.")).to_be_visible()
    await button(page, "End the match").click()
    await confirm(page, "End it")
    await expect(page).to_have_title("Bob is the champion · Cup · Canfield Race")
    await expect(heading(spectator, "Bob is the champion")).to_be_visible()
    await unfold(page, "Seats")
    await button(page, "Manage Bob").click()
    await button(page, "Make them the host").click()
    await button(page, "Hand over").click()
    await expect(seat(page, "Bob")).to_contain_text("host")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_more_has_the_rest_of_a_match_and_open_takes_it_away(browser, guest):
    host = await signed_in(browser, await guest("Ada"), phone=True)
    await open_room(host, bots=[{}])
    await unfold(host, "Settings")
    await host.get_by_role("button", name="More:").click()
    await host.get_by_label("Number of rounds").select_option("4")
    await host.get_by_label("Knockout", exact=True).click()
    await host.get_by_role("group", name="Teams").get_by_label("2").click()
    await host.get_by_label("Team of Ada").select_option("Team 2")
    await host.get_by_label("Extra cards for Ada").select_option("+7")
    await confirm(host, "Close")
    await expect(seat(host, "Ada")).to_contain_text("Team 2+7 cards")
    await expect(host.get_by_text("4 rounds, knockout, 2 teams")).to_be_visible()

    await host.get_by_role("radio", name="Open").click()
    await expect(button(host, "Start the race")).to_be_visible()
    await expect(seat(host, "Ada")).not_to_contain_text("Team")
