"""The two jobs that matter most, in a second engine."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.source.settings import Settings
from support.web import TIMEOUT_MS, Tab

pytestmark = pytest.mark.slow

OLDEST_FIREFOX = 153  # the first with stack switching


@pytest.fixture
def firefox(playwright):
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"install Firefox {OLDEST_FIREFOX} or later, or put its path in FIREFOX"
    # This channel drives an ordinary Firefox, through WebDriver BiDi.
    launched = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    yield launched
    launched.close()


def test_a_round_is_played_and_kept_and_a_hex_is_built(firefox, address):
    page = firefox.new_page()
    page.set_default_timeout(TIMEOUT_MS)
    tab = Tab(page, address).visit()
    tab.wait_for(r"ask what=bet\s*$")
    bank = tab.play_until_the_bank_changes()
    page.reload()
    tab.wait_for(rf"bank={bank}\s+ask what=bet")

    tab.field("Game").select_option("higher-lower")
    expect(tab.main_button).to_have_accessible_name("Download higher-lower.hex")
    made = tab.download(tab.main_button)
    assert made.read_bytes() == build(Settings(game="higher-lower")).hex.encode()
