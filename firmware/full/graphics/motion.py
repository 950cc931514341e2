"""The pace of animations. One press skips them all, up to the next question."""

import gc

from microbit import running_time, sleep
from utime import ticks_diff

import buttons
import frame
import oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

FRAME_MS = 32
COLLECTION_MS = 11  # how long gc.collect() can take

shown_at = 0  # when the last frame was finished


def pause(ms: int) -> None:
    """A button ends this as it goes down. The next question waits for it to come up."""
    began = running_time()
    while not buttons.pressed:
        buttons.note_press(buttons.held())
        if buttons.background_task:
            buttons.background_task()
        left = ms - ticks_diff(running_time(), began)
        if left <= 0:
            return
        sleep(min(left, buttons.POLL_MS))


def since_shown() -> int:
    return abs(ticks_diff(running_time(), shown_at))  # ticks_diff turns negative after six days


def frames(count: int, paint: "Callable[[], None]") -> "Iterator[int]":
    """Count from 1. Move things at each step, and they are painted and sent on time.

    Each frame is painted first, and then waits to be sent, so that all of them end evenly spaced.
    Skipping jumps to the last step, so that whatever moves still ends up in its place.
    """
    global shown_at
    for step in range(1, count + 1):
        if oled.address and not buttons.pressed:
            yield step
            paint()
            allowed = FRAME_MS - frame.sending_ms()
            if allowed - since_shown() > COLLECTION_MS:
                gc.collect()  # now, while there is time, and not in the middle of sending
            pause(allowed - since_shown())
            frame.send()
            pause(FRAME_MS - since_shown())  # if it was quick to send
            shown_at = running_time()
        elif step == count:
            yield step
