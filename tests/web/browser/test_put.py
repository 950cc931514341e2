"""The choices, and the downloads that follow from them."""

import re

import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.build.pack.script import script
from bitjack.source.settings import Settings

pytestmark = pytest.mark.slow

OLD_BROWSER = "delete WebAssembly.Suspending; delete Navigator.prototype.usb"
LOCKDOWN_MODE = "delete window.WebAssembly"


@pytest.mark.parametrize(
    "options", [{"script": OLD_BROWSER}, {"script": LOCKDOWN_MODE}, {"java_script_enabled": False}]
)
def test_the_ready_hex_needs_no_python(new_tab, options):
    tab = new_tab(**options).visit()
    assert "still download the hex" in tab.page.locator("main").inner_text()
    assert tab.download(tab.main_button).read_bytes() == build(Settings()).hex.encode()
    assert not tab.page.workers


def test_a_browser_without_webusb_is_told(new_tab):
    tab = new_tab(script=OLD_BROWSER).visit("#put")
    tab.button("Download bitjack.hex").wait_for()
    tab.button("Send to micro:bit").click()
    expect(tab.trouble).to_contain_text("no WebUSB")


def test_no_button_is_offered_until_it_works(new_tab):
    tab, held = new_tab(script=OLD_BROWSER), []
    tab.page.route("**/put-*.js", lambda route: held.append(route))
    tab.page.goto(tab.home + "#put", wait_until="commit")
    tab.until(lambda: held)
    assert tab.page.locator("#send").is_hidden()
    held[0].continue_()
    tab.button("Send to micro:bit").click()
    expect(tab.trouble).to_contain_text("no WebUSB")


def test_a_failed_download_of_the_hex_is_reported(tab):
    tab.page.route("**/bitjack.hex", lambda route: route.abort())
    tab.visit("#put").button("Download bitjack.hex").click()
    expect(tab.trouble).to_contain_text("could not be downloaded")


def test_the_form_builds_the_commands_hex_and_play_follows_it(tab, bitjack, tmp_path):
    """Custom rules need a chart, which the page calculates with a 32-bit NumPy."""
    page = tab.visit("#put").page
    tab.field("Packs in the shoe").select_option("2")
    tab.field("Blackjack pays").select_option("6:5")
    tab.field("OLED panel").select_option("sh1106")
    tab.field("Sound").select_option("off")
    tab.field("Starting chips").fill("1230")
    tab.go_to("Play")  # at once, so that the last change is still being checked
    tab.wait_for(r"rules decks=2 .*payout=6:5[\s\S]*bank=1230")
    assert page.url.endswith("?bank=1230&panel=sh1106&mute=yes&rules=decks=2,payout=6:5#play")

    with page.expect_download() as download:
        tab.main_button.click()
        expect(page.get_by_role("progressbar", name="Building for a V1")).to_be_visible()
        options = ["--rules=decks=2,payout=6:5", "--bank=1230", "--panel=sh1106", "--mute"]
        assert bitjack("build", "-o", tmp_path / "own.hex", *options).status == 0
    assert download.value.path().read_bytes() == (tmp_path / "own.hex").read_bytes()
    name = "blackjack-1230chips-sh1106-silent-decks_2-payout_6to5.hex"
    assert download.value.suggested_filename == name


def test_the_single_script(tab):
    tab.visit("?game=higher-lower#put").button("Download higher-lower.hex").wait_for()
    made = tab.download(tab.button("Get one script"))
    assert made.read_text("utf-8") == script(Settings(game="higher-lower"))


def test_the_form_the_address_and_the_link_agree_through_back_reload_and_mistakes(tab):
    page = tab.visit("#put").page

    def agree(address, **fields):
        expect(page).to_have_url(f"{tab.home}{address}#put")
        for name, value in fields.items():
            expect(page.locator(f"#choices [name='{name}']")).to_have_value(value)
        tab.button("Copy link").click()
        expect(tab.news.locator("span")).to_have_text(
            re.compile(re.escape(tab.home + address) + "$")
        )

    tab.field("Dealer peeks for blackjack").select_option("no")
    agree("?rules=peek=no")
    expect(tab.field("Surrender")).to_be_hidden()
    tab.field("Starting chips").fill("3000")
    tab.field("Starting chips").press("Enter")
    agree("?bank=3000&rules=peek=no", bank="3000")
    page.go_back()
    expect(tab.news).to_have_count(0)
    agree("?rules=peek=no", bank="500")
    page.go_forward()
    page.reload()
    agree("?bank=3000&rules=peek=no", bank="3000", **{"rule-peek": "no"})

    tab.field("Game").select_option("poker")
    agree("?game=poker")
    expect(tab.field("Starting chips")).to_be_hidden()
    expect(tab.main_button).to_have_accessible_name("Download poker.hex")
    tab.field("Game").select_option("blackjack")
    agree("?bank=3000&rules=peek=no", bank="3000")

    tab.field("Starting chips").fill("5")
    for button in (tab.button("Copy link"), tab.main_button, tab.button("Get one script")):
        button.click()
        expect(tab.trouble).to_contain_text("Starting chips 5 is out of range")
        tab.button("Dismiss").click()
    tab.button("Usual choices").click()
    agree("", bank="500")


def test_nonsense_in_the_address_stays_text_and_is_left_out(tab):
    tab.visit("?game=<b>x</b>.py&rules=soft=hit&bank=1e3&code=print(1)#put")
    expect(tab.trouble).to_contain_text("Game cannot be <b>x</b>.py; Starting chips cannot be 1e3")
    expect(tab.page).to_have_url(tab.home + "?rules=soft=hit#put")
