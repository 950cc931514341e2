from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from bitjack.build import build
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
    expect(tab.page.get_by_text("cannot tell whether a program fits a V1")).to_be_visible()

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
    saved = tab.download(tab.button("Save"))
    assert saved.read_text("utf-8") == GREETING
    (own := tmp_path / "hello.py").write_text(GREETING, "utf-8")
    made = tab.download(tab.button("Download my hex"))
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
    assert ZipFile(saved).namelist() == ["firmware/settings.py"]

    page.get_by_label("File", exact=True).select_option("firmware/art/pictures.leds.txt")
    tab.run("nonsense\n")
    expect(tab.trouble).to_contain_text("firmware/art/pictures.leds.txt")

    tab.open_file("homework.zip", saved.read_bytes())
    expect(page.get_by_label("Program to edit")).to_have_value("bitjack_2.zip")
    tab.wait_for(r"bank=640\s+ask what=bet\s*$")
    expect(tab.trouble).to_have_count(0)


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
    deaf.type_program("three = 3")
    expect(deaf.news).to_contain_text("your version is hello_2.py")
    assert deaf.stored("project:hello.py") == {"hello.py": "two = 2"}
    assert deaf.stored("project:hello_2.py") == {"hello_2.py": "three = 3"}


def test_an_editor_that_fails_to_download_can_be_fetched_again(new_tab):
    tab = new_tab(script="delete WebAssembly.Suspending")
    tab.page.route("**/sources.json", lambda route: route.abort(), times=1)
    expect(tab.visit("#make").trouble).to_contain_text("could not be downloaded")
    tab.button("Reload").click()
    expect(tab.editor).to_contain_text("A first program")
