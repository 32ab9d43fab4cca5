from types import SimpleNamespace

from playwright.async_api import expect

from tests.browser.pages import heading
from tests.proxies import nginx_with
from tests.redises import free_port


async def test_behind_a_bare_proxy_pass_the_pages_and_the_log_say_that_websockets_dont_pass(
    browser, start_server, guest, tmp_path
):
    port = free_port()
    site = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    server = start_server(public_url=site.url)
    codes = await (await guest(on=server)).create_room()
    bare = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"
    with nginx_with(bare, tmp_path, port):
        paths = (f"/r/{codes.code}", f"/watch/{codes.watch_code}", f"/overlay/{codes.watch_code}")
        pages = [await browser(path, on=site) for path in paths]
        for page in pages:
            await expect(page.get_by_text("websockets don't pass")).to_be_visible()
        await expect(heading(pages[0], "The live connection is blocked")).to_be_visible()
    [line] = server.logged("Websockets don't pass the proxy")
    assert "Upgrade" in line["remedy"]
    assert codes.code not in server.log
