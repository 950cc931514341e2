"""`microbit.display`."""

import itertools
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from host_sim.devices import Inputs, Leds
from host_sim.shim.api.art import glyph
from host_sim.shim.api.image import BUILT_IN, MicroBitImage, as_brightness, heap_locked, top_left
from host_sim.shim.clock import TICK_MS, Clock, Task
from host_sim.shim.language.values import as_bytes, as_int, as_text, spell

CLEAR_MS = 0.06
BLANK = bytes(25)
BLANK_COLUMN = bytes(5)
IMAGE_NAMES = {id(image): name.lower().replace("_", " ") for name, image in BUILT_IN.items()}


def scroll_columns(text: bytes, monospace: bool) -> Iterator[bytes]:
    """Yield the columns that enter on the right, until the last glyph has left."""
    for position, code in enumerate(text):
        columns = [glyph(code)[x::5] for x in range(5)]
        if not monospace:
            while len(columns) > 3 and columns[-1] == BLANK_COLUMN:
                columns.pop()
            if position and columns[0] == BLANK_COLUMN:
                del columns[0]
        yield from columns
        yield BLANK_COLUMN
    yield from [BLANK_COLUMN] * (4 if text else 5)


def scroll_frames(text: bytes, monospace: bool) -> Iterator[bytes]:
    frame = bytearray(BLANK)
    for column in scroll_columns(text, monospace):
        frame[:-1] = frame[1:]
        frame[4::5] = column
        yield bytes(frame)


def program_frames(items: Iterable[object], loop: bool) -> Iterator[bytes]:
    """Yield the frames of a program's own iterable, fetching each one when it is due."""
    iterator = iter(items)
    end = object()
    item = next(iterator, end)
    while item is not end:
        if isinstance(item, MicroBitImage):
            yield top_left(item)
        elif not isinstance(item, str):
            raise TypeError("not an image")
        elif len(item) == 1:
            yield glyph(ord(item))
        else:
            return
        unlock = heap_locked.set(True)
        try:
            item = next(iterator, end)
            if item is end and loop:
                iterator = iter(items)
                item = next(iterator, end)
        finally:
            heap_locked.reset(unlock)


class MicroBitDisplay:
    """One animation at a time, played by the 6 ms timer whether or not the program waits."""

    def __init__(self, clock: Clock, leds: Leds, inputs: Inputs) -> None:
        self._inputs = inputs
        self._clock = clock
        self._leds = leds
        self._on = True
        self._draw(BLANK)

    def read_light_level(self) -> int:
        self._clock.read_sensor()
        return self._inputs.read("light")

    def get_pixel(self, x: int, y: int, /) -> int:
        return self._pixels[index(x, y)]

    def set_pixel(self, x: int, y: int, value: int, /) -> None:
        brightness = as_brightness(value)
        at = index(x, y)
        self._pixels[at] = brightness
        if self._on:
            self._leds.pixels[at] = brightness

    def on(self) -> None:
        self._on = True
        self._draw(self._pixels)

    def off(self) -> None:
        self._on = False
        self._leds.clear()

    def is_on(self) -> bool:
        return self._on

    def clear(self) -> None:
        """As on a V2, a background animation carries on. Showing something else ends it."""
        self._clock.spend(CLEAR_MS)
        self._leds.caption = ""
        self._draw(BLANK)

    def show(
        self,
        image: Any,
        delay: int = 400,
        *,
        clear: bool = False,
        wait: bool = True,
        loop: bool = False,
    ) -> None:
        as_int(delay)
        self._clock.cancel(self)
        self._leds.caption = IMAGE_NAMES.get(id(image), "")
        if isinstance(image, str | int | float):
            self._leds.caption = spell(image)
            image = as_bytes(spell(image)).decode("latin-1")  # one glyph a byte
            if not image:
                return
            still = len(image) == 1
        elif still := isinstance(image, MicroBitImage):
            image = [image]
        if still and not clear and not loop:
            self._draw(glyph(ord(image)) if isinstance(image, str) else top_left(image[0]))
        else:
            ending = [BLANK] if clear else []
            self._animate(itertools.chain(program_frames(image, loop), ending), delay, wait)

    def scroll(
        self,
        text: object,
        delay: int = 150,
        *,
        wait: bool = True,
        monospace: bool = False,
        loop: bool = False,
    ) -> None:
        self._leds.caption = words = spell(text) if isinstance(text, int | float) else as_text(text)
        frames = scroll_frames(as_bytes(words), monospace)
        self._animate(itertools.cycle(frames) if loop else frames, as_int(delay), wait)

    def _animate(self, frames: Iterator[bytes], delay: int, wait: bool) -> None:
        self._clock.start(self, self._play(frames, delay))
        if wait:
            self._clock.finish(self)

    def _play(self, frames: Iterator[bytes], delay: int) -> Task:
        ticks = max(1, ceil(delay / TICK_MS))
        for frame in frames:
            self._draw(frame)
            yield self._clock.tick_after((ticks - 1) * TICK_MS)

    def _draw(self, pixels: bytes | bytearray) -> None:
        self._pixels = bytearray(pixels)
        if self._on:
            self._leds.pixels[:] = pixels


def index(x: int, y: int) -> int:
    if not (0 <= as_int(x) < 5 and 0 <= as_int(y) < 5):
        raise ValueError("index out of bounds")
    return y * 5 + x
