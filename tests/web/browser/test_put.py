import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.build.pack.script import script
from bitjack.source.settings import Settings

pytestmark = pytest.mark.slow

OLD_BROWSER = "delete WebAssembly.Suspending; delete Navigator.prototype.usb"


@pytest.mark.parametrize("options", [{"script": OLD_BROWSER}, {"java_script_enabled": False}])
def test_the_ready_hex_needs_no_python(new_tab, options):
    tab = new_tab(**options).visit()
    assert "still download the hex" in tab.page.locator("main").inner_text()
    ready = tab.download(tab.page.get_by_role("link", name="Download the hex"))
    assert ready.read_bytes() == build(Settings()).hex.encode()
    assert not tab.page.workers


def test_a_browser_without_webusb_is_told(new_tab):
    tab = new_tab(script=OLD_BROWSER).visit("#put")
    tab.button("Send to micro:bit").click()
    expect(tab.trouble).to_contain_text("no WebUSB")


def test_a_failed_download_of_the_hex_is_reported(tab):
    tab.page.route("**/bitjack.hex", lambda route: route.abort())
    tab.visit("#put").page.get_by_role("link", name="Download bitjack.hex").click()
    expect(tab.trouble).to_contain_text("could not be downloaded")


def test_the_form_builds_the_commands_hex_and_play_follows_it(tab, bitjack, tmp_path):
    """Custom rules need a chart, which the page calculates with a 32-bit NumPy."""
    page = tab.visit("#put").page
    page.get_by_label("Packs in the shoe").select_option("2")
    page.get_by_label("Blackjack pays").select_option("6:5")
    page.get_by_label("Starting chips").fill("1230")
    page.get_by_label("OLED panel").select_option("sh1106")
    page.locator("[name=sound]").select_option("off")
    assert page.url.endswith("?rules=decks=2,payout=6:5&bank=1230&panel=sh1106&mute=yes#put")

    page.reload()
    with page.expect_download() as download:
        tab.button("Build my hex").click()
        expect(page.get_by_role("progressbar", name="Building for a V1")).to_be_visible()
        options = ["--rules=decks=2,payout=6:5", "--bank=1230", "--panel=sh1106", "--mute"]
        assert bitjack("build", "-o", tmp_path / "own.hex", *options).status == 0
    assert download.value.path().read_bytes() == (tmp_path / "own.hex").read_bytes()

    tab.go_to("Play")
    tab.wait_for("rules decks=2 .*payout=6:5")
    tab.wait_for("bank=1230")


def test_the_single_script(tab):
    tab.visit("?game=higher-lower#put")
    made = tab.download(tab.button("Get one script"))
    assert made.read_text("utf-8") == script(Settings(game="higher-lower"))


def test_chips_out_of_range_build_nothing(tab):
    tab.visit("#put").page.get_by_label("Starting chips").fill("5")
    tab.button("Build my hex").click()
    assert "bank" not in tab.page.url
    assert tab.page.locator("[name=bank]:invalid").count() == 1
    assert not tab.page.workers


def test_nonsense_in_the_address_stays_text_and_is_left_out(tab):
    tab.visit("?game=<b>x</b>.py&rules=decks=99,soft=hit&bank=1e3&code=print(1)&boards=9#put")
    expect(tab.trouble).to_contain_text("game=<b>x</b>.py, decks=99, bank=1e3, code=print(1)")
    assert tab.page.url == tab.home + "?rules=soft=hit#put"
