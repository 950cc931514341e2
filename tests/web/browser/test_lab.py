"""The Lab tab. tests/lab/test_lessons.py checks the worksheet's runs at their full size."""

import csv
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from bitjack.lab import api
from support.worksheet import EXPERIMENTS, experiment_for, shortened

pytestmark = pytest.mark.slow

AUTOPLAY = b"""\
autoplay table=casino play=chart stakes=flat dealer=17 chips=10000
auto round=1 stake=10 net=10 chips=10010
auto round=2 stake=10 net=20 chips=10030
autodone rounds=2 staked=20 net=30
"""


class Lab:
    def __init__(self, tab):
        self.tab, self.page = tab, tab.page
        self.status = tab.page.locator("#lab-status")

    def go(self, part):
        """Without a reload, so that one Python serves the whole test."""
        self.page.evaluate("part => location.hash = '#lab?' + part", part)
        self.tab.until(lambda: part.partition("&")[0] in self.page.url)

    def says(self, words):
        expect(self.status).to_contain_text(words)

    def csv(self):
        path = self.tab.download(self.tab.button("Save CSV"))
        return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.fixture
def lab(tab):
    return Lab(tab.visit("#lab"))


def test_every_run_of_the_worksheet_says_what_the_command_line_says(lab):
    for number, experiment in enumerate(EXPERIMENTS, 1):
        lab.page.get_by_label("Experiment", exact=True).select_option(str(number))
        for label, run in experiment["runs"].items():
            lab.tab.button(label).click()
            expect(lab.tab.button(label)).to_have_attribute("aria-pressed", "true")
            if "class" in run or "mine.py" in run:
                continue
            run = shortened(run) + "&seed=1"
            lab.go(f"experiment={number}&{run}")
            if "rounds" in run:
                expect(lab.page.locator("[name=seed]")).to_have_value("1")
                lab.tab.button("Run").click()
            expected = experiment_for(run)
            list(expected.steps())
            expect(lab.status).to_have_attribute("data-kind", "news")
            for sentence in expected.verdict():
                lab.says(sentence)
            expect(lab.page.locator("#lab-plots canvas")).to_have_count(len(expected.plots()))


def test_a_run_is_drawn_as_it_goes_and_can_be_stopped_saved_and_shared(lab):
    lab.go("experiment=2&tool=sim&rounds=1e9&seed=7")
    lab.tab.button("Run").click()
    lab.page.get_by_text("This plot as a table").click()
    expect(lab.page.locator("#lab-plots tbody tr").nth(3)).to_be_visible()
    lab.tab.button("Stop").click()
    lab.says("Stopped: these are the results so far")
    found = dict(zip(*lab.csv()[1:3], strict=True))
    (same,) = api.simulate(rounds=found["rounds"], seed=7)
    assert float(found["edge_pct"]) == same["edge_pct"]
    picture = Image.open(lab.tab.download(lab.tab.button("Save picture")))
    assert len(picture.convert("RGB").getcolors(10**6)) > 100
    lab.page.get_by_text("Settings", exact=True).click()
    lab.page.get_by_label("Rounds", exact=True).fill("lots")
    lab.tab.button("Run").click()
    lab.says("give a whole number")
    expect(lab.page.locator("#lab-plots canvas")).to_have_count(0)
    lab.page.reload()
    expect(lab.page.locator("[name=rounds]")).to_have_value("lots")


def test_a_changed_cell_has_a_cost_and_a_hand_has_a_reason(lab, tmp_path):
    lab.go("experiment=9")
    lab.page.get_by_role("button", name="hard 20 against 6: stand").click()
    lab.says("against the best chart")
    saved = tmp_path / "mine.csv"
    saved.write_bytes(lab.tab.download(lab.tab.button("Save CSV")).read_bytes())
    lab.says(f"{api.chart(play=saved)['cost_pct']:+.4f} against")
    lab.tab.button("Undo my changes").click()
    expect(lab.page.locator("#lab-grid .marked")).to_have_count(0)
    lab.go("experiment=4")
    lab.page.get_by_label("Your card").select_option("5")
    lab.page.get_by_label(re.compile("^Dealer's")).select_option("6")
    lab.says("The best move is to double")


def test_a_pupils_player_races_fails_at_its_line_and_cannot_hang_the_tab(lab):
    lab.go("experiment=10&tool=sim&play=stick:15&play=mine.py&rounds=2000")
    for body, outcome in (
        ("return 1 / 0", "mine.py, line 2: ZeroDivisionError"),
        ("while True: pass", "Playing"),
        ("return 0 if seen.total < 15 else 1", "mine.py against stick:15: +0.000"),
    ):
        lab.tab.type_program(f"def play(seen):\n    {body}")
        lab.tab.button("Run").click()
        lab.says(outcome)
        expect(lab.page.locator(".cm-lintRange-error")).to_have_count(int("line" in outcome))
    lab.page.reload()
    expect(lab.tab.editor).to_contain_text("seen.total < 15")


def test_a_class_pools_its_logs_and_what_it_types(lab):
    lab.page.get_by_label("What each board won").fill("dealer: -610 -480\n-715, -555")
    lab.tab.button("Run").click()
    lab.says("For dealer (typed in), the bank wins")
    expect(lab.page.locator("#lab-report")).to_contain_text("+5.90%")
    files = [{"name": "Zoë.log", "mimeType": "", "buffer": AUTOPLAY}]
    files.append({"name": "cat.png", "mimeType": "", "buffer": b"\x89PNG\0"})
    lab.page.locator("#lab-logs").set_input_files(files)
    expect(lab.page.locator("#lab-report")).to_contain_text("cat.png")
    expect(lab.page.locator("#lab-report tbody tr")).to_have_count(2)


def test_what_a_class_has_typed_outlasts_other_experiments_and_a_reload(lab):
    box = lab.page.get_by_label("What each board won")
    box.fill("dealer: -610 -480 -715")
    lab.says("For dealer (typed in)")  # with no press of Run
    box.press_sequentially(" -555")
    lab.page.get_by_label("Experiment", exact=True).select_option("2")
    lab.page.reload()
    lab.page.get_by_label("Experiment", exact=True).select_option("1")
    expect(box).to_have_value("dealer: -610 -480 -715 -555")
    expect(lab.page.locator("#lab-report")).to_contain_text("+5.90%")


def test_a_stopped_calculation_starts_again_and_an_empty_setting_is_shown(lab):
    lab.page.get_by_label("Experiment", exact=True).select_option("3")
    lab.page.evaluate("document.querySelector('#lab-stop').onclick()")
    lab.says("Stopped")
    lab.tab.button("a. Calculate the edges").click()
    expect(lab.page.locator("#lab-plots canvas")).to_have_count(1)

    lab.go("experiment=2&tool=sim&rounds=")
    expect(rounds := lab.page.locator("[name=rounds]")).to_have_value("")
    lab.tab.button("Run").click()
    expect(rounds).to_be_focused()
