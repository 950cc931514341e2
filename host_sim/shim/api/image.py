"""`microbit.Image`."""

from contextvars import ContextVar
from typing import Self

from host_sim.shim.api.art import glyph, read_pictures
from host_sim.shim.language.objects import disguise_class
from host_sim.shim.language.values import as_bytes, as_float, as_int

BRIGHTEST = 9

# True while the display fetches a frame, which a board does in an interrupt with its heap locked.
# Each board's greenlet has a value of its own.
heap_locked = ContextVar("heap_locked", default=False)


def as_brightness(value: object) -> int:
    if not 0 <= (brightness := as_int(value)) <= BRIGHTEST:
        raise ValueError("brightness out of bounds")
    return brightness


def parse(text: str) -> tuple[int, int, bytes]:
    """Turn "090:909" into a width, a height and pixels. Short rows are padded."""
    rows = text.replace("\n", ":").replace(" ", "0").split(":")
    if not rows[-1]:
        rows.pop()
    if set("".join(rows)) - set("0123456789"):
        raise ValueError("unexpected character in Image definition")
    width = max(map(len, rows), default=0)
    return width, len(rows), bytes(int(digit) for row in rows for digit in row.ljust(width, "0"))


def interpret(*arguments: object) -> tuple[int, int, bytes]:
    """Turn any of Image's argument lists into a width, a height and pixels."""
    match arguments:
        case ():
            return 5, 5, bytes(25)
        case (str(text),):
            return (5, 5, glyph(ord(text))) if len(as_bytes(text)) == 1 else parse(text)
        case (_,):
            raise TypeError("Image(s) takes a string")
        case (width, height):
            return as_int(width), as_int(height), bytes(as_int(width) * as_int(height))
        case (width, height, buffer):
            pixels = as_bytes(buffer)
            if len(pixels) != as_int(width) * as_int(height):
                raise ValueError("image data is incorrect size")
            return as_int(width), as_int(height), bytes(min(p, BRIGHTEST) for p in pixels)
    raise TypeError("Image() takes 0 to 3 arguments")


class ReadOnlyType(type):
    """All boards share the Image class, and a real one cannot be changed either."""

    def __setattr__(cls, name: str, value: object) -> None:
        if cls is MicroBitImage:
            raise AttributeError(f"'type' object has no attribute '{name}'")
        super().__setattr__(name, value)


disguise_class(ReadOnlyType, "type")


