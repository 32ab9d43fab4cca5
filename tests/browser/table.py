"""Plays the card table in a browser as a person would, and reads back what it shows."""

import asyncio
import json
import time
from itertools import starmap
from typing import Literal

from playwright.async_api import Page, expect

from canfield_race.engine.cards import SUITS
from canfield_race.engine.moves import COLUMNS, DRAW, FOUNDATION, RESERVE, UNDO, parse_transfer
from canfield_race.engine.variants import VARIANTS

Input = Literal["drag", "tap", "touch drag", "touch tap", "keys"]

TO_SEE_A_CARD_S = 0.3

# Positions are those that the cards are bound for, which is also what the table goes by.
# It runs after every move, and text crosses from the page far more cheaply than objects do.
SURVEY = """(selector) => {
  const table = document.querySelector(selector);
  if (!table) return null;
  const origin = table.getBoundingClientRect();
  const style = getComputedStyle(table);
  const cards = [...table.querySelectorAll(".card")].map((card) => {
    const [x, y = 0] = card.style.translate.split(" ").map(parseFloat);
    return { ...card.dataset, index: +card.dataset.index, x: origin.x + x, y: origin.y + y };
  });
  const places = [...table.querySelectorAll("[data-place]")].map((place) => ({
    ...place.dataset, ...place.getBoundingClientRect().toJSON(),
  }));
  return JSON.stringify({
    base: table.dataset.base,
    variant: table.dataset.variant,
    passesLeft: JSON.parse(table.dataset.passesLeft ?? "null"),
    seq: +table.dataset.seq,
    bottom: origin.bottom,
    width: parseFloat(style.getPropertyValue("--card")),
    height: parseFloat(style.getPropertyValue("--card-height")),
    cards: cards.sort((a, b) => a.index - b.index),
    places,
  });
}"""


class Survey:
    """The table at one moment, in the page's coordinates."""

    def __init__(self, found):
        self.base, self.seq, self.bottom = found["base"], found["seq"], found["bottom"]
        self.variant, self.passes_left = found["variant"], found["passesLeft"]
        self.card_width, self.card_height = found["width"], found["height"]
        self.cards, self.places = found["cards"], found["places"]

    def pile(self, name):
        return [card for card in self.cards if card["pile"] == name]

    def place(self, name):
        return next(place for place in self.places if place["place"] == name)

    def grip(self, source, count=1):
        """A point on the part that shows of the card ``count`` from the top."""
        card, *above = self.pile(source)[-count:]
        showing = above[0]["y"] - card["y"] if above else self.card_height
        return card["x"] + self.card_width / 2, card["y"] + showing / 2

    def target(self, name):
        place = self.place(name)
        return place["x"] + self.card_width / 2, place["y"] + self.card_height / 2

    def felt_below(self, column):
        return self.place(column)["x"] + self.card_width / 2, self.bottom - self.card_width / 10

    @property
    def board(self):
        """In the shape of the wire's board, as JSON."""

        def names(pile):
            return [card.get("card") for card in self.pile(pile)]

        reserve = names(RESERVE)
        return {
            "base": self.base,
            "foundations": {s: sum(card[1] == s for card in names(FOUNDATION)) for s in SUITS},
            "columns": [names(column) for column in COLUMNS],
            "reserve_count": len(reserve),
            "reserve_top": reserve[-1] if reserve else None,
            "stock": names(DRAW)[::-1],
            "waste": names("w"),
            "variant": self.variant,
            "passes_left": self.passes_left,
        }


def _takes_reserve(move, variant):
    return move[0] == RESERVE or (move[0] in COLUMNS and VARIANTS[variant].fills_gaps)


def _bursts(moves, by, variant):
    """Groups each move with the next ones that need no look at the table. The last stays alone."""
    bursts = []
    for move in moves[:-1]:
        blind = not _takes_reserve(move, variant) if by == "keys" else move == DRAW
        if bursts and blind:
            bursts[-1].append(move)
        else:
            bursts.append([move])
    return [*bursts, moves[-1:]] if moves else []


def _keys(move, variant):
    if move in (DRAW, UNDO):
        return [move]
    *piles, count = parse_transfer(move)
    source, target = (str(int(pile) + 1) if pile in COLUMNS else pile for pile in piles)
    ups = count - 1 if VARIANTS[variant].splits_columns else min(count - 1, 1)
    return [source, *["ArrowUp"] * ups, target]


def _keystroke(key):
    text = key if len(key) == 1 else ""
    return {"type": "keyDown", "key": key, "text": text}, {"type": "keyUp", "key": key}


def _touch(kind, *points):
    return {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}


def _mouse(kind, point):
    return {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}


