"""Chromium, Firefox and WebKit, as Debian ships them, behind one small interface.

Playwright can drive only its own builds of the last two, so all three are driven by WebDriver's
commands. Selenium sends them, except to Firefox: Debian has no geckodriver, so Mozilla's Marionette
client takes its place.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.remote.command import Command

from tests.sockets import PATIENCE_S

# The middle of the first control that holds the text, once it is still and nothing covers it.
_MIDDLE = """(within, text) => {
  const found = [...document.querySelectorAll(`${within} :is(a, summary, button:enabled)`)].find(
    (each) => each.getClientRects().length && each.textContent.includes(text));
  const moves = (each) => each.playState === "running" && each.effect.target.contains(found);
  if (!found || document.getAnimations().some(moves)) return null;
  found.scrollIntoView({ block: "nearest" });
  const box = found.getBoundingClientRect();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  return found.contains(document.elementFromPoint(...middle)) && middle;
}"""


def installed(name):
    """Only Debian is sure to have every engine, so a missing one fails the test only in CI."""
    if not (path := shutil.which(name)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Found no {name}. On Debian, `scripts/setup --dev` installs it.")
    return path


class Window:
    """One browser's window. Its input is real, so the page takes it for a person's gesture."""

    def __init__(self, driver, downloads):
        self.driver, self._downloads = driver, downloads
        driver.set_window_rect(width=1024, height=768)

    def go(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        """Calls a JavaScript function in the page."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def perform(self, source):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def switch_to(self, tab):
        self.driver.switch_to.window(tab)

    def reload(self):
        self.driver.refresh()

    def until(self, ask):
        """Calls a function again and again, and returns its first true answer."""
        deadline = time.monotonic() + PATIENCE_S
        while not (answer := ask()):
            assert time.monotonic() < deadline, f"Gave up waiting. The page says:\n{self.text()}"
            time.sleep(0.1)
        return answer

    def text(self):
        return self.run("() => document.body.innerText")

    def wait_for(self, selector):
        self.until(lambda: self.run("(selector) => !!document.querySelector(selector)", selector))

    def wait_for_text(self, text):
        self.until(lambda: text in self.text())

    def click(self, text, within="body"):
        self.drag(self.until(lambda: self.run(_MIDDLE, within, text)))

    def follow_to_new_tab(self, link):
        tabs = set(self.driver.window_handles)
        self.click(link)
        self.switch_to(*self.until(lambda: set(self.driver.window_handles) - tabs))

    def drag(self, start, *way):
        """Presses the mouse's button at the first point, and lets go at the last."""
        to_start, *onwards = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
            for x, y in (start, *way)
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform({"type": "pointer", "id": "mouse", "actions": [to_start, down, *onwards, up]})

    def press(self, *keys):
        """Holds these keys down together."""
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        self.perform({"type": "key", "id": "keyboard", "actions": strokes})

    def paste(self):
        """What Ctrl-V puts in a text field."""
        self.run("""() => (document.querySelector("dialog[open]") ?? document.body)
          .appendChild(document.createElement("textarea")).focus()""")
        self.press(webdriver.Keys.CONTROL, "v")
        text = self.until(lambda: self.run("() => document.activeElement.value"))
        self.run("() => document.activeElement.remove()")
        return text

    def downloaded(self, name):
        """The text of the file that the browser saves under this name."""
        file = self._downloads / name
        return self.until(lambda: file.exists() and file.read_text())


class FirefoxWindow(Window):
    def go(self, url):
        self.driver.navigate(url)

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.driver.execute_script(script, arguments, sandbox=None)

    def perform(self, source):
        self.driver.actions.perform([source])

    def switch_to(self, tab):
        self.driver.switch_to_window(tab)


@contextmanager
def chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    for argument in ("--headless", "--disable-gpu", "--disable-quic", "--disable-component-update"):
        options.add_argument(argument)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(folder)})
    with webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver"))) as driver:
        yield Window(driver, folder)


@contextmanager
def firefox(folder):
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        # With no sound card, Firefox would never let audio start.
        "media.cubeb.force_mock_context": True,
    }
    driver = Marionette(
        app="fxdesktop",
        bin=installed("firefox"),
        port=0,
        headless=True,
        prefs=preferences,
        gecko_log=str(folder),
        workspace=str(folder),
    )
    try:
        driver.start_session()
        yield FirefoxWindow(driver, folder)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    with _virtual_screen() as display:
        # WebKit saves downloads in the home folder, and composites slowly without a GPU.
        variables = {
            "DISPLAY": display,
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(
            installed("WebKitWebDriver"), env=os.environ | variables
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Window(driver, folder)


@contextmanager
def _virtual_screen():
    words = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
