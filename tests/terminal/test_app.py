"""The interface, as a real process in a real pseudo-terminal, driven by key presses.

A screen arrives in pieces, so the tests wait for what they expect to see.
"""

import re
import signal
from pathlib import Path

import pytest

pytest.importorskip("termios")

import serial  # noqa: E402
from PIL import Image  # noqa: E402

from host_sim.colours import led_colour  # noqa: E402
from support.terminal import PATIENCE_S, Terminal  # noqa: E402

pytestmark = pytest.mark.slow

LEFT, RIGHT, DOWN = "\x1b[D", "\x1b[C", "\x1b[B"
BRAILLE = re.compile("[\u2800-\u28ff]")


@pytest.fixture
def start():
    terminals = []

    def launch(*arguments, **options):
        terminals.append(Terminal(arguments, **options))
        return terminals[-1]

    yield launch
    for terminal in terminals:
        terminal.close()


def colours(terminal):
    cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
    return {cell.fg for cell in cells} | {cell.bg for cell in cells}


def assert_left_clean(terminal):
    assert terminal.modes() == terminal.modes_before
    assert not terminal.screen.cursor.hidden
    for mode in (b"1049", b"1000", b"1003"):  # the second screen, and two kinds of mouse report
        assert terminal.output.rfind(b"\x1b[?%bl" % mode) > terminal.output.rfind(
            b"\x1b[?%bh" % mode
        )
    assert b"Traceback (most" not in terminal.output.rpartition(b"\x1b[?1049l")[2]


def test_a_round_is_played_at_80x24_and_the_bankroll_is_there_next_time(start, tmp_path):
    terminal = start("play", "--stack", "AH 6S 7C KD 2H TC", "--data-dir", tmp_path)
    terminal.wait_for("Bank 500 | Bet 10", "B deal", "Reset", "Unplug OLED", "Quit")
    assert not re.search("Hold|Tilt|Choose", terminal.text)
    terminal.type("b")
    terminal.wait_for("Dealer 6♠ ?? | You A♥ 7♣ soft 18", "A hit", "ask what=move")
    terminal.wait_until(lambda: BRAILLE.search(terminal.text))
    terminal.type(LEFT)
    terminal.wait_for("You A♥ 7♣ 2♥ soft 20", "A hit")
    terminal.type(RIGHT)
    terminal.wait_for("Dealer 6♠ K♦ 10♣ bust 26", "Bank 510", "Won 10", "B deal")
    terminal.type("q")
    assert terminal.finish() == 0
    assert_left_clean(terminal)
    start("play", "--data-dir", tmp_path).wait_for("Bank 510")


def test_a_large_window_has_half_blocks_until_it_shrinks_and_the_oled_can_be_pulled_out(start):
    terminal = start("play", "--seed", 1, size=(150, 42))
    terminal.wait_for("B deal", "▛" + "▀" * 128 + "▜")
    assert not BRAILLE.search(terminal.text)
    terminal.type("o")
    terminal.wait_for("OLED unplugged", "Plug OLED")
    terminal.wait_until(lambda: "▛" not in terminal.text)
    terminal.type("ob")
    terminal.wait_for("▛", "Dealer")
    terminal.resize(80, 24)
    terminal.wait_until(lambda: BRAILLE.search(terminal.text) and "Quit" in terminal.text)


def test_text_does_without_braille(start):
    terminal = start("play", "--text", "--stack", "9H 6S TC")
    terminal.wait_for("B deal")
    terminal.type("b")
    terminal.wait_for("You 9♥ 10♣ = 19", "A hit")
    assert not BRAILLE.search(terminal.output.decode(errors="replace"))


def test_quick_keys_and_clicks_each_become_one_press(start, echo):
    terminal = start("run", echo, "--no-oled", size=(80, 50))
    terminal.wait_for("ask what=key")
    terminal.type(f"aab {LEFT}{RIGHT}B")
    terminal.wait_for("got 7")
    terminal.click("  A  ")
    terminal.click("  B  ")
    terminal.wait_for("got 9")
    terminal.click("A+B")
    presses = [*"AAB", "AB", *"ABBAB", "AB"]
    terminal.wait_until(lambda: re.findall(r"got \d+ (\w+)", terminal.text) == presses)


def test_brightness_and_sound_are_shown(start, script):
    path = script("import music\ndisplay.show(Image('93000:'))\nmusic.pitch(440)\nsleep(99999)")
    terminal = start("run", path)
    terminal.wait_for("♪")
    reds = {bytes(led_colour(level)).hex(): level for level in range(10)}
    terminal.wait_until(lambda: {reds[c] for c in colours(terminal) & reds.keys()} == {0, 3, 9})


def test_a_tilt_game_is_played_with_the_arrows(start):
    terminal = start("run", Path(__file__).parent / "programs/tilt.py")
    terminal.wait_for("Tilt X     0mg")
    terminal.wait_until(lambda: "▛" not in terminal.text)  # the OLED, which it does not use
    assert not re.search("Freefall|Light|Hold", terminal.text)
    terminal.type(LEFT + DOWN)
    terminal.wait_for("Tilt X  -256mg", "Tilt Y   256mg", "x=0")
    terminal.type(RIGHT * 2)
    terminal.wait_for("The program has ended")


