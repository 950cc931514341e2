"""What release 0.2.0's page stored and downloaded still opens. Never edit those files."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.daplink import PluggedIn

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[2] / "released/0.2.0/page"
AT_THE_BET = r"ask what=bet\s*$"


@pytest.fixture
def old_tab(tab):
    """A tab in a browser that has used 0.2.0."""
    storage = json.loads((STORED / "storage.json").read_text("utf-8"))
    tab.visit("#put").page.evaluate("items => Object.assign(localStorage, items)", storage)
    tab.page.goto("about:blank")
    return tab


def test_bankrolls_a_ride_and_preferences(old_tab):
    old_tab.visit().wait_for(r"bank=490\s+" + AT_THE_BET)
    expect(old_tab.button("Sound")).to_have_attribute("aria-pressed", "false")
    old_tab.visit("?bank=1230").wait_for(r"ride route=1 .*resumed=yes[\s\S]*chips=210")


def test_programs_their_files_and_edits_to_the_game(old_tab):
    page = old_tab.visit("#make").page
    expect(old_tab.editor).to_contain_text("# Ada's table")
    expect(old_tab.news).to_contain_text("older bitjack")
    old_tab.button("Try a copy here").click()
    old_tab.wait_for(r"bank=650\s+" + AT_THE_BET)
    page.get_by_label("Program to edit").select_option("hello.py")
    old_tab.wait_for("hello from Ada")
    page.get_by_label("Program to edit").select_option("counter.py")
    expect(old_tab.editor).to_contain_text("Zoë's counter")
    old_tab.wait_for("run number 2")


def test_the_copy_from_an_unfinished_send(old_tab):
    PluggedIn(old_tab, "v1")
    old_tab.visit("?game=higher-lower#put")
    expect(old_tab.news).to_contain_text("may hold the only copy")
    old_tab.button("Send to micro:bit").click()
    expect(old_tab.dialog).to_contain_text("a copy with 780 chips")


def test_downloaded_files(tab):
    tab.visit("#make").open_file("counter.py", (STORED / "counter.py").read_bytes())
    tab.wait_for("run number 1")
    tab.open_file("bitjack.zip", (STORED / "bitjack.zip").read_bytes())
    tab.button("Try a copy here").click()
    tab.wait_for(r"bank=640\s+" + AT_THE_BET)
