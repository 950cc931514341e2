"""Presses of A, B and both together.

The runtime's own `was_pressed` fires as a button goes down, too early to know whether the other
will join it. So a press here is everything held from the first button down to the last one up.
"""

from microbit import button_a, button_b, running_time, sleep
from utime import ticks_diff  # the clock goes back to 0 every 12 days, and this allows for that

from settings import BOARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

A = 1
B = 2
BOTH = 3
INTERRUPTED = 4  # not a press: the background task ended the wait
POLL_MS = 10  # the runtime's debouncing makes every press last 40 ms or more

pressed = 0  # the press that is cutting the show short: see note_press()

if BOARD == "v2":
    # Called over and over during every wait. If it returns True, wait() returns INTERRUPTED.
    background_task: "Callable[[], bool | None] | None" = None


def set_background_task(task: "Callable[[], bool | None] | None") -> None:
    global background_task
    background_task = task


def held() -> int:
    return button_a.is_pressed() + B * button_b.is_pressed()  # True is 1, which is A


def wait(ms: int) -> int:
    """Wait up to `ms` for a press to start, and then for it to end. Returns it, or 0."""
    began = running_time()
    press = 0
    while True:
        down = held()
        press |= down
        if BOARD == "v2" and background_task and background_task() and not press:
            return INTERRUPTED
        if not down and (press or ticks_diff(running_time(), began) >= ms):
            return press
        sleep(POLL_MS)


def note_press(press: int) -> None:
    """Keep a press in `pressed`. Until it is taken, the views skip all that they would show.

    So a run of pictures needs no test after each: one press skips the rest, or answers them.
    """
    global pressed
    pressed = pressed or press


def take_press() -> int:
    global pressed
    press = pressed
    pressed = 0
    return press


def start_question(what: str) -> None:
    """Call this once a question is on show. The log line lets `--keys` answer it."""
    global pressed
    pressed = 0
    wait(0)  # a button that is already down must not answer
    print("ask what=" + what)


def next_press() -> int:
    press = 0
    while not press:
        press = wait(1000)
    return press


def pause(ms: int) -> None:
    """Wait for all of `ms`, whatever is pressed."""
    began = running_time()
    while ticks_diff(running_time(), began) < ms:
        if background_task:
            background_task()
        sleep(POLL_MS)
