"""The web client on a slow phone: the time to take a seat, and from touch to paint."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from time import monotonic

import click
from playwright.async_api import Browser, CDPSession, Page, async_playwright
from rig import ours, percentile
from slow_link import slow_link
from thumb import Thumb

from canfield_client import Client
from canfield_race.solver.grading import find_deal

# Plain HTTP under this name is not a secure context, so as on a LAN there is gzip and no Brotli.
LAN = "canfield.test"
ROUND_TRIP_S = 0.2
LARGEST_LANGUAGE = "de"
BOTS = [{"strength": strength, "pace": "steady"} for strength in ("novice", "regular", "expert")]


@dataclass
class Phone:
    page: Page
    devtools: CDPSession

    async def cpu_ms(self) -> float:
        metrics = (await self.devtools.send("Performance.getMetrics"))["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--inputs", default=150, help="How many gestures to time, if the deal lasts.")
@click.option("--slowdown", default=4, help="How many times slower the page's CPU is.")
@click.option("--seed", default="page", help="Names the deal.")
@click.option("--trace", type=Path, help="Save a trace of the race, for Chromium's profiler.")
def main(inputs: int, slowdown: int, seed: str, trace: Path | None) -> None:
    async def measure(url: str) -> None:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=_chromium(),
                args=[
                    "--disable-gpu",
                    "--enable-gpu-benchmarking",  # thumb.py needs this to make touches.
                    f"--host-resolver-rules=MAP {LAN} 127.0.0.1",
                ],
            )
            async with _cold_phone(browser, url, slowdown) as phone:
                await _race(browser, phone, url, seed, inputs, trace)

    with ours() as server:
        asyncio.run(measure(server.url))


def _chromium() -> str | None:
    """Prefers the headless shell, because a whole browser also spends time drawing its window."""
    shell = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return shell or shutil.which(os.environ.get("CHROMIUM", "chromium"))


@asynccontextmanager
async def _cold_phone(browser: Browser, url: str, slowdown: int) -> AsyncIterator[Phone]:
    async with slow_link(int(url.rpartition(":")[2]), ROUND_TRIP_S) as link:
        context = await browser.new_context(
            base_url=f"http://{LAN}:{link.port}",
            viewport={"width": 360, "height": 640},
            locale=LARGEST_LANGUAGE,
            has_touch=True,
            is_mobile=True,
        )
        page = await context.new_page()
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        yield Phone(page, devtools)
        await context.close()


async def _race(
    browser: Browser, phone: Phone, url: str, seed: str, inputs: int, trace: Path | None
) -> None:
    deal, line = find_deal("easy", seed)
    async with Client(url) as host:
        await host.become_guest("Host")
        codes = await host.create_room(seed=deal, bots=BOTS)
        async with host.join(codes.code) as seat:
            opened = monotonic()
            await phone.page.goto(f"/r/{codes.code}")
            await phone.page.locator(".skip-name").tap()
            await phone.page.locator(".seats").wait_for()
            print(f"invitation link: seated after {monotonic() - opened:.1f} s")
            await asyncio.sleep(2)  # Give the lobby time to load all that it needs.
            await seat.start()
            await phone.page.wait_for_selector('[data-playable="true"]', timeout=120_000)

            thumb = Thumb(phone.page)
            await thumb.begin()
            if trace:
                await browser.start_tracing(page=phone.page, path=trace)
            cpu = await phone.cpu_ms()
            for seq, move in enumerate(line[:-1]):
                if len(thumb.kinds) < inputs:
                    await thumb.play(move, seq)
            cpu = await phone.cpu_ms() - cpu
            if trace:
                await browser.stop_tracing()
            latencies = await thumb.latencies()
    for kind, times in {**latencies, "all": list(chain(*latencies.values()))}.items():
        middle, tail = percentile(times, 50), percentile(times, 95)
        print(f"{kind:>5}: {len(times):3} inputs, p50 {middle} ms, p95 {tail} ms, max {max(times)}")
    print(f"main thread: {cpu / len(thumb.kinds):.1f} ms of CPU an input, animations included")


if __name__ == "__main__":
    main()
