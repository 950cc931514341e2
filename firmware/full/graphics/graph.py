"""A bankroll drawn over time, with the gain or loss shaded. The scale grows to fit."""

from microbit import Image

import frame
import sprites

COLUMNS = 101
PAGES = 6
HEIGHT = 8 * PAGES - 2
SHADING = (0x555555555555, 0xAAAAAAAAAAAA)  # for even columns, and odd


class Graph:
    def __init__(self, start: int) -> None:
        self.start = start
        self.low = start - 100
        self.high = start + 100
        self.points: list[int] = []

    def add(self, chips: int) -> None:
        self.points.append(chips)
        first = len(self.points) - 1
        while not self.low <= chips <= self.high:
            first = 0
            if chips < self.low:
                self.low -= self.start - self.low
            else:
                self.high += self.high - self.start
        if not first:  # a clean sheet, with a dotted line at the starting level
            self.paper = sprites.blank(COLUMNS, PAGES)
            sprites.stamp(self.paper, 0, self.y(self.start), [b"\1\0\0" * (COLUMNS // 3)])
        for column in range(first, len(self.points)):
            self.draw(column)

    def y(self, chips: int) -> int:
        return 1 + (self.high - chips) * (HEIGHT - 1) // (self.high - self.low)

    def draw(self, column: int) -> None:
        y = self.y(self.points[column])
        line = between(y, self.y(self.points[max(0, column - 1)]))
        bits = line | between(y, self.y(self.start)) & SHADING[column % 2]
        for strip, byte in zip(self.paper, bits.to_bytes(PAGES, "little")):
            strip[column] = byte

    def paint(self) -> None:
        frame.put_right(1, self.paper)
        frame.put(0, 1, sprites.small(str(self.high)))
        frame.put(0, PAGES, sprites.small(str(max(0, self.low))))

    def sign(self) -> Image:
        """For the LEDs: a bar for each fifth of the run, up or down from the middle row."""
        image = Image(5, 5)  # type: ignore[call-arg, arg-type]
        reach = max(self.high - self.start, self.start - self.low)
        for x, first in enumerate(range(1, len(self.points), COLUMNS // 5)):
            gain = self.points[first : first + COLUMNS // 5][-1] - self.start
            image.set_pixel(x, 2, 3)
            for height in range(1, 3):
                if abs(gain) > reach * (height - 1) // 3:
                    image.set_pixel(x, 2 - height if gain > 0 else 2 + height, 9)
        return image


def between(one: int, other: int) -> int:
    """A column of pixels, lit from one row to the other."""
    return (2 << max(one, other)) - (1 << min(one, other))
