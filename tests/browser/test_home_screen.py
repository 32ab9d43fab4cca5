"""The site can be installed as an app."""

import struct

from tests.proxies import nginx_with
from tests.redises import free_port


async def test_chromium_would_install_it_behind_a_password_and_each_icon_has_its_stated_size(
    chromium, server, tmp_path, program
):
    port = free_port()
    (tmp_path / "passwords").write_text("family:{PLAIN}cards\n")
    guarded = f"""server {{
        listen 127.0.0.1:{port};
        auth_basic Cards;
        auth_basic_user_file passwords;
        location / {{ proxy_pass {server.url}; }}
    }}"""
    with nginx_with(guarded, tmp_path, port):
        # A throwaway context counts as incognito, where nothing can be installed.
        async with await chromium.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=program, args=["--disable-gpu"]
        ) as context:
            page = await context.new_page()
            await page.goto(f"http://family:cards@127.0.0.1:{port}/healthz")
            devtools = await context.new_cdp_session(page)
            assert await obstacles(devtools)

            await page.goto(f"http://127.0.0.1:{port}/")
            assert (await devtools.send("Page.getAppManifest"))["errors"] == []
            assert await obstacles(devtools) == []

            manifest = await (await page.request.get(f"{server.url}/manifest.webmanifest")).json()
            assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
            apple = await page.locator("link[rel=apple-touch-icon]").get_attribute("href")
            for icon in [*manifest["icons"], {"src": apple, "sizes": "180x180"}]:
                png = await (await page.request.get(server.url + icon["src"])).body()
                assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
    requests = (tmp_path / "access.log").read_text().splitlines()
    icons = [line for line in requests if "/static/icon-" in line]
    assert icons
    assert all('" 200 ' in line for line in icons)


async def obstacles(devtools):
    return (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
