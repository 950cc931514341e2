"""The measurements that `doctor` makes on a board, through its raw REPL."""

import ast
from typing import NamedTuple

from bitjack.board.repl import RawRepl
from bitjack.source.loader import FIRMWARE

SCAN_S = 20.0  # a V1 is slow to give up on each address
FRAMES = 10

# Each is sent by itself, so that a V1 never has much to compile.
START = """
import gc, os
from microbit import *
"""
PAGE = """
def page(number, pixels):
    i2c.write(oled, bytes((0, 0xB0 + number, 0, 0x10)))
    i2c.write(oled, b"@" + pixels)
"""
# The top or the bottom half of a word, at twice the size of the LEDs' letters.
HALF = """
def half(word, which):
    columns = bytearray(128)
    for x in range(12 * len(word)):
        letter = Image(word[x // 12])
        for y in range(5):
            if x % 12 < 10 and letter.get_pixel(x % 12 // 2, y):
                columns[65 - 6 * len(word) + x] |= 24 << 2 * y >> 8 * which & 255
    return columns
"""
# Both chips are given the name SH1106. The name SSD1306 is then sent to a window over it. An
# SH1106 has no windows, so there it lands on page 6, and is rubbed out.
TEST_CARD = """
def card():
    for which in (0, 1):
        page(3 + which, half("SH1106", which))
    i2c.write(oled, b"\\0\\xb6\\x20\\0\\x21\\0\\x7f\\x22\\3\\4\\x40")
    for which in (0, 1):
        i2c.write(oled, b"@" + half("SSD1306", which))
    i2c.write(oled, b"\\0\\x22\\0\\7\\x20\\2")
    for number, fill in ((0, b"U"), (6, b"\\0"), (7, b"\\xaa")):
        page(number, fill * 132)
    i2c.write(oled, b"\\0\\xaf")
"""
BLANK_FRAMES = """
def frames(count, width):
    blank, start = bytes(width), running_time()
    for number in range(8 * count):
        page(number % 8, blank)
    return running_time() - start
"""
PRESS = """
def press(button, arrow, ms):
    display.show(arrow)
    end = running_time() + ms
    while not button.is_pressed() and running_time() < end:
        sleep(10)
    down = button.is_pressed()
    display.clear()
    return down
"""
ARROWS = {"a": "Image.ARROW_W", "b": "Image.ARROW_E"}


class RuntimeReport(NamedTuple):
    release: str  # such as 2.1.2
    kind: str  # "v1" or "v2"
    free_heap: int


class Probe:
    def __init__(self, repl: RawRepl) -> None:
        self._repl = repl
        repl.define(START)

    def runtime(self) -> RuntimeReport:
        self._repl.run("gc.collect()")
        heap = self._repl.number("gc.mem_free()")
        kind = "v1" if "nRF51" in self._repl.run("print(os.uname().machine)") else "v2"
        return RuntimeReport(self._repl.run("print(os.uname().release)"), kind, heap)

    def i2c_addresses(self) -> list[int]:
        self._repl.run("i2c.init(freq=400000)")
        return self._repl.numbers("i2c.scan()", SCAN_S)

    def oled_status(self, address: int) -> int | None:
        """A byte that most panels will give, though no datasheet promises it."""
        self._repl.define(f"try:\n s=[i2c.read({address},1)[0]]\nexcept OSError:\n s=[]")
        return next(iter(self._repl.numbers("s")), None)

    def frame_ms(self, address: int) -> float:
        """Set the OLED up as the game does, and time blank frames."""
        self._repl.define(f"oled={address}\ni2c.write(oled,{_oled_setup()!r})")
        self._repl.define(PAGE)
        self._repl.define(BLANK_FRAMES)
        return self._repl.number(f"frames({FRAMES},128)", SCAN_S) / FRAMES

    def draw_test_card(self) -> None:
        self._repl.run("frames(1,132)")  # an SH1106 has four more columns
        self._repl.define(HALF)
        self._repl.define(TEST_CARD)
        self._repl.run("card()", SCAN_S)

    def is_held(self, button: str) -> bool:
        return self._repl.is_true(f"button_{button}.is_pressed()")

    def is_pressed_within(self, button: str, seconds: float) -> bool:
        self._repl.define(PRESS)
        call = f"press(button_{button},{ARROWS[button]},{round(seconds * 1000)})"
        return self._repl.is_true(call, seconds)


def _oled_setup() -> bytes:
    """Read from the driver's source, since importing it needs a board."""
    module = ast.parse((FIRMWARE / "device/oled.py").read_text(encoding="utf-8"))
    [value] = (
        statement.value
        for statement in module.body
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "SETUP"
    )
    return bytes(ast.literal_eval(value))
