"""128x64 OLED controllers, modelled from the I2C bytes alone.

Like the real chips they power up dark, with noise in their RAM, and acknowledge every write
whether or not it makes sense.
"""

import random
from enum import IntEnum

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8

# The control byte that opens a write.
ONE_BYTE_FOLLOWS = 0x80
IS_DATA = 0x40


class Command(IntEnum):
    """The commands that take arguments, named as in the datasheets."""

    ADDRESSING = 0x20
    COLUMN_WINDOW = 0x21
    PAGE_WINDOW = 0x22
    FADE = 0x23
    SCROLL_RIGHT = 0x26
    SCROLL_LEFT = 0x27
    SCROLL_UP_RIGHT = 0x29
    SCROLL_UP_LEFT = 0x2A
    CONTRAST = 0x81
    CHARGE_PUMP = 0x8D
    SCROLL_AREA = 0xA3
    MULTIPLEX = 0xA8
    SUPPLY = 0xAD
    OFFSET = 0xD3
    CLOCK = 0xD5
    ZOOM = 0xD6
    PRECHARGE = 0xD9
    ROW_WIRING = 0xDA
    VCOMH = 0xDB


HORIZONTAL, VERTICAL, PAGED = 0, 1, 2

# For bytes.translate: BIT_OF[n] turns a page of RAM into its nth row of pixels.
BIT_OF = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
INVERSE = bytes.maketrans(b"\0\1", b"\1\0")


