"""An SSD1306 or SH1106 display on the I2C bus. It knows nothing of cards.

The picture is 8 pages of 128 columns; one byte is 8 pixels of a column, with bit 0 on top.
"""

from struct import pack_into

from microbit import i2c, running_time

from settings import BOARD, COLUMN_OFFSET

WIDTH = 128
PAGES = 8
PIXELS = 0x40  # a write that starts with this is pixels; with 0, commands
COMMAND = 0x80  # one command follows this, and after it comes PIXELS or another COMMAND
FROM_THE_LEFT = bytes((COMMAND, COLUMN_OFFSET, COMMAND, 0x10, PIXELS))
FIRST_COLUMN = 7
SWITCHED_OFF = 0x40  # in the status byte
LOOK_MS = 400  # how often came_back() looks at the bus
SLOW_FAILURE_MS = 1000
BUS_HZ = 400000
IDLE_MS = 120000  # a game should switch off by then: a still picture burns in, and drains batteries

# The panel keeps its settings when the micro:bit resets, so nothing is left to a default.
SETUP = (
    b"\x00"
    b"\x2e\xd6\x00\x23\x00"  # no scrolling, zoom or fading
    b"\xd5\x80\xa8\x3f\xd3\x00\x40"  # the usual clock; 64 rows, from the first
    b"\x20\x02"  # page addressing, the only kind that an SH1106 has
    b"\xa1\xc8\xda\x12"  # upright, on the usual wiring
    b"\x81\xcf\xd9\xf1\xdb\x30"  # contrast and drive levels
    b"\xa4\xa6"  # show the memory, not inverted
    b"\x8d\x14"  # the charge pump, without which it stays dark
)

address = 0  # 0 while there is no display
jammed = False  # a wire is holding the bus low, so that each write would hang a V2 for 10 s
last_look = 0
# Made once, at the start. Later a V1's free memory may have no gap big enough for it.
message = bytearray(FIRST_COLUMN + WIDTH)
# The bus starts at a quarter of this speed, which is too slow to draw with.
i2c.init(freq=BUS_HZ)


def connect(tries: int) -> None:
    """Find the display and set it up. Each try that fails costs a V1 58 ms."""
    global address, jammed
    if BOARD == "v2" and address:
        tries *= 2  # it was there, so one unanswered write is not enough to give it up
    for attempt in range(tries):
        if BOARD == "v2":
            if jammed:
                return
            began = running_time()
        address = 0x3C + attempt % 2
        try:
            i2c.write(address, SETUP)
            if BOARD == "v2":
                i2c.init(freq=BUS_HZ)  # its runtime slows the bus down after an error
            return
        except OSError:
            address = 0
            if BOARD == "v2":
                jammed = running_time() - began > SLOW_FAILURE_MS


def came_back() -> bool:
    """Whether a display has just been plugged in, or got its power back, and needs drawing afresh.

    Call this as often as you like during a wait, on a V2, unless you have switched the display off.
    """
    global last_look
    look = running_time() // LOOK_MS
    if look == last_look:
        return False
    last_look = look
    try:
        if address and not i2c.read(address, 1)[0] & SWITCHED_OFF:
            return False
    except OSError:
        pass  # connect() will find out whether it has gone
    connect(2)
    return address > 0


def disconnect() -> None:
    """After a write has failed, draw nothing until connect() finds the display again."""
    global address
    address = 0


def start_page(page: int) -> None:
    """Blank `message`, and address it to a page. Its columns are message[FIRST_COLUMN:]."""
    pack_into("BB133s", message, 0, COMMAND, 0xB0 + page, FROM_THE_LEFT)  # "s" pads with zeros


def send_page() -> None:
    i2c.write(address, message)


def switch_on() -> None:
    """Do this after drawing, since the display's memory starts full of noise."""
    i2c.write(address, b"\x00\xaf")


def switch_off() -> None:
    i2c.write(address, b"\x00\xae")


def set_lit(lit: bool) -> None:
    """The display keeps its picture while it is dark."""
    i2c.write(address, bytes((0, 0xAE + lit)))


def write_columns(page: int, x: int, pixels: bytes) -> None:
    """Send part of a page, starting at column `x`."""
    x += COLUMN_OFFSET
    i2c.write(address, bytes((0, 0xB0 + page, x % 16, 0x10 + x // 16)))
    i2c.write(address, bytes((PIXELS,)) + pixels)