def test_every_kind_of_control_is_worked_by_keys_or_by_the_mouse(start, script):
    source = """
seen = None
while True:
    now = temperature(), pin1.read_digital(), button_a.is_pressed(), pin_logo.is_touched()
    if now != seen:
        seen = now
        print(*now)
    if accelerometer.was_gesture("shake"):
        print("shaken")
    if pin0.is_touched():
        print("touched")
        sleep(200)
    sleep(10)
"""
    terminal = start("run", script(source), "--no-oled", size=(120, 40))
    terminal.wait_for("21 0 False False", "s Shake", "Freefall")
    terminal.type("stzv")
    terminal.wait_for("shaken", "touched", "21 0 True True", "Hold A ●")
    terminal.click("Pin 1 high")
    terminal.wait_for("21 1 True True")
    terminal.type("[[++-+z")
    terminal.wait_for("23 1 False True")


def test_controls_that_do_not_fit_are_scrolled_to(start, script):
    source = "accelerometer.get_gestures(), compass.get_x(), temperature(), input()"
    terminal = start("run", script(source), size=(60, 14))
    terminal.wait_for("Tilt X", "] more")
    terminal.wait_until(lambda: "Heading" in terminal.text or terminal.type("]"))


def test_a_question_is_answered_by_typing_which_presses_no_buttons(start, script):
    source = "print('Hello', input('Name? '), button_a.was_pressed())\nsleep(99999)"
    terminal = start("run", script(source))
    terminal.wait_for("Name?", "Type, and press Enter")
    terminal.type("Barbara q1\r")
    terminal.wait_for("Hello Barbara q1 False", "Quit")
    terminal.type("q")
    assert terminal.finish() == 0


def test_neopixels_are_drawn_and_speech_is_captioned(start, script):
    source = """
import neopixel, speech
strip = neopixel.NeoPixel(pin1, 3)
strip[1] = (0, 255, 0)
strip.show()
while True:
    speech.say("good [b]morning")
"""
    terminal = start("run", script(source))
    terminal.wait_for("pin 1  ● ● ●", "“good [b]morning”")
    assert "00ff00" in colours(terminal)


def test_reset_reloads_a_program_that_crashed_hung_or_vanished(start, script):
    path = script("print('half a line', end='')\nnonsense")
    terminal = start("run", path)
    terminal.wait_for("Crashed: NameError", "line 3")
    script("while True:\n    pass")
    terminal.type("r")
    terminal.wait_for("never sleeps")
    path.unlink()
    terminal.type("r")
    terminal.wait_for("Stopped: there is no")
    script("print('mended')\nsleep(99999)")
    terminal.type("r")
    terminal.wait_until(lambda: "mended" in terminal.text and "Stopped" not in terminal.text)


def test_serial_text_is_only_ever_text(start, script):
    text = r"\x1b]0;title\x07[bold]x[/]"
    terminal = start("run", script(f"print('{text}')\nraise ValueError('{text}')"), size=(120, 40))
    terminal.wait_for("Crashed: ValueError: " + text)
    terminal.wait_until(lambda: terminal.text.count(text) == 3)
    assert b"]0;title\x07" not in terminal.output


def test_boards_are_tabs_in_a_small_window_and_keys_go_to_the_chosen_one(start, echo, script):
    echo = script(
        "i2c.write(0x3C, b'\\0\\xe3')\n" + echo.read_text()
    )  # so that each needs its OLED
    terminal = start("run", echo, "--boards", 3)
    terminal.wait_for("Board 1  Board 2  Board 3", "ask what=key")
    terminal.type("\tb3aa2a")
    terminal.wait_for("got 2 A")
    terminal.click("Board 1")
    terminal.wait_until(lambda: "got" not in terminal.text and "ask" in terminal.text)
    terminal.type("b")
    terminal.wait_for("got 1 B")


def test_boards_stand_side_by_side_where_they_fit(start, echo):
    terminal = start("run", echo, "--boards", 2, size=(140, 30))
    terminal.wait_until(lambda: terminal.text.count("ask what=key") == 2)
    terminal.type("a2b")
    terminal.wait_until(lambda: re.search("got 1 A.*got 1 B", terminal.text))


def test_the_serial_port_is_named_on_screen_and_works(start, echo):
    terminal = start("run", echo, "--serial")
    heading = re.compile(r"─ serial (/dev/\S+) ─")
    terminal.wait_until(lambda: heading.search(terminal.text))
    name = heading.search(terminal.text)[1]
    with serial.Serial(name, timeout=PATIENCE_S) as port:
        terminal.type("a")
        terminal.wait_for("got 1 A")
        assert port.read_until(b"A\r\n") == b"ask what=key\r\ngot 1 A\r\n"


@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM", "SIGHUP"])
def test_every_exit_leaves_the_terminal_clean_and_keeps_the_recording(
    start, echo, tmp_path, ending
):
    terminal = start("run", echo, "--record", tmp_path / "recording.gif")
    terminal.wait_for("ask what=key")
    terminal.type("a")
    terminal.wait_for("got 1 A")
    if ending == "ctrl-c":
        terminal.type("\x03")
    else:
        terminal.process.send_signal(getattr(signal, ending))
    assert terminal.finish() == {"ctrl-c": 0, "SIGTERM": 143, "SIGHUP": 129}[ending]
    assert_left_clean(terminal)
    assert Image.open(tmp_path / "recording.gif").n_frames == 3
