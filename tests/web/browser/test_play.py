import re
import shutil

import pytest
from playwright.sync_api import expect

from bitjack.build.gather import program
from bitjack.site.assemble import publish
from bitjack.site.chromium import serving
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard
from support.web import COUNT_MESSAGES, Tab

pytestmark = pytest.mark.slow

AT_THE_BET = r"ask what=bet\s*$"
SAVE = "save:blackjack:500:board1"
NO_ROOM = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
HEAR_NOTES = """
window.notes = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, at) { notes.push(hz); set.call(this, hz, at) };
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
OLED_PIXELS = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
  .filter((_, place) => place % 4 == 0).map(red => +(red > 128))"""


def test_a_round_is_captioned_heard_logged_and_saved(new_tab, bitjack):
    tab = new_tab(script=HEAR_NOTES).visit()
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.wait_for(AT_THE_BET)
    expect(tab.page.locator("[aria-live=polite].announcer")).to_contain_text("B deal")
    assert tab.page.locator(".controls").is_hidden()
    bank = tab.play_until_the_bank_changes()
    assert tab.page.evaluate("notes.length")

    log = tab.download(tab.button("Save the log"))
    assert "Every round agrees" in bitjack("replay", log).out

    files = {name: text.encode() for name, text in tab.stored(SAVE).items()}
    with ShimBoard(files, rom=program(Settings()).files()) as board:
        assert f"bank={bank}" in Driver(board).wait_for("offer")

    tab.button("Sound").click()
    tab.page.reload()
    tab.wait_for(AT_THE_BET)
    assert tab.bank() == bank
    tab.play_until_the_bank_changes()
    assert tab.page.evaluate("notes.length") == 0


