import re

from playwright.async_api import expect

from tests.browser.conftest import LAN
from tests.browser.pages import (
    button,
    confirm,
    finish,
    heading,
    open_room,
    seat,
    signed_in,
    unfold,
    visitor,
)
from tests.browser.table import Table

MARKUP = "<img src=x><b>Eve</b>"


async def pasted(page):
    field = page.get_by_label("Message")
    await field.fill("")
    await field.press("ControlOrMeta+v")
    return await field.input_value()


async def say(page, text):
    await unfold(page, "Chat")
    await page.get_by_label("Message").fill(text)
    await button(page, "Send").click()


async def test_the_invitation_is_copied_over_plain_http_and_has_a_qr_and_a_short_code(
    browser, server
):
    origin = f"http://{LAN}:{server.port}"
    host = await browser(origin)
    assert await host.evaluate("navigator.clipboard === undefined")
    await button(host, "Race your friends").click()
    await button(host, "Copy invitation").click()
    code = await host.locator(".invitation-code").inner_text()
    assert re.fullmatch(r"\w{3}-\w{3}-\w{3}", code)
    link = await pasted(host)
    assert link == f"{origin}/r/{code}"
    qr = host.get_by_role("img", name="QR code").locator("path")
    await expect(qr).to_have_attribute("d", re.compile("^M3 3h1v1"))

    await button(host, "Spectators").click()
    await button(host, "Copy watch link").click()
    await confirm(host, "Close")
    assert (await pasted(host)).startswith(f"{origin}/watch/")

    for count, typed in enumerate((f" {code.lower().replace('-', ' ')} ", f"Join! {link}."), 2):
        friend = await browser(phone=True)
        await friend.get_by_label("Room code or link").fill(typed)
        await button(friend, "Join").click()
        await expect(heading(host, f"{count} players")).to_be_visible()


async def test_streamer_mode_hides_the_invitation_and_outlasts_a_reload(browser, server):
    page = await visitor(browser, "Ada")
    code = await open_room(page)
    await button(page, "Options").click()
    await page.get_by_label("Streamer mode").check()
    await confirm(page, "Close")
    for _ in range(2):
        await expect(seat(page, "Ada")).to_be_visible()
        await expect(page).to_have_url(f"{server.url}/")
        await expect(page.get_by_role("img", name="QR code")).to_have_count(0)
        assert code not in (await page.content()).replace("-", "")
        await page.reload()
    await button(page, "Copy invitation").click()
    await expect(page.get_by_text("Link copied")).to_be_visible()
    assert code in (await pasted(page)).replace("-", "")


async def test_names_and_chat_stay_text_and_the_host_can_mute_and_remove(browser):
    host = await visitor(browser, "Ada")
    eve = await visitor(browser, "Eve", f"/r/{await open_room(host)}", phone=True)
    await button(eve, "Change your name or emoji").click()
    await eve.get_by_label("Name", exact=True).fill(MARKUP)
    await confirm(eve, "Save")
    await say(eve, "<script>alert(1)</script>")
    await button(eve, "🔥").click()
    lines = host.get_by_role("log").locator("p")
    await expect(lines).to_have_text([f"{MARKUP} <script>alert(1)</script>", f"{MARKUP} 🔥"])
    await expect(host.locator("main img, main script")).to_have_count(0)

    await button(host, f"Manage {MARKUP}").click()
    await host.get_by_label("Muted").click()
    await expect(seat(eve, "Eve")).to_contain_text("muted")
    await say(eve, "Hello?")
    await expect(eve.get_by_text("The host has muted you.")).to_be_visible()
    await button(host, "Remove from the room for good").click()
    await button(host, "Remove").click()
    await expect(heading(eve, "You're no longer in this room")).to_be_visible()


async def test_typed_text_outlasts_its_dialog_and_too_much_of_it_drops_no_socket(browser):
    host, sockets = await visitor(browser, "Ada"), []
    host.on("websocket", lambda socket: sockets.append(socket))
    await open_room(host)
    seed, too_long = host.get_by_label("Seed or deck"), host.get_by_text("too long to send")
    await button(host, "Change settings").click()
    await unfold(host, "More settings")
    await seed.fill("x" * 9000)
    await button(host, "Use").click()
    await expect(too_long).to_be_visible()
    await host.get_by_label("Room name").fill("Friday cards")
    await host.keyboard.press("Escape")
    await expect(host).to_have_title(re.compile("Friday cards"))
    await button(host, "Change settings").click()
    await expect(seed).to_have_value("x" * 9000)
    await seed.fill("canfield")
    await confirm(host, "Close")
    await expect(host.get_by_text("The host chose this deal")).to_be_visible()

    await say(host, "語" * 3000)
    await expect(too_long).to_be_visible()
    await expect(host.get_by_label("Message")).to_have_value("語" * 3000)
    await button(host, "Change your name or emoji").click()
    await host.get_by_label("Name", exact=True).fill("Adeline")
    await confirm(host, "Close")
    await button(host, "Change your name or emoji").click()
    await expect(host.get_by_label("Name", exact=True)).to_have_value("Adeline")
    assert [socket.is_closed() for socket in sockets] == [False]


async def test_a_locked_room_a_mistyped_code_and_a_wrong_path_each_say_so(browser):
    host = await visitor(browser, "Ada")
    page = await browser(f"/r/{await open_room(host, locked=True)}")
    await expect(heading(page, "This room is locked")).to_be_visible()
    await button(host, "Change settings").click()
    await unfold(host, "More settings")
    await host.get_by_label("Lock the seats").click()
    await expect(host.get_by_role("region", name="Settings", exact=True)).not_to_contain_text(
        "locked"
    )
    await button(page, "Try again").click()
    await expect(seat(page, "Ada")).to_be_visible()

    await button(page, "Leave").click()
    await expect(heading(host, "1 player")).to_be_visible()
    await page.goto("/r/BBB-BBB-BBB")
    await expect(heading(page, "There is no such room")).to_be_visible()
    await page.goto("/nowhere")
    await expect(heading(page, "There is no such page")).to_be_visible()


async def test_a_page_at_the_wrong_address_names_the_right_one(browser, start_server, guest):
    server = start_server(f"--public-url=http://{LAN}")
    stranger = await browser(None, on=server)
    known = await signed_in(browser, await guest(on=server), on=server)
    for page in (stranger, known):
        await page.goto("/r/BBB-BBB-BBB")
        await expect(heading(page, "This is the wrong address")).to_be_visible()
        await expect(page.get_by_text(f"This server's address is http://{LAN}")).to_be_visible()
        way = page.get_by_role("link", name="Go there")
        await expect(way).to_have_attribute("href", f"http://{LAN}/r/BBB-BBB-BBB")


async def test_an_evening_asks_nothing_of_other_hosts_and_breaks_no_policy(browser, server):
    page = await browser(None, phone=True)
    urls, complaints = [], []
    page.on("request", lambda request: urls.append(request.url))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws:", "http:")))
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    await page.goto("/rules")
    await expect(page.get_by_text("Adrian Kennard")).to_be_visible()
    await page.get_by_role("link", name="Play", exact=True).click()
    await button(page, "Race your friends").click()
    await button(page, "Add a bot").click()
    await confirm(page, "Add")
    await button(page, "Start the race").click()
    await Table(page).play("d d", "touch tap")
    await button(page, "Chat").click()
    await confirm(page, "🍀")
    await finish(page)
    await expect(page.get_by_role("log")).to_contain_text("🍀")

    assert any("/ws/rooms/" in url for url in urls)
    assert [url for url in urls if not url.startswith(f"{server.url}/")] == []
    assert complaints == []
