from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from bitjack.build import build
from bitjack.site.page import uploads
from bitjack.source.settings import Settings
from support.web import Tab

pytestmark = pytest.mark.slow

BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError") },
})"""
GREETING = "from microbit import *\nprint('<b>héllo</b>')\ndisplay.show(Image.YES)\nsleep(9999)\n"
GADGETS = """from microbit import *
import log, neopixel, speech
strip = neopixel.NeoPixel(pin1, 8)
strip[0] = (255, 0, 0)
strip.show()
log.add(word="=1+1")
print("hi", input("name? "))
while not accelerometer.was_gesture("shake"):
    sleep(20)
print("shaken")
while not pin0.is_touched():
    sleep(20)
while True:
    speech.say("well done")
"""


def marked_line(tab):
    return tab.page.locator(".cm-line:has(.cm-lintRange-error)")


def test_write_run_mend_keep_and_download(tab, tmp_path):
    tab.visit("#make")
    tab.until(lambda: "9" in tab.leds())
    tab.page.keyboard.press("b")
    tab.wait_for("You pressed B")

    tab.run("x = 1\nif x\n    pass\n")
    expect(tab.trouble).to_contain_text("hello.py, line 2")
    expect(marked_line(tab)).to_have_text("if x")
    tab.run("x = 1\n\nprint(x // 0)\n")
    expect(tab.trouble).to_contain_text("hello.py, line 3: ZeroDivisionError")
    expect(marked_line(tab)).to_have_text("print(x // 0)")

    tab.run("x = 1\nprint(f'{x}')\n")
    expect(tab.trouble).to_contain_text("line 2: SyntaxError: a micro:bit has no f-strings")

    tab.run(GREETING)
    tab.wait_for("<b>héllo</b>")
    assert tab.lines() == ["<b>héllo</b>"]
    assert marked_line(tab).count() == tab.trouble.count() == 0

    tab.page.reload()
    expect(unsaved := tab.page.get_by_text("only in this browser")).to_be_visible()
    saved = tab.download(tab.button("Save"))
    assert saved.read_text("utf-8") == GREETING
    expect(unsaved).to_be_hidden()
    (own := tmp_path / "hello.py").write_text(GREETING, "utf-8")
    made = tab.download(tab.page.get_by_role("link", name="Download hello.hex"))
    assert made.read_bytes() == build(Settings(game=str(own))).hex.encode()

    tab.open_file("photo.py", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81")
    expect(tab.trouble).to_contain_text("photo.py is not a text file")
    tab.open_file("hello.py", "print('from Notepad')\r\n".encode("utf-16"))
    tab.wait_for("from Notepad")
    assert tab.stored("project:hello.py") == {"hello.py": GREETING}
    assert tab.stored("project:hello_2.py") == {"hello_2.py": "print('from Notepad')\n"}


def test_the_games_own_source_and_art(tab):
    page = tab.visit("#make").page
    page.get_by_label("Program to edit").select_option("bitjack.zip")
    page.get_by_label("File", exact=True).select_option("firmware/settings.py")
    tab.editor.press("ControlOrMeta+End")
    page.keyboard.insert_text("BANK = 640\n")
    page.locator("#run").click()
    tab.wait_for("bank=640")
    saved = tab.download(tab.button("Save"))
    assert ZipFile(saved).namelist() == ["firmware/settings.py", "edited-from.txt"]

    page.get_by_label("File", exact=True).select_option("firmware/art/pictures.leds.txt")
    tab.run("nonsense\n")
    expect(tab.trouble).to_contain_text("firmware/art/pictures.leds.txt")

    tab.open_file("homework.zip", saved.read_bytes())
    expect(page.get_by_label("Program to edit")).to_have_value("homework.zip")
    tab.wait_for(r"bank=640\s+ask what=bet\s*$")
    expect(tab.trouble).to_have_count(0)


def test_the_game_has_the_house_rules_with_the_boxs_and_is_named_for_them(tab):
    tab.visit("?rules=decks=1,payout=6:5#make?program=bitjack.zip&rules=dealer%3D16")
    tab.wait_for(r"rules decks=1 .*dealer=16 .*payout=6:5")
    name = "bitjack-blackjack-decks_1-payout_6to5-own-rules.hex"
    expect(tab.main_button).to_have_accessible_name(f"Download {name}")


def answer(tab, button, name=None, answer="OK"):
    tab.button(button).click()
    dialog = tab.page.get_by_role("dialog")
    if name:
        dialog.get_by_label("Name").fill(name)
    dialog.get_by_role("button", name=answer).click()


def test_a_program_of_two_files_is_copied_renamed_saved_deleted_and_opened(tab):
    page = tab.visit("#make").page
    answer(tab, "New", "my dice")
    tab.type_program("import rolls\nprint('rolled', rolls.roll())\n")
    answer(tab, "Add file", "rolls")
    tab.type_program("def roll():\n    return 6 // 0\n")
    page.get_by_label("File", exact=True).select_option("my_dice.py")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(tab.trouble).to_contain_text("rolls.py, line 2: ZeroDivisionError")
    expect(tab.editor).to_contain_text("import rolls")  # an error never changes the file on show
    tab.button("Show me").click()
    expect(marked_line(tab)).to_contain_text("6 // 0")
    tab.run("def roll():\n    return 6\n")
    tab.wait_for("rolled 6")

    answer(tab, "Copy", "spare")
    answer(tab, "Rename", "my_dice")  # taken, so the question stays
    page.get_by_role("dialog").get_by_label("Name").fill("dice2")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Program to edit")).to_have_value("dice2.py")
    assert set(tab.stored("project:dice2.py")) == {"dice2.py", "rolls.py"}
    assert not tab.stored("project:spare.py") and tab.stored("project:my_dice.py")

    saved = tab.download(tab.button("Save"))
    built = tab.download(tab.button("Download my hex"))
    answer(tab, "Delete", answer="Cancel")
    assert tab.stored("project:dice2.py")
    files = tab.stored("project:dice2.py")
    for name, path in (("dice2.zip", saved), ("dice2.hex", built)):
        answer(tab, "Delete", answer="Delete")
        tab.until(lambda: not tab.stored("project:dice2.py"))
        tab.open_file(name, path.read_bytes())
        expect(page.locator("#make-status")).to_contain_text("Opened as dice2.py")
        assert tab.stored("project:dice2.py") == files


def test_a_program_reopens_as_it_was_saved_and_what_is_left_out_is_named(tab):
    status = tab.visit("#make").page.locator("#make-status")
    answer(tab, "New", "dice")
    answer(tab, "Add file", "main")
    tab.type_program("import dice  # é\n")
    tab.until(lambda: tab.stored("project:dice.py").get("main.py"))
    files, saved = tab.stored("project:dice.py"), tab.download(tab.button("Save"))
    with ZipFile(saved, "a") as archive:
        assert set(archive.namelist()) == {*files, uploads.STARTS_WITH}
        archive.writestr("my photo.png", "\0")
    answer(tab, "Delete", answer="Delete")
    tab.until(lambda: not tab.stored("project:dice.py"))
    tab.open_file("Ada's homework.zip", saved.read_bytes())
    expect(status).to_have_text("Opened as dice.py. Left out: my photo.png is not a text file.")
    assert tab.stored("project:dice.py") == files


def test_a_program_may_have_the_name_of_one_of_pythons_modules(tab):
    tab.visit("#make").open_file("html.py", b"from microbit import *\nprint('mine')\n")
    tab.wait_for("mine")
    assert tab.download(tab.button("Download my hex")).read_bytes().startswith(b":")


def test_help_for_the_board_and_the_kit_and_the_users_line_in_a_kit_error(tab):
    page = tab.visit("#make").page
    tab.type_program("import draw\nfrom main import Deck\npack = Deck()\n")
    page.keyboard.type("pack.shu")
    expect(page.get_by_role("option", name="shuffle", exact=True)).to_be_visible()
    page.keyboard.type("ffle()\ndisplay.scr")
    expect(page.locator(".help")).to_contain_text("scroll(text, delay=150")

    tab.run("import draw, kit\nkit.connect()\ndraw.cards(2, None)\nx = 1")
    expect(marked_line(tab)).to_have_text("draw.cards(2, None)")
    page.locator(".cm-line span", has_text="connect").hover()
    expect(page.locator(".help")).to_contain_text("OLED")


def test_a_program_that_a_v1_cannot_run_is_named_before_the_download(tab):
    tab.visit("#make").type_program("import kit\nfrom microbit import pin_logo\nkit.ask('x')\n")
    tab.button("Download my hex").click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("pin_logo")
    with tab.page.expect_download() as download:
        tab.button("Build for a V2 only").click()
    assert download.value.suggested_filename == "hello-v2.hex"


def test_the_guide_and_a_recipe_can_be_followed_with_no_shell(tab):
    page = tab.visit("#make").page
    tab.button("Guide").click()
    guide = page.get_by_role("complementary", name="Guide")
    guide.get_by_role("button", name="Open it in the editor").first.click()
    guide.get_by_role("button", name="Try it").first.click()
    tab.wait_for(r"ask what=deal\s*$")
    page.keyboard.press("a")
    tab.wait_for("dealt a=KH b=4S")

    guide.get_by_role("link", name="Changing the game").first.click()
    recipe = guide.locator("[data-anchor=add-a-rule] ~ button")
    recipe.get_by_text("Make this change").first.click()
    recipe.get_by_text("Try it").first.click()
    tab.wait_for(r"five_cards=yes[\s\S]*ask what=bet\s*$")
    for key in "baaa":
        tab.answer(key)
    tab.wait_for("result round=1 net=10")
    recipe.get_by_text("Make this change").first.click()
    expect(tab.news).to_contain_text("changed already")

    page.reload()
    expect(page.get_by_label("Rules", exact=True)).to_have_value("five_cards=yes")


def test_a_new_perk_is_offered_and_captioned_though_blackjack_ran_before(tab):
    page = tab.visit("#make?program=bitjack.zip&guide=changing-the-game").page
    tab.wait_for(r"ask what=bet\s*$")
    recipe = page.locator("[data-anchor=add-a-perk] ~ button")
    recipe.get_by_text("Make this change").first.click()
    recipe.get_by_text("Try it").first.click()
    tab.wait_for(r"number=1036\s+ask what=ride\s*$")
    assert tab.answer("b") == "perk"
    expect(page.locator("#make-board .caption")).to_contain_text("each queen pays 2 bets")


def test_inputs_appear_as_a_program_uses_them(tab):
    page = tab.visit("#make").page
    page.get_by_label("Program to edit").select_option("marble.py")
    slider = page.get_by_role("slider", name="Tilt X")
    slider.press("ArrowRight")
    tab.wait_for("score 1")
    slider.blur()
    page.keyboard.down("ArrowDown")
    page.keyboard.down("ArrowLeft")
    tab.until(lambda: tab.leds()[20] == "9")
    page.keyboard.up("ArrowDown")
    page.keyboard.up("ArrowLeft")
    expect(slider).to_have_value("0")
    page.locator(".tilt-pad").hover(position={"x": 8, "y": 8})
    page.mouse.down()
    tab.until(lambda: tab.leds()[0] == "9")
    page.mouse.up()
    assert page.get_by_label("Type to the board").count() == 0

    tab.run(GADGETS)
    expect(page.get_by_placeholder("name?")).to_be_focused()
    page.keyboard.type("Ada\n")
    tab.wait_for("hi Ada")
    tab.button("Shake").click()
    tab.wait_for("shaken")
    tab.button("Touch pin 0").wait_for()
    page.keyboard.down("t")
    expect(page.locator(".saying:visible")).to_contain_text("well done")
    expect(page.locator(".strips i").first).to_have_css("color", "rgb(255, 0, 0)")
    assert ",'=1+1" in tab.download(tab.button("Save the data")).read_text("utf-8")


def test_runaway_programs_are_reported_and_their_text_is_kept(new_tab):
    tab = new_tab(script=BLOCKED).visit("#make")
    tab.run("while True:\n    pass\n")
    expect(tab.news).to_contain_text("never sleeps")
    expect(tab.trouble).to_contain_text("storage is full or blocked")

    trouble = tab.page.locator(".board-status:visible")
    for source, words in (
        ("hoard = []\nwhile True:\n    hoard.append(bytes(50000))\n", "emory"),
        ("def f():\n    f()\nf()\n", "recursion"),
        ("print(sum(map(abs, range(2000000000))))\n", "very long step"),
    ):
        tab.run(source)
        expect(trouble).to_contain_text(words)
        assert tab.download(tab.button("Save")).read_text() == source
    tab.run("print('well again')\n")
    tab.wait_for("well again")


def test_two_tabs_lose_no_text(new_tab):
    tab = new_tab(script="delete WebAssembly.Suspending").visit("#make")  # so no Python starts
    tab.type_program("one = 1")
    deaf = Tab(tab.page.context.new_page(), tab.home)
    deaf.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    expect(deaf.visit("#make").editor).to_have_text("one = 1")
    tab.type_program("two = 2")
    deaf.until(lambda: deaf.stored("project:hello.py") == {"hello.py": "two = 2"})
    deaf.type_program("three = 3")
    expect(deaf.news).to_contain_text("yours is hello_2.py")
    assert deaf.stored("project:hello.py") == {"hello.py": "two = 2"}
    assert deaf.stored("project:hello_2.py") == {"hello_2.py": "three = 3"}


def test_an_editor_that_fails_to_download_can_be_fetched_again(new_tab):
    tab = new_tab(script="delete WebAssembly.Suspending")
    tab.page.route("**/sources.json", lambda route: route.abort(), times=1)
    expect(tab.visit("#make").trouble).to_contain_text("could not be downloaded")
    tab.button("Reload").click()
    expect(tab.editor).to_contain_text("A first program")
