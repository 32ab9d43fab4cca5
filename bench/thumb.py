"""Plays moves on the table with real touch events, and reads how soon each was painted."""

import asyncio
from bisect import bisect_right
from collections import defaultdict

from playwright.async_api import Page

from canfield_race.engine.moves import DRAW, FOUNDATION, RESERVE, Move, parse_transfer

Point = dict[str, float]

# The Event Timing API reports from 16 ms up, in steps of 8 ms.
FLOOR_MS = 16
_OBSERVE = f"""() => {{
  window.timings = [];
  window.touches = [];
  addEventListener("touchstart", (event) => touches.push(event.timeStamp), true);
  new PerformanceObserver((list) => timings.push(...list.getEntries()))
    .observe({{ type: "event", durationThreshold: {FLOOR_MS} }});
}}"""
_POINT = """([pile, count]) => {
  const table = document.querySelector(".table-surface");
  const origin = table.getBoundingClientRect();
  const place = table.querySelector(`[data-place="${pile}"]`).getBoundingClientRect();
  const x = place.x + place.width / 2;
  if (count < 0) return { x, y: origin.bottom - 5 };
  if (!count) return { x, y: place.y + place.height / 2 };
  const cards = [...table.querySelectorAll(`.card[data-pile="${pile}"]`)];
  const card = cards.find(({ dataset }) => +dataset.index === cards.length - count);
  return { x, y: origin.y + parseFloat(card.style.translate.split(" ")[1]) + 5 };
}"""
# The browser process makes these touches, as it would for a screen. DevTools' own are no use here:
# it stamps each with the time, then holds it back until the page has drawn another frame.
_TOUCH = """(actions) => new Promise((done) =>
  chrome.gpuBenchmarking.pointerActionSequence([{ source: "touch", actions }], done))"""
_PLACE, _FELT = 0, -1
_PRESS_S = 0.06
# A reserve card ignores taps until the player can have seen it.
_TO_SEE_A_CARD_S = 0.3


class Thumb:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.kinds: list[str] = []

    async def begin(self) -> None:
        await self._page.evaluate(_OBSERVE)

    async def play(self, move: Move, seq: int) -> None:
        """Transfers are dragged and tapped by turns."""
        if move == DRAW:
            await self._gesture("draw", await self._point(DRAW, _PLACE))
        else:
            await self._transfer(move, drag=seq % 2 == 0)
        await self._wait_for(f'[data-seq="{seq + 1}"]')

    async def latencies(self) -> dict[str, list[float]]:
        """For each gesture, by kind: its slowest event, from the touch to the next paint."""
        await asyncio.sleep(1)
        starts, timings = await self._page.evaluate(
            "[touches, timings.map(({ startTime, duration }) => [startTime, duration])]"
        )
        slowest = [float(FLOOR_MS)] * len(starts)
        for start, duration in timings:
            gesture = max(bisect_right(starts, start + 1) - 1, 0)
            slowest[gesture] = max(slowest[gesture], duration)
        by_kind = defaultdict(list)
        for kind, duration in zip(self.kinds, slowest, strict=True):
            by_kind[kind].append(duration)
        return by_kind

    async def _transfer(self, move: Move, drag: bool) -> None:
        source, target, count = parse_transfer(move)
        if source == RESERVE:
            await self._wait_for('[data-pile="r"][data-card]')
            await asyncio.sleep(_TO_SEE_A_CARD_S)
        start, end = await self._point(source, count), await self._point(target, _PLACE)
        gap = not await self._shows(f'.card[data-pile="{target}"]')
        if drag or gap:
            path = [{k: start[k] + (end[k] - start[k]) * i / 4 for k in start} for i in range(5)]
            await self._gesture("drag", *path)
        elif target == FOUNDATION:
            await self._gesture("tap", start)
            if await self._shows('[data-state="held"]'):
                await self._gesture("tap", end)
        else:
            await self._gesture("tap", await self._point(target, _FELT))
            await self._gesture("tap", start)

    async def _shows(self, selector: str) -> bool:
        """Playwright's locators would walk the whole page, on the thread that is being timed."""
        return bool(await self._page.evaluate("(css) => !!document.querySelector(css)", selector))

    async def _wait_for(self, selector: str) -> None:
        async with asyncio.timeout(30):
            while True:
                if await self._shows(selector):
                    return
                await asyncio.sleep(_PRESS_S)

    async def _point(self, pile: str, count: int) -> Point:
        point: Point = await self._page.evaluate(_POINT, [pile, count])
        return point

    async def _gesture(self, kind: str, first: Point, *rest: Point) -> None:
        self.kinds.append(kind)
        actions = [
            {"name": "pointerDown", **first},
            *({"name": "pointerMove", **point} for point in rest),
            {"name": "pause", "duration": 1000 * _PRESS_S},
            {"name": "pointerUp"},
        ]
        await self._page.evaluate(_TOUCH, actions)