class MicroBitImage(metaclass=ReadOnlyType):
    __slots__ = ("_built_in", "_height", "_pixels", "_width")

    def __init__(self, *arguments: object) -> None:
        if heap_locked.get():
            raise MemoryError("memory allocation failed, heap is locked")
        self._width, self._height, pixels = interpret(*arguments)
        self._pixels = bytearray(pixels)
        self._built_in = False

    def width(self) -> int:
        return self._width

    def height(self) -> int:
        return self._height

    def get_pixel(self, x: int, y: int, /) -> int:
        return self._pixels[self._index(x, y)]

    def set_pixel(self, x: int, y: int, value: int, /) -> None:
        self._check_changeable()
        self._pixels[self._index(x, y)] = as_brightness(value)

    def fill(self, value: int, /) -> None:
        self._check_changeable()
        self._pixels[:] = [as_brightness(value)] * len(self._pixels)

    def blit(self, source: Self, x: int, y: int, w: int, h: int, /, *to: int) -> None:
        """Copy a rectangle of `source` to (0, 0) or to `to`. Outside `source` counts as dark."""
        self._check_changeable()
        if not isinstance(source, MicroBitImage):
            raise TypeError("expecting an image")
        if len(to) not in (0, 2):
            raise TypeError("must specify both offsets")
        if as_int(w) < 0 or as_int(h) < 0:
            raise ValueError("size cannot be negative")
        left, top = to or (0, 0)
        before = bytes(source._pixels)  # the source may be this very image
        for row in range(max(top, 0), min(top + h, self._height)):
            for column in range(max(left, 0), min(left + w, self._width)):
                from_x, from_y = x + column - left, y + row - top
                inside = 0 <= from_x < source._width and 0 <= from_y < source._height
                value = before[from_y * source._width + from_x] if inside else 0
                self._pixels[row * self._width + column] = value

    def crop(self, x: int, y: int, w: int, h: int, /) -> "MicroBitImage":
        part = MicroBitImage(max(as_int(w), 0), max(as_int(h), 0))
        part.blit(self, as_int(x), as_int(y), part._width, part._height)
        return part

    def shift_left(self, n: int, /) -> "MicroBitImage":
        return self.crop(n, 0, self._width, self._height)

    def shift_right(self, n: int, /) -> "MicroBitImage":
        return self.shift_left(-n)

    def shift_up(self, n: int, /) -> "MicroBitImage":
        return self.crop(0, n, self._width, self._height)

    def shift_down(self, n: int, /) -> "MicroBitImage":
        return self.shift_up(-n)

    def copy(self) -> "MicroBitImage":
        return self._like(list(self._pixels))

    def invert(self) -> "MicroBitImage":
        return self._like([BRIGHTEST - value for value in self._pixels])

    def __add__(self, other: Self) -> "MicroBitImage":
        return self._mix(other, 1) if isinstance(other, MicroBitImage) else NotImplemented

    def __sub__(self, other: Self) -> "MicroBitImage":
        return self._mix(other, -1) if isinstance(other, MicroBitImage) else NotImplemented

    def __mul__(self, factor: float) -> "MicroBitImage":
        if (factor := as_float(factor)) < 0:
            raise ValueError("brightness multiplier must not be negative")
        return self._like([int(value * factor + 0.5) for value in self._pixels])

    def __truediv__(self, divisor: float) -> "MicroBitImage":
        return self * (1 / as_float(divisor))

    def __repr__(self) -> str:
        return f"Image('{''.join(self._spell_rows())}')"

    def __str__(self) -> str:
        return "Image(\n    '" + "'\n    '".join(self._spell_rows()) + "'\n)"

    def _spell_rows(self) -> list[str]:
        digits = "".join(map(str, self._pixels))
        return [digits[y * self._width : (y + 1) * self._width] + ":" for y in range(self._height)]

    def _index(self, x: int, y: int) -> int:
        if as_int(x) < 0 or as_int(y) < 0:
            raise ValueError("index cannot be negative")
        if x >= self._width or y >= self._height:
            raise ValueError("index too large")
        return y * self._width + x

    def _check_changeable(self) -> None:
        if self._built_in:
            raise TypeError("image cannot be modified (try copying first)")

    def _like(self, values: list[int]) -> "MicroBitImage":
        pixels = bytes(max(0, min(value, BRIGHTEST)) for value in values)
        return MicroBitImage(self._width, self._height, pixels)

    def _mix(self, other: Self, sign: int) -> "MicroBitImage":
        if (self._width, self._height) != (other._width, other._height):
            raise ValueError("images must be the same size")
        return self._like([a + sign * b for a, b in zip(self._pixels, other._pixels, strict=True)])


def top_left(image: MicroBitImage) -> bytes:
    """Return the 25 pixels that the LEDs show of an image."""
    if image._width == image._height == 5:
        return bytes(image._pixels)
    return bytes(image.crop(0, 0, 5, 5)._pixels)


def install_built_in_images() -> dict[str, MicroBitImage]:
    images = {name: MicroBitImage(5, 5, art) for name, art in read_pictures("images.txt").items()}
    for image in images.values():
        image._built_in = True
    series = {
        "ALL_CLOCKS": tuple(images[f"CLOCK{hour}"] for hour in (12, *range(1, 12))),
        "ALL_ARROWS": tuple(image for name, image in images.items() if name.startswith("ARROW")),
    }
    for name, value in (images | series).items():
        type.__setattr__(MicroBitImage, name, value)
    return images


BUILT_IN = install_built_in_images()