class Table:
    """The page's first table, or the first inside ``within``. Touch needs ``has_touch``."""

    def __init__(self, page: Page, within="body"):
        self.page = page
        self._selector = f"{within} .table-surface"
        self.surface = page.locator(self._selector).first
        self.reason = page.locator(".reason")
        self.speech = self.surface.locator("[aria-live]")
        self._devtools = None
        self._last_tap = 0
        self.taps = []
        """The points that ``tap`` has been given."""

    async def survey(self):
        while not (found := await self.page.evaluate(SURVEY, self._selector)):
            await self.surface.wait_for()
        return Survey(json.loads(found))

    async def board(self):
        return (await self.survey()).board

    async def wait_until_playable(self):
        await expect(self.surface).to_have_attribute("data-playable", "true", timeout=30_000)

    async def wait_for_seq(self, seq):
        """Until the table shows the board after that many moves."""
        await expect(self.surface).to_have_attribute("data-seq", str(seq), timeout=30_000)

    async def play(self, moves, by: Input = "drag"):
        """Make legal moves, given as a list or as text, and see that the table takes each."""
        await self.wait_until_playable()
        seen = await self.survey()
        moves = moves.split() if isinstance(moves, str) else list(moves)
        for burst in _bursts(moves, by, seen.variant):
            seq = seen.seq
            await self._attempt_all(burst, by, seen)
            if len(seen.pile(FOUNDATION)) == 51 and burst[-1].endswith(FOUNDATION):
                return  # The results may replace the table at any moment now.
            seen = await self.survey()
            taken = seen.seq >= seq + len(burst)
            assert taken, f"{burst}, from move {seq}, was not taken by {by}: {seen.board}"

    async def attempt(self, move, by: Input = "drag", seen=None):
        """Go through the motions of one move, legal or not."""
        await self._attempt_all([move], by, seen or await self.survey())

    async def _attempt_all(self, burst, by, seen):
        reserve = seen.pile(RESERVE)
        if _takes_reserve(burst[0], seen.variant) and reserve and "card" not in reserve[-1]:
            await self.surface.locator('[data-pile="r"][data-card]').wait_for()
        if by == "keys":
            keys = (key for move in burst for key in _keys(move, seen.variant))
            await self.send("Key", *(event for key in keys for event in _keystroke(key)))
        else:
            for move in burst:
                await self._point_out(move, by, seen)

    async def _point_out(self, move, by, seen):
        touch = by.startswith("touch")
        if move in (DRAW, UNDO):
            await self.tap(seen.target(DRAW) if move == DRAW else await self.undo_button(), touch)
            return
        source, target, count = parse_transfer(move)
        if by.endswith("drag"):
            await self.drag(seen.grip(source, count), seen.target(target), touch)
        else:
            await self._tap_out(seen, source, target, count, touch)

    async def tap(self, point, touch=False, hurried=False):
        """The tap is stamped ahead, so no test waits. If hurried, it is 0.1 s after the last."""
        unhurried = max(self._last_tap, time.time()) + TO_SEE_A_CARD_S
        self._last_tap = self._last_tap + 0.1 if hurried else unhurried
        self.taps.append(point)
        stamp = {"timestamp": self._last_tap}
        if touch:
            await self.send("Touch", _touch("touchStart", point), _touch("touchEnd"), **stamp)
        else:
            click = _mouse("mousePressed", point), _mouse("mouseReleased", point)
            await self.send("Mouse", *click, **stamp)

    async def drag(self, start, end, touch=False):
        if touch:
            steps = _touch("touchStart", start), _touch("touchMove", end), _touch("touchEnd")
            await self.send("Touch", *steps)
        else:
            way = ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)
            await self.send("Mouse", *starmap(_mouse, way))

    async def touch(self, kind, *points):
        """One real touch event: touchStart, touchMove, touchEnd or touchCancel."""
        await self.send("Touch", _touch(kind, *points))

    async def send(self, device, *events, **shared):
        """The events go in order but together, so that the browser draws no frame for each."""
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        method = f"Input.dispatch{device}Event"
        await asyncio.gather(*(self._devtools.send(method, event | shared) for event in events))

    async def undo_button(self):
        box = await self.surface.get_by_role("button", name="Undo").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def _tap_out(self, seen, source, target, count, touch):
        """A column is named first, since the card's own obvious move may be another."""
        if target == FOUNDATION:
            await self.tap(seen.grip(source, count), touch)
            if await self.surface.locator('[data-state="held"]').count():
                await self.tap(seen.target(FOUNDATION), touch)
        elif seen.pile(target):
            await self.tap(seen.felt_below(target), touch)
            await self.tap(seen.grip(source, count), touch)
        else:
            await self.tap(seen.target(target), touch)
            if source != RESERVE:
                await self.tap(seen.grip(source, count), touch)


class Fingers:
    """Real touches by several fingers. They carry their own times, so load changes no gesture."""

    def __init__(self, table: Table):
        self._table = table
        self._down = {}
        self._now = time.time()

    def wait(self, seconds):
        self._now += seconds

    async def see_reserve(self):
        await self._table.surface.locator('[data-pile="r"][data-card]').wait_for()
        self._now = max(self._now, time.time() + TO_SEE_A_CARD_S)

    async def press(self, finger: int, point):
        self._down[finger] = {"id": finger, "x": point[0], "y": point[1]}
        await self._send("touchStart", self._down.values())

    async def move(self, finger: int, point):
        self._down[finger] |= {"x": point[0], "y": point[1]}
        await self._send("touchMove", self._down.values())

    async def lift(self, finger: int):
        await self._send("touchEnd", [self._down.pop(finger)])

    async def tap(self, finger: int, point):
        await self.press(finger, point)
        self.wait(0.08)
        await self.lift(finger)

    async def _send(self, kind, points):
        await self._table.send(
            "Touch", {"type": kind, "touchPoints": [*points]}, timestamp=self._now
        )


def board_of(page, player):
    """That player's table, among those of a replay or a watched race."""
    return Table(page, f'.tile[data-player="{player}"]')
