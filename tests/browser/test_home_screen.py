"""The site can be installed as an app."""

import struct


async def test_chromium_would_install_it_and_each_icon_has_its_stated_size(
    chromium, server, tmp_path, program
):
    # A throwaway context counts as incognito, where nothing can be installed.
    async with await chromium.browser_type.launch_persistent_context(
        tmp_path, executable_path=program, base_url=server.url, args=["--disable-gpu"]
    ) as context:
        page = await context.new_page()
        await page.goto("/")
        devtools = await context.new_cdp_session(page)
        assert (await devtools.send("Page.getAppManifest"))["errors"] == []
        assert (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"] == []

        manifest = await (await page.request.get("/manifest.webmanifest")).json()
        assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
        apple = await page.locator("link[rel=apple-touch-icon]").get_attribute("href")
        for icon in [*manifest["icons"], {"src": apple, "sizes": "180x180"}]:
            png = await (await page.request.get(icon["src"])).body()
            assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]

        await page.goto("/healthz")
        assert (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
