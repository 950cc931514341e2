"""The full edition's frame buffer. Paint the whole picture; send() passes on only what changed."""

from struct import pack_into

import oled
from oled import PAGES, WIDTH
from sprites import bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sprites import Picture

SPAN = 16  # changes are found to the nearest this many columns
PAGE_MS = 4  # about how long it takes to find and send one page's changes

pages = [bytearray(WIDTH) for _ in range(PAGES)]
# What the panel is showing. It is made once and reused, so as not to fragment the heap.
sent = [bytearray(WIDTH) for _ in range(PAGES)]
fresh = True  # the panel has just been set up, so `sent` means nothing


def connect(tries: int = 6) -> None:
    """Look for the display. The next send() draws it afresh."""
    global fresh
    oled.connect(tries)
    fresh = True


def keep_connected() -> None:
    """Call this during a wait. A display that is plugged in then gets the picture at once."""
    global fresh
    if oled.came_back():
        fresh = True
        send()


def clear() -> None:
    for strip in pages:
        pack_into("128s", strip, 0, b"")


def put(x: int, page: int, picture: "Picture") -> None:
    """Copy a picture over what is there, losing any part that is off either side."""
    start = -x if x < 0 else 0
    width = min(len(picture[0]), WIDTH - x) - start
    if width > 0:
        layout = b"%ds" % width  # the board has no slice assignment, and a loop is far slower
        for strip in picture:
            pack_into(layout, pages[page], x + start, strip[start:] if start else strip)
            page += 1


def put_over(x: int, page: int, picture: "Picture", spared: bytes) -> None:
    """Like put(), but see-through in places: `spared` has a mask of such rows for each page."""
    width = len(picture[0])
    for strip, rows in zip(picture, spared):
        under = bits(pages[page][x : x + width]) & bits(bytes((rows,)) * width)
        put(x, page, [(under | bits(strip)).to_bytes(width, "little")])
        page += 1


def centre(page: int, picture: "Picture", middle: int = WIDTH // 2) -> None:
    put(middle - len(picture[0]) // 2, page, picture)


def put_right(page: int, picture: "Picture", edge: int = WIDTH) -> None:
    put(edge - len(picture[0]), page, picture)


def sending_ms() -> int:
    """About how long send() would take."""
    return PAGE_MS * len([page for page in range(PAGES) if pages[page] != sent[page]])


def send() -> None:
    """Bring the panel up to date. If a write fails, set it up again and have one more try."""
    global fresh
    for _ in range(2):
        if oled.address:
            try:
                for page in range(PAGES):
                    if fresh or pages[page] != sent[page]:
                        send_changes(page)
                if fresh:
                    oled.switch_on()
                    fresh = False
                return
            except OSError:
                connect(2)


def send_changes(page: int) -> None:
    new = bytes(pages[page])
    old = b"" if fresh else bytes(sent[page])
    left = 0
    right = WIDTH
    while new[left : left + SPAN] == old[left : left + SPAN]:
        left += SPAN
    while new[right - SPAN : right] == old[right - SPAN : right]:
        right -= SPAN
    oled.write_columns(page, left, new[left:right])
    pack_into("128s", sent[page], 0, new)
