"""Measures how soon a replay page of many games can be used, in headless Chromium."""

import re
import subprocess
from pathlib import Path

from runner import Failed, Runner

GAMES = 2000

# Plays a move and searches all games. The page's clock starts when the browser begins to load it.
PROBE = """<script>addEventListener("load", () => {
  dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  const search = document.getElementById("search");
  search.value = "e";
  search.dispatchEvent(new Event("input"));
  if (document.querySelector(".move.current").offsetWidth && document.querySelector(".game"))
    document.body.textContent = "usable after " + performance.now();
});</script>"""


def seconds_until_usable(runner: Runner, games: Path, rounds: int) -> float:
    """The least wall time of ROUNDS visits, each in a new browser, whose start is not counted."""
    sample, page = runner.work / "page.pgn", runner.work / "page.html"
    partie = runner.build / "partie"
    subprocess.run([partie, "grep", f"--max-count={GAMES}", "-o", sample, games], check=True)
    html = subprocess.run([partie, "convert", "--to", "html", sample], stdout=subprocess.PIPE)
    page.write_bytes(html.stdout + PROBE.encode())
    times = []
    for _ in range(rounds):
        visit = subprocess.run(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--window-size=1280,800",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={runner.work / 'chromium'}", "--dump-dom", page.as_uri()],
            capture_output=True, text=True)
        found = re.search(r"usable after ([\d.]+)", visit.stdout)
        if not found:
            raise Failed("the page did not play a move and list its games")
        times.append(float(found[1]) / 1000)
    return min(times)
