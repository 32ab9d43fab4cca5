"""The admin looks after the server itself, on a phone."""

from pathlib import Path

from playwright.async_api import expect

from tests.admins import make_admin
from tests.browser.pages import button, heading, signed_in
from tests.operating.sample import text_of


async def test_a_failing_backup_is_shown_and_then_one_is_made_and_downloaded(
    start_server, browser, guest, room, tmp_path
):
    (folder := tmp_path / "backups").touch()
    server = start_server(backup_dir=folder)
    mum = await guest("Mum", server)
    await make_admin(server, mum.id)
    await room("Grandad", on=server)
    page = await signed_in(browser, mum, "/admin", on=server, phone=True)
    await page.get_by_role("link", name="The server").click()
    await expect(page.get_by_text("can't write to their folder")).to_be_visible()
    await expect(page.get_by_text("There is no backup yet.")).to_be_visible()

    folder.unlink()
    await button(page, "Back up now").click()
    await expect(page.get_by_text("Latest backup: just now")).to_be_visible()
    await expect(page.get_by_text("can't write to their folder")).to_be_hidden()
    async with page.expect_download() as started:
        await page.get_by_role("link", name="Download a copy").click()
    download = await started.value
    assert download.suggested_filename.endswith(".jsonl.gz")
    assert "Grandad" in text_of(Path(await download.path()))
    await page.get_by_role("link", name="Grandad").click()
    await expect(heading(page, "Grandad")).to_be_visible()
