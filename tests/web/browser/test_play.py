import re

import pytest
from playwright.sync_api import expect

from bitjack.build.gather import examples, program
from bitjack.site.catalogue import summaries
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard
from support.web import COUNT_MESSAGES, NO_ROOM

pytestmark = pytest.mark.slow

AT_THE_BET = r"ask what=bet\s*$"
SAVE = "save:blackjack:500:board1"
BUTTONS = ".pad button:visible, .tools button:visible"
HEAR_NOTES = """
window.notes = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hz, at) { notes.push(hz); set.call(this, hz, at) };
"""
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
    assert tab.answer("b") == "perk"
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

    for section, sign in (("Play", "canvas"), ("Put it", "#choices"), ("Make", ".cm-editor")):
        tab.go_to(section)
        tab.page.locator(sign).first.wait_for()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_full_storage_is_reported_and_a_hidden_tab_does_no_work(new_tab):
    tab = new_tab(script=NO_ROOM + COUNT_MESSAGES).visit()
    tab.wait_for(AT_THE_BET)
    tab.play_until_the_bank_changes()
    expect(tab.trouble).to_contain_text("will not be saved")

    tab.set_hidden(True)
    sent = tab.page.evaluate("sentToWorkers")
    tab.page.wait_for_timeout(500)
    assert tab.page.evaluate("sentToWorkers") == sent
    tab.set_hidden(False)
    assert tab.answer("a") == "bet"


def test_the_keys_go_to_the_board_after_a_list_or_a_tool(tab):
    page = tab.visit("?game=higher-lower").page
    tab.wait_for("ask what=guess")
    tab.field("Game").focus()
    assert tab.answer("ArrowRight") == tab.answer("b") == "guess"
    assert page.url.endswith("?game=higher-lower")

    tab.field("Game").focus()
    tab.field("Game").select_option("blackjack")
    tab.wait_for(AT_THE_BET)
    assert tab.answer(" ") == "menu"
    assert tab.answer(lambda: tab.button("Reset").press("Enter")) == "bet"
    assert tab.answer(" ") == "menu"

    tab.field("Game").press("ArrowDown")  # someone with no mouse can still step through the list
    expect(page).to_have_url(re.compile("game=radio"))
    expect(tab.field("Game")).to_be_focused()


@pytest.mark.parametrize(
    "size", [(360, 640), (640, 360), (1366, 700)], ids=["phone", "sideways", "chromebook"]
)
def test_the_buttons_stay_still_and_on_the_screen(new_tab, size):
    width, height = size
    tab = new_tab(viewport={"width": width, "height": height}).visit()

    def places():
        return [one.bounding_box() for one in tab.page.locator(BUTTONS).all()]

    def all_on_screen():
        return all(
            0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
            for box in places()
        )

    first = places()
    tab.wait_for(AT_THE_BET)
    for key in ("b", "b", "b", "o", "b", "b", "b", "l", "b"):
        tab.page.keyboard.press(key)
        tab.page.wait_for_timeout(300)
        assert places() == first
        assert tab.page.locator(".caption").evaluate("box => box.scrollHeight <= box.clientHeight")
    assert all_on_screen()
    assert tab.page.locator(".stage").bounding_box()["height"] > height / 3

    tab.visit("?game=radio&boards=4").wait_for(AT_THE_BET)
    assert len(places()) == 3 * (4 if width > 1000 else 1) + 3
    assert all_on_screen()


def test_every_game_has_a_live_caption_and_a_log_of_its_own(tab, bitjack):
    tab.visit().wait_for(AT_THE_BET)
    tab.play_until_the_bank_changes()
    caption = tab.page.locator(".caption")
    for game in examples():
        tab.field("Game").select_option(game)
        expect(tab.page).to_have_url(tab.home + f"?game={game}")
        expect(caption).to_have_attribute("data-summary", summaries()[game])
        tab.wait_for(r"ask what=\w+\s*$")
        expect(caption.locator("p").first).to_be_visible()
        assert "what=bet" not in tab.log.inner_text()
    expect(tab.trouble).to_have_count(0)

    tab.field("Game").select_option("radio")
    tab.field("Boards at the table").select_option("3")
    for number in range(3):
        expect(caption.nth(number)).to_contain_text("3 playing")
    tab.page.keyboard.press("2")
    expect(tab.log).to_have_accessible_name("Serial log: board 2")
    tab.wait_for(AT_THE_BET)
    tab.page.keyboard.press("b")
    tab.wait_for("bet round=")

    tab.field("Game").select_option("blackjack")
    tab.wait_for(r"result round=1[\s\S]*boot game=blackjack[\s\S]*" + AT_THE_BET)
    tab.play_until_the_bank_changes()
    assert "Every round agrees" in bitjack("replay", tab.download(tab.button("Save the log"))).out


def test_a_ride_number_in_the_address_is_offered(tab):
    tab.visit("?ride=1234").wait_for("ask what=ride")
    tab.answer("b")
    tab.wait_for("ride .*number=1234")


def test_a_failed_download_can_be_tried_again(tab):
    tab.page.context.route("**/*.wasm", lambda route: route.fulfill(body="half"), times=1)
    tab.visit()
    expect(tab.trouble).to_contain_text("could not be downloaded")
    tab.button("Try again").click()
    tab.wait_for(AT_THE_BET)