class Ssd1306:
    """The SSD1306 on a common 128x64 module, where `A1` with `C8` is upright."""

    COLUMNS = 128
    STATUS = 0x06
    PUMP_ON_AT_START = False
    ARGUMENTS: dict[int, int] = dict.fromkeys(Command, 1) | {
        Command.COLUMN_WINDOW: 2,
        Command.PAGE_WINDOW: 2,
        Command.SCROLL_AREA: 2,
        Command.SCROLL_UP_RIGHT: 5,
        Command.SCROLL_UP_LEFT: 5,
        Command.SCROLL_RIGHT: 6,
        Command.SCROLL_LEFT: 6,
    }

    def __init__(self) -> None:
        self.revision = 0
        self.ever_written = False
        self._noise = random.Random(0)  # the same speckle each run keeps screenshots repeatable
        self._drawn = (-1, b"")
        self.power_cycle()

    def power_cycle(self) -> None:
        """Take the datasheet's reset values. RAM has none, so it fills with noise."""
        self.revision += 1
        # Columns are kept in the order in which they appear on the screen.
        self.ram = [bytearray(self._noise.randbytes(self.COLUMNS)) for _ in range(PAGES)]
        self.on = self.glowing = False
        self.pump = self.PUMP_ON_AT_START
        self.inverted = self.all_lit = self.zoomed = False
        self.columns_remapped = self.rows_remapped = False
        self.row_count = HEIGHT
        self.row_wiring = 0x12
        self.start_line = self.offset = 0
        self.addressing = PAGED
        self.column = self.page = 0
        self.column_window = (0, self.COLUMNS - 1)
        self.page_window = (0, PAGES - 1)
        self._unfinished: list[int] = []  # a command's arguments may come in later writes

    # The bus side.

    def write(self, data: bytes) -> None:
        """Take one I2C transaction."""
        self.revision += 1
        self.ever_written = True
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & ONE_BYTE_FOLLOWS else len(data)
            if control & IS_DATA:
                self._store(data[at + 1 : end])
            else:
                for byte in data[at + 1 : end]:
                    self._take_command_byte(byte)
            at = end

    def read(self, count: int) -> bytes:
        """Return the status byte, `count` times: RAM cannot be read over I2C."""
        return bytes([self.STATUS | (0 if self.on else 0x40)]) * count

    # The screen side.

    def picture(self) -> bytes:
        """Return what the panel shows: 0 or 1 for each pixel, row by row."""
        if self._drawn[0] != self.revision:
            self._drawn = (self.revision, self._draw())
        return self._drawn[1]

    def lit(self, x: int, y: int) -> bool:
        return bool(self.picture()[y * WIDTH + x])

    def _draw(self) -> bytes:
        rows = [bytes(WIDTH)] * HEIGHT
        if self.glowing:
            for line in range(self.row_count):
                rows[self._screen_row(line)] = self._scan_line(line)
        return b"".join(rows)

    def _scan_line(self, line: int) -> bytes:
        if self.all_lit:
            return b"\1" * WIDTH
        row = ((line // 2 if self.zoomed else line) + self.start_line) % HEIGHT
        margin = (self.COLUMNS - WIDTH) // 2
        pixels = bytes(self.ram[row // 8][margin : margin + WIDTH]).translate(BIT_OF[row % 8])
        return pixels.translate(INVERSE) if self.inverted else pixels

    def _screen_row(self, line: int) -> int:
        """Say where a scan line appears. The screen takes its rows from alternate sides."""
        row = line - self.offset
        if self.rows_remapped:
            row = self.row_count - 1 - row
        row %= HEIGHT
        if not self.row_wiring & 0x10:  # one side after the other, as a 128x32 panel wants
            row = row % 32 * 2 + row // 32
        if self.row_wiring & 0x20:  # the sides are swapped
            row ^= 1
        return HEIGHT - 1 - row

    # Pixel data.

    def _store(self, data: bytes) -> None:
        while data:
            last = self.COLUMNS - 1 if self.addressing == PAGED else self.column_window[1]
            room = 1 if self.addressing == VERTICAL else max(1, last + 1 - self.column)
            run, data = data[:room], data[room:]
            self._put(run)
            self._advance(len(run))

    def _put(self, run: bytes) -> None:
        """Write neighbouring columns. Mirroring applies now, so it leaves old data alone."""
        start = self.column
        if not self.columns_remapped:
            start, run = self.COLUMNS - start - len(run), run[::-1]
        self.ram[self.page][start : start + len(run)] = run

    def _advance(self, count: int) -> None:
        if self.addressing == PAGED:
            self.column = (self.column + count) % self.COLUMNS
        elif self.addressing == HORIZONTAL:
            if self._step_column(count):
                self._step_page()
        elif self._step_page():
            self._step_column(1)

    def _step_column(self, count: int) -> bool:
        """Move right within the window, and say whether that wrapped."""
        first, last = self.column_window
        wraps = self.column + count - 1 == last
        self.column = first if wraps else (self.column + count) % self.COLUMNS
        return wraps

    def _step_page(self) -> bool:
        """Move down within the window, and say whether that wrapped."""
        first, last = self.page_window
        wraps = self.page == last
        self.page = first if wraps else (self.page + 1) % PAGES
        return wraps

    # Commands.

    def _take_command_byte(self, byte: int) -> None:
        self._unfinished.append(byte)
        command, *arguments = self._unfinished
        if len(arguments) < self.ARGUMENTS.get(command, 0):
            return
        self._unfinished.clear()
        if arguments:
            self._configure(command, arguments[0], arguments[-1])
        else:
            self._obey(command)

    def _obey(self, command: int) -> None:
        """Carry out a one-byte command. Unknown ones do nothing."""
        odd = bool(command & 1)
        # The datasheet keeps the pointer commands for page mode, but popular drivers use them in
        # every mode.
        if command <= 0x0F:
            self._point_at(self.column & 0xF0 | command)
        elif command <= 0x1F:
            self._point_at(self.column & 0x0F | (command & 0x0F) << 4)
        elif 0xB0 <= command <= 0xB7:
            self.page = command & 7
        elif 0x40 <= command <= 0x7F:
            self.start_line = command & 0x3F
        elif command in (0xA0, 0xA1):
            self.columns_remapped = odd
        elif command in (0xA4, 0xA5):
            self.all_lit = odd
        elif command in (0xA6, 0xA7):
            self.inverted = odd
        elif command in (0xAE, 0xAF):
            self.on = odd
            self.glowing = self.on and self.pump
        elif 0xC0 <= command <= 0xCF:
            self.rows_remapped = bool(command & 8)

    def _point_at(self, column: int) -> None:
        self.column = column % self.COLUMNS

    def _configure(self, command: int, first: int, last: int) -> None:
        """Carry out a command with arguments. Contrast, scrolling and timing are not drawn."""
        match command:
            case Command.ADDRESSING if first & 3 <= PAGED:
                self.addressing = first & 3
            case Command.COLUMN_WINDOW:
                self.column_window = (first & 0x7F, last & 0x7F)
                self.column = first & 0x7F
            case Command.PAGE_WINDOW:
                self.page_window = (first & 7, last & 7)
                self.page = first & 7
            case Command.CHARGE_PUMP:
                self._switch_pump(bool(first & 4))
            case Command.MULTIPLEX if first & 0x3F >= 15:
                self.row_count = (first & 0x3F) + 1
            case Command.OFFSET:
                self.offset = first & 0x3F
            case Command.ZOOM:
                self.zoomed = bool(first & 1)
            case Command.ROW_WIRING:
                self.row_wiring = first

    def _switch_pump(self, on: bool) -> None:
        """The pump starts with the next `AF`, and stops at once."""
        self.pump = on
        self.glowing = self.glowing and on


class Sh1106(Ssd1306):
    """The look-alike in most 1.3-inch panels: 132 columns, 2 to 129 shown, and page mode only."""

    COLUMNS = 132
    STATUS = 0x08
    PUMP_ON_AT_START = True
    # It lacks the SSD1306's other commands, and so treats their argument bytes as commands.
    ARGUMENTS = {
        Command.CONTRAST: 1,
        Command.MULTIPLEX: 1,
        Command.SUPPLY: 1,
        Command.OFFSET: 1,
        Command.CLOCK: 1,
        Command.PRECHARGE: 1,
        Command.ROW_WIRING: 1,
        Command.VCOMH: 1,
    }

    def _point_at(self, column: int) -> None:
        self.column = column  # may be past the last column until its other half arrives

    def _store(self, data: bytes) -> None:
        self.column %= self.COLUMNS
        super()._store(data)

    def _configure(self, command: int, first: int, last: int) -> None:
        if command == Command.SUPPLY:
            self._switch_pump(bool(first & 1))
        else:
            super()._configure(command, first, last)


PANELS: dict[str, type[Ssd1306]] = {"ssd1306": Ssd1306, "sh1106": Sh1106}
