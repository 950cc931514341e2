"""The web page's speed, in Chromium from localhost. `python -m bench.web` runs it alone."""

import gzip
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from bench import command
from bench.figures import Figure, report
from bitjack.errors import require_extra
from bitjack.site.assemble import write_site

ANIMATION_FRAME_MS = 32  # as in firmware/full/graphics/motion.py
PRESSES = 15
ROUNDS = 3
HOLD_MS = 90

# Notes when each key comes up, and when each of the worker's reports reaches the page.
SPY = """
window.ticks = []; window.releases = []; window.calls = 0; window.question = "";
addEventListener("keyup", () => releases.push(performance.now()));
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const { ms, boards } = data.answer?.value ?? {};
      if (!boards) return;
      const lines = boards[0].lines ?? [];
      ticks.push({ at: performance.now(), ms, lines, drawn: "oled" in boards[0] });
      question = lines.findLast((line) => line.startsWith("ask ")) ?? question;
    });
  }
  postMessage(message) { calls++; super.postMessage(message); }
};
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  calls = 0;
}"""


def main() -> bool:
    require_extra("test-web", "playwright")
    with TemporaryDirectory() as folder:
        write_site(Path(folder))
        return report("The web page", measure(Path(folder)))


def measure(site: Path) -> Iterator[Figure]:
    from playwright.sync_api import sync_playwright

    from bench.chromium import launch_chromium, serving

    with sync_playwright() as playwright, serving(site) as address:
        profile = launch_chromium(playwright).new_context()
        profile.add_init_script(SPY)
        profile.set_default_timeout(120_000)
        fetched: set[str] = set()
        profile.on("request", lambda request: fetched.add(request.url))
        page = profile.new_page()
        cold_s = _visit(page, address)
        names = [url.removeprefix(address) for url in fetched if url.startswith(address)]
        painted = page.evaluate(FIRST_PAINT)
        yield Figure("words and the hex button", painted, "ms", at_most=1000)
        yield Figure("first bet, first visit", cold_s, "s", at_most=5)
        size = sum(len(gzip.compress((site / (n or "index.html")).read_bytes(), 6)) for n in names)
        yield Figure("fetched before the first bet, gzipped", size / 1e6, "MB", at_most=9)
        page.locator("#offline").wait_for()
        yield Figure("first bet, second visit", _visit(page, address), "s", at_most=5)
        yield from _presses(page)
        yield from _rounds(page)
        page.evaluate(HIDE)
        page.wait_for_timeout(1000)
        yield Figure("calls to Python in a hidden second", page.evaluate("calls"), at_most=0)
        yield from _lab(profile.new_page(), address)


def _lab(page: Any, address: str) -> Iterator[Figure]:
    """The worksheet's slowest calculation, and its longest simulation."""
    finished = "#lab-status[data-kind=news]"
    page.goto(address + "#lab")
    page.locator(finished).wait_for()
    for experiment, run in (("3", "a. Calculate"), ("5", "a. Three bettors")):
        start = time.perf_counter()
        page.locator("[name=experiment]").select_option(experiment)
        page.get_by_role("button", name=run).click()
        page.locator("#lab-title:not(:empty)").wait_for()
        name = f"Lab, run {experiment}{run[0]}"
        yield Figure(f"{name}: first result", time.perf_counter() - start, "s", at_most=3)
        page.locator(finished).wait_for()
        yield Figure(f"{name}: conclusion", time.perf_counter() - start, "s", at_most=60)


def _visit(page: Any, address: str) -> float:
    page.goto(address)
    _next_question(page)
    asked = (tick for tick in page.evaluate("ticks") if "ask what=bet" in tick["lines"])
    return float(next(asked)["at"] / 1000)


def _next_question(page: Any) -> str:
    while not (question := page.evaluate("question")):
        page.wait_for_timeout(100)
    return str(question)


def _answer(page: Any, key: str) -> str:
    page.evaluate("question = ''")
    page.keyboard.press(key, delay=HOLD_MS)
    return _next_question(page)


def _presses(page: Any) -> Iterator[Figure]:
    """The game acts as a button comes up."""
    for _ in range(PRESSES):
        _answer(page, "a")
    ticks = page.evaluate("ticks")
    delays = []
    for released in page.evaluate("releases"):
        later = [tick for tick in ticks if tick["at"] > released]
        heard = next(place for place, tick in enumerate(later) if tick["lines"])
        delays.append(next(tick["at"] for tick in later[heard:] if tick["drawn"]) - released)
    yield Figure("key up to a new picture, median", median(delays), "ms", at_most=100)
    yield Figure("key up to a new picture, slowest", max(delays), "ms")


def _rounds(page: Any) -> Iterator[Figure]:
    page.evaluate("ticks = []")
    for _ in range(ROUNDS):
        while _answer(page, "b") != "ask what=bet":
            pass
    ticks = page.evaluate("ticks")
    speed = (ticks[-1]["ms"] - ticks[0]["ms"]) / (ticks[-1]["at"] - ticks[0]["at"])
    yield Figure("speed against real time", 100 * speed, "%", at_least=99)
    # A picture can go unseen only if a whole frame's time passes between two reports.
    steps = [tick["ms"] - last["ms"] for last, tick in pairwise(ticks) if tick["drawn"]]
    dropped = sum(step > ANIMATION_FRAME_MS for step in steps)
    yield Figure(f"pictures that may have dropped one, of {len(steps)}", dropped, at_most=0)


if __name__ == "__main__":
    command.exit_with(main)
