"""The pace of animations. One press skips them all, up to the next question."""

from microbit import running_time

import buttons
import frame
import oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

FRAME_MS = 28  # a wait can overrun by one poll of the buttons, and 40 ms is 25 frames a second

hurry = False


def relax() -> None:
    """The next animation plays in full again."""
    global hurry
    hurry = False


def pause(ms: int) -> None:
    global hurry
    if not hurry and buttons.wait(ms):
        hurry = True


def frames(count: int) -> "Iterator[int]":
    """Count from 1. Paint a frame for each step, and it is sent on time.

    Skipping jumps to the last step, so that whatever moves still ends up in its place.
    """
    for step in range(1, count + 1):
        if oled.address and not hurry:
            due = running_time() + FRAME_MS
            yield step
            frame.send()
            pause(due - running_time())
        elif step == count:
            yield step
