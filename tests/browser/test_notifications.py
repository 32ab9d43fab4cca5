"""Turning notifications on. The browser's subscription is a stub, so no real service is asked."""

import json

from playwright.async_api import expect

from tests import stand_ins
from tests.browser.conftest import LAN
from tests.browser.pages import button, signed_in, unfold
from tests.clubs import Club
from tests.sockets import eventually

STUB = """
let subscription = null;
PushManager.prototype.getSubscription = async () => subscription;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  window.serverKey = applicationServerKey;
  return (subscription = { toJSON: () => (%s), unsubscribe: async () => (subscription = null) });
};
navigator.share = async (shared) => (window.shared = shared);
"""
# Chromium forgets a notification if it is asked for its list while that one is on its way.
NOTE_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (title, options) =>
    show(title, options).then(() => (self.shown = [title, options.body, options.data]));
}"""
IPHONE = "delete window.PushManager; navigator.standalone = false"


async def test_a_phone_subscribes_and_shows_a_message_or_says_what_it_would_take(
    chromium, program, browser, server, guest, stack, tmp_path
):
    ann, own = await guest("Ann"), "/api/players/me/notifications"
    address = f"/groups/{(await Club.of(ann)).id}"
    phone = stand_ins.Phone(await stack.enter_async_context(stand_ins.serving()))
    # The headless shell has no notifications. This browser can resolve no name but the server's.
    arguments = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    context = await chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=program, args=arguments, permissions=["notifications"]
    )
    await stack.enter_async_context(context)
    await context.add_init_script(STUB % json.dumps(phone.subscription))
    await context.add_cookies([{"name": "canfield_token", "value": ann.token, "url": server.url}])
    page, registrations = await context.new_page(), {}
    devtools = await context.new_cdp_session(page)

    def note(news):
        registrations.update({e["scopeURL"]: e["registrationId"] for e in news["registrations"]})

    devtools.on("ServiceWorker.workerRegistrationUpdated", note)
    await devtools.send("ServiceWorker.enable")
    await page.goto(server.url + address)

    await button(page, "Share invitation").click()
    assert "/join/" in await page.evaluate("shared.url")

    await unfold(page, "Notifications")
    await page.get_by_label("Tell me on this device").click()
    async with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        await page.get_by_label("Somebody beat you").click()
    key = await page.evaluate("serverKey")
    assert await ann.request("GET", own) == {"subscribed": True, "off": ["beaten"], "key": key}

    [worker] = (each for each in context.service_workers if each.url.startswith(server.url))
    await worker.evaluate(NOTE_SHOWN)
    message = json.dumps({"title": "Tea", "body": "<b>Bob</b>", "path": address, "tag": "a"})
    to = {"registrationId": registrations[f"{server.url}/"], "origin": server.url}
    await devtools.send("ServiceWorker.deliverPushMessage", to | {"data": message})
    shown = await eventually(lambda: worker.evaluate("self.shown"))
    assert shown == ["Tea", "<b>Bob</b>", address]
    assert await page.evaluate("caches.keys()") == []

    await page.get_by_label("Tell me on this device").click()
    await expect(page.get_by_label("Somebody beat you")).to_have_count(0)
    assert not (await ann.request("GET", own))["subscribed"]

    for url, advice in ((server.url, "Home Screen"), (f"http://{LAN}:{server.port}", "https")):
        page = await signed_in(browser, ann, address=url, phone=True)
        await page.add_init_script(IPHONE)
        await page.goto(url + address)
        await unfold(page, "Notifications")
        await expect(page.get_by_role("region", name="Notifications")).to_contain_text(advice)
