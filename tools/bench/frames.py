"""When the OLED's picture changed, seen from the I2C bus."""

from dataclasses import dataclass

from host_sim.devices.oled import HEIGHT, WIDTH
from host_sim.emulator import EmulatedBoard

PAGE_PIXELS = 8 * WIDTH
PAGES = HEIGHT // 8


@dataclass
class Frame:
    """One pass down the screen."""

    started_ms: float
    finished_ms: float
    last_page: int
    asleep_ms: float  # the board's running total, when the frame was finished


class FrameTimer:
    """Stands on the bus in the OLED's place, passes everything on, and notes each frame."""

    def __init__(self, board: EmulatedBoard) -> None:
        self.frames: list[Frame] = []
        self._board = board
        self._oled = board.hardware.oled
        self._picture = self._oled.picture()
        board.hardware.i2c.devices[board.hardware.oled_address] = self

    def read(self, count: int) -> bytes:
        return self._oled.read(count)

    def write(self, data: bytes) -> None:
        self._oled.write(data)
        before, self._picture = self._picture, self._oled.picture()
        changed = [n for n in range(PAGES) if _page(before, n) != _page(self._picture, n)]
        if changed:
            self._note(changed[0], changed[-1])

    def _note(self, first_page: int, last_page: int) -> None:
        """A change above the last one, or after the processor has slept, starts a new frame."""
        now, asleep = self._board.now_ms, self._board.asleep_ms
        frame = self.frames[-1] if self.frames else None
        if frame and first_page > frame.last_page and asleep == frame.asleep_ms:
            frame.finished_ms, frame.last_page = now, last_page
        else:
            self.frames.append(Frame(now, now, last_page, asleep))


def _page(picture: bytes, number: int) -> bytes:
    return picture[number * PAGE_PIXELS : (number + 1) * PAGE_PIXELS]
