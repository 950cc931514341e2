"""Presses of A, B and both together.

The runtime's own `was_pressed` fires as a button goes down, too early to know whether the other
will join it. So a press here is everything held from the first button down to the last one up.
"""

from microbit import button_a, button_b, running_time, sleep

A = 1
B = 2
BOTH = 3
POLL_MS = 10  # the runtime's debouncing makes every press last 40 ms or more


def held() -> int:
    return button_a.is_pressed() * A + button_b.is_pressed() * B


def wait(ms: int) -> int:
    """Wait up to `ms` for a press to start, and then for it to end. Returns it, or 0."""
    deadline = running_time() + ms
    press = 0
    while True:
        down = held()
        press |= down
        if not down and (press or running_time() >= deadline):
            return press
        sleep(POLL_MS)