def test_every_way_to_press(tab):
    page = tab.visit().page
    tab.wait_for(AT_THE_BET)
    assert tab.answer("ArrowLeft") == "bet"
    assert tab.answer(page.locator(".microbit [data-press=A]").click) == "bet"
    assert re.findall(r"offer stake=(\d+)", tab.log.inner_text()) == ["10", "20", "50"]

    # The game waits for a hold to end, so B can join A long after it went down.
    page.keyboard.down("a")
    page.wait_for_timeout(700)
    assert "stake=100" not in tab.log.inner_text()
    page.keyboard.press("b")
    assert tab.answer(lambda: page.keyboard.up("a")) == "menu"
    assert tab.answer(" ") == "bet"
    assert tab.answer(lambda: tab.button("A+B").press("Enter")) == "menu"
    assert tab.answer(tab.button("Reset").click) == "bet"
    assert "(reset)" in tab.lines()

    page.keyboard.press("o")
    expect(page.locator("canvas")).to_be_hidden()
    tab.button("OLED").click()
    expect(page.locator("canvas")).to_be_visible()

    page.locator("#house").focus()
    for name in ("Touch the logo", "A", "A+B", "B", "The Ride", "Reset", "OLED", "Sound"):
        page.keyboard.press("Tab")
        expect(tab.button(name)).to_be_focused()

    tab.button("How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("closer to 21")


def test_the_ride_is_boarded_by_its_button_and_survives_a_reload(tab):
    tab.visit().wait_for(AT_THE_BET)
    assert tab.answer(tab.button("The Ride").click) == "ride"
    assert tab.answer("b") == "bet"
    expect(tab.button("The Ride")).to_be_disabled()
    tab.page.reload()
    tab.wait_for("ride route=1 .*resumed=yes")


def test_a_phone_shows_the_oled_true_to_the_pixel_and_takes_touches(new_tab):
    size = {"width": 360, "height": 700}
    tab = new_tab(viewport=size, device_scale_factor=3, is_mobile=True, has_touch=True).visit()
    tab.wait_for(AT_THE_BET)
    assert tab.answer(tab.button("A+B").tap) == "menu"
    hardware = Hardware.create(seed=1)
    with ShimBoard({}, hardware, rom=program(Settings()).files()) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer("AB")
    canvas = tab.page.locator("canvas")
    tab.until(lambda: bytes(canvas.evaluate(OLED_PIXELS)) == hardware.oled.picture())
    assert round(canvas.evaluate("c => parseFloat(c.style.width)") * 3) % 128 == 0
    pad = tab.button("B").bounding_box()
    assert pad["y"] + pad["height"] <= size["height"]

    for section, sign in (("Play", "canvas"), ("Put it", "#choices"), ("Make", ".cm-editor")):
        tab.go_to(section)
        tab.page.locator(sign).first.wait_for()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_a_second_tab_cannot_spoil_the_save(tab):
    tab.visit().wait_for(AT_THE_BET)
    second = Tab(tab.page.context.new_page(), tab.home).visit()
    second.wait_for(AT_THE_BET)
    bank = second.play_until_the_bank_changes()
    saved = second.stored(SAVE)

    expect(tab.news).to_contain_text("another tab")
    tab.page.keyboard.press("b")
    assert tab.answer(tab.button("Carry on here").click) == "bet"
    assert tab.bank() == bank
    assert tab.stored(SAVE) == saved


def test_full_storage_is_reported_and_a_hidden_tab_does_no_work(new_tab):
    tab = new_tab(script=NO_ROOM + COUNT_MESSAGES).visit()
    tab.wait_for(AT_THE_BET)
    tab.play_until_the_bank_changes()
    expect(tab.trouble).to_contain_text("your chips will not be saved")

    tab.page.evaluate(SET_HIDDEN, True)
    sent = tab.page.evaluate("sentToWorkers")
    tab.page.wait_for_timeout(500)
    assert tab.page.evaluate("sentToWorkers") == sent
    tab.page.evaluate(SET_HIDDEN, False)
    assert tab.answer("a") == "bet"


def test_a_radio_table_and_the_other_games(tab):
    tab.visit("?game=radio&boards=3")
    boards = tab.page.locator(".board")
    for number in range(3):
        expect(boards.nth(number).locator(".caption")).to_contain_text("3 playing")
    tab.page.keyboard.press("2")
    expect(tab.log).to_have_accessible_name("Serial log: board 2")
    tab.wait_for(AT_THE_BET)
    tab.page.keyboard.press("b")
    tab.wait_for("bet round=")

    tab.page.locator("#play-game").select_option("higher-lower")
    tab.wait_for("ask what=guess")
    assert boards.count() == 1
    assert tab.page.url.endswith("?game=higher-lower")
    for game, question in (("twenty-one", "(move|again)"), ("poker", "card"), ("snap", "choice")):
        tab.page.locator("#play-game").select_option(game)
        tab.wait_for(rf"ask what={question}\s*$")
    expect(tab.trouble).to_have_count(0)
    expect(tab.log).to_have_attribute("aria-live", "polite")  # these have no caption


def test_it_works_offline_and_a_new_release_keeps_the_bankroll(new_tab, site, tmp_path):
    host = shutil.copytree(site, tmp_path / "host")
    with serving(host) as home:
        tab = new_tab(home, service_workers="allow").visit()
        tab.wait_for(AT_THE_BET)
        bank = tab.play_until_the_bank_changes()
        expect(tab.page.locator("#offline")).to_be_visible()

        [old] = host.glob("release-*")
        new = shutil.copytree(old, tmp_path / "new")
        page = (host / "index.html").read_text("utf-8").replace(old.name, "release")
        (new / "index.html").write_text(page.replace("<title>", "<title>New "), "utf-8")
        worker = (host / "service-worker.js").read_bytes().partition(b"\n")[2]
        (new / "service-worker.js").write_bytes(worker)
        publish(new, host)
        assert not old.exists()

        tab.page.reload()
        assert tab.page.title().startswith("New ")
        installed = """async () => {
          const { installing, waiting } = await navigator.serviceWorker.ready;
          return (await caches.keys()).length == 2 && !installing && !waiting;
        }"""
        tab.until(lambda: tab.page.evaluate(installed))

    tab.visit("?mute=yes")  # the host has gone
    assert tab.page.title().startswith("New ")
    tab.wait_for(AT_THE_BET)
    assert tab.bank() == bank
    ready = tab.download(tab.page.get_by_role("link", name="Download the hex"))
    assert ready.read_bytes() == (new / "bitjack.hex").read_bytes()


def test_a_failed_download_can_be_tried_again(tab):
    tab.page.context.route("**/*.wasm", lambda route: route.fulfill(body="half"), times=1)
    tab.visit()
    expect(tab.trouble).to_contain_text("could not be downloaded")
    tab.button("Try again").click()
    tab.wait_for(AT_THE_BET)
