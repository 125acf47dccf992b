"""Drives a page in a headless browser as a person would: by mouse, finger and keys."""

import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.command import Command

__all__ = ["DESKTOP", "FIXTURES", "Keys", "LANDSCAPE", "PHONE", "Page", "Screen", "partie", "same"]

HERE = Path(__file__).parent
FIXTURES = HERE.parent / "fixtures"
FIREFOX_LOG = "geckodriver.log"
PATIENCE = 20  # seconds


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    has_touch: bool


DESKTOP = Screen(1280, 800, False)
PHONE = Screen(390, 720, True)
LANDSCAPE = Screen(720, 390, True)


def partie(*arguments: str | Path, stdin: str = "") -> str:
    """Runs partie in the current folder, which is a scratch folder, and returns its output."""
    done = subprocess.run(["partie", *arguments], input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def same(actual: object, expected: object) -> None:
    assert actual == expected, f"\n  actual: {actual!r}\nexpected: {expected!r}"


def start_chromium() -> Any:
    options: Any = webdriver.ChromeOptions()
    for flag in ["headless", "disable-gpu", "disable-component-update", "disable-dev-shm-usage"]:
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses to run as root with its sandbox
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    service = ChromeService(shutil.which("chromedriver") or "chromedriver")
    return webdriver.Chrome(service=service, options=options)


def start_firefox() -> Any:
    options: Any = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    service = FirefoxService(shutil.which("geckodriver") or "geckodriver", log_path=FIREFOX_LOG)
    return webdriver.Firefox(service=service, options=options)


class Page:
    """The one tab of a browser. An element is named by a CSS selector."""

    def __init__(self, browser: str = "chromium") -> None:
        self.is_firefox = browser == "firefox"
        self.driver = start_firefox() if self.is_firefox else start_chromium()
        self.screen: Screen | None = None
        self.errors_taken = 0

    def __enter__(self) -> "Page":
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()

    def resize(self, screen: Screen) -> None:
        """Firefox cannot pretend to be a phone, so there only the size and the input change."""
        if screen == self.screen:
            return
        self.screen = screen
        if self.is_firefox:
            frame = self.js("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            self.driver.set_window_size(screen.width + frame[0], screen.height + frame[1])
            return
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": screen.width, "height": screen.height, "deviceScaleFactor": 1,
            "mobile": screen.has_touch})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                    {"enabled": screen.has_touch})

    def open(self, address: str, screen: Screen = DESKTOP) -> None:
        """Loads a URL or a file of the current folder afresh. Either may end in #FRAGMENT."""
        url = address if "://" in address else f"{Path.cwd().as_uri()}/{address}"
        if "#" in url:
            self.driver.get("about:blank")  # or else only the fragment might change
        self.resize(screen)
        self.driver.get(url)

    def take_errors(self) -> list[str]:
        """The script errors and refused loads since the last call."""
        if not self.is_firefox:
            return [entry["message"] for entry in self.driver.get_log("browser")]
        errors = re.findall("JavaScript error: (?:file|http).*", Path(FIREFOX_LOG).read_text())
        taken, self.errors_taken = self.errors_taken, len(errors)
        return errors[taken:]

    def js(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def wait(self, expression: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.js(f"return Boolean({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.02)

    def ask(self, function: str, *arguments: object) -> Any:
        """Calls a function of inspect.js in the page."""
        return self.js(f"{(HERE / 'inspect.js').read_text()}; return {function}(...arguments)",
                       *arguments)

    def texts(self, selector: str) -> list[str]:
        """The text of each such element that is shown, with runs of white space as one space."""
        return list(self.ask("shownTexts", selector))

    def text(self, selector: str) -> str:
        return " | ".join(self.texts(selector))

    def pieces(self) -> str:
        """The board as it is drawn, from its top left, in the manner of FEN."""
        return str(self.ask("drawnPieces"))

    def check_layout(self) -> None:
        same(self.ask("layoutFaults"), [])

    def shot(self, name: str) -> None:
        if "SHOTS" in os.environ and self.screen:
            time.sleep(0.3)  # for the animation of the pieces
            self.driver.save_screenshot(f"{os.environ['SHOTS']}/{name}-{self.screen.width}.png")

    def stroke(self, *points: list[float]) -> None:
        """Presses the finger or the mouse at the first point, and lifts it at the last."""
        kind = "touch" if self.screen and self.screen.has_touch else "mouse"
        first, *rest = ({"type": "pointerMove", "duration": 0, "x": round(x), "y": round(y)}
                        for x, y in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest,
                   {"type": "pointerUp", "button": 0}]
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind},
             "actions": actions}]})

    def press(self, selector: str, text: str = "") -> None:
        """Clicks or taps the first such element that has TEXT."""
        self.stroke(self.ask("pointOfElement", selector, text))

    def press_square(self, *squares: str) -> None:
        for square in squares:
            self.stroke(self.ask("pointOfSquare", square))

    def drag(self, start: str, end: str) -> None:
        a, b = self.ask("pointOfSquare", start), self.ask("pointOfSquare", end)
        self.stroke(a, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], b)

    def keys(self, *keys: str) -> None:
        actions = [{"type": kind, "value": key}
                   for key in "".join(keys) for kind in ("keyDown", "keyUp")]
        self.driver.execute(Command.W3C_ACTIONS,
                            {"actions": [{"type": "key", "id": "keys", "actions": actions}]})

    def type(self, selector: str, text: str) -> None:
        """Types TEXT in place of what the input holds."""
        self.js("const input = document.querySelector(arguments[0]); input.focus(); input.select()",
                selector)
        self.keys(text or Keys.BACKSPACE)
