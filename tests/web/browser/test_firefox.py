"""The jobs that matter most, in a second engine."""

import re

import pytest

from bitjack.build import build
from bitjack.lab import api
from bitjack.source.settings import Settings
from support.firefox import firefox, until

pytestmark = pytest.mark.slow


def next_question(browser, earlier=0):
    """Waits for more than `earlier` questions. Returns the last, their number, and the bank."""
    log = until(lambda: (text := browser.text("[role=log]")).count("ask what=") > earlier and text)
    questions = re.findall(r"ask what=(\w+)", log)
    return questions[-1], len(questions), re.findall(r"\bbank=(\d+)", log)[-1]


def test_a_round_is_played_and_kept_and_a_hex_is_built(address, tmp_path):
    with firefox(tmp_path) as browser:
        browser.command("Navigate", url=address)
        question, asked, bank = next_question(browser)
        while question != "bet" or bank == "500":
            browser.press("b")
            question, asked, bank = next_question(browser, asked)
        browser.command("Refresh")
        assert next_question(browser) == ("bet", 1, bank)

        browser.click(".game-bar option[value=higher-lower]")
        until(lambda: "higher-lower.hex" in browser.text("#download"))
        browser.click("#download")
        made = browser.downloads / "higher-lower.hex"
        wanted = build(Settings(game="higher-lower")).hex.encode()
        until(lambda: made.exists() and made.stat().st_size >= len(wanted))
        assert made.read_bytes() == wanted


def test_the_lab_gives_the_commands_figure(address, tmp_path):
    (expected,) = api.simulate(rounds=1000, seed=7)
    with firefox(tmp_path) as browser:
        browser.command("Navigate", url=f"{address}#lab?experiment=2&tool=sim&rounds=1000&seed=7")
        until(lambda: "press Run" in browser.text("#lab-status"))
        browser.click("#lab-run")
        until(lambda: f"{expected['edge_pct']:+.3f}%" in browser.text("#lab-report"))
