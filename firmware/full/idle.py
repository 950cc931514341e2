"""Asking a question in the full edition: the dealer blinks, and after a while the board sleeps."""

import gc

from microbit import running_time
from utime import ticks_diff

import buttons
import frame
import leds
import oled
import save_fields
import serial_log
import table_scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

BLINK_EVERY_MS = 4000
BLINK_MS = 150

asked_at = 0
blinking = False


def ask(
    what: str,
    show_question: "Callable[[], int]",
    answer: "Callable[[int], int]",
    watch: "Callable[[], int] | None" = None,
) -> int:
    """Show a question and wait for its answer. After a sleep, show it and wait again.

    `watch` reads another input, such as the logo. If it returns anything but 0, that is the answer.
    """
    global asked_at
    seen = 0

    def background_task() -> bool:
        nonlocal seen
        frame.keep_connected()
        seen = seen or (watch() if watch else 0)
        return seen != 0 or blink_until_sleepy()

    while True:
        picture = show_question()
        save_fields.keep_choices()  # after the drawing, since a save can take 90 ms
        buttons.start_question(what)
        gc.collect()  # now, so that it does not delay the answer
        asked_at = running_time()
        buttons.set_background_task(background_task)
        press = answer(picture)
        buttons.set_background_task(None)
        if press != buttons.INTERRUPTED:
            return press
        if seen:
            return seen
        sleep_until_pressed()


def blink_until_sleepy() -> bool:
    """Keep the dealer blinking. Returns whether it is time to sleep."""
    global blinking
    waited = ticks_diff(running_time(), asked_at)
    if blinking != (waited % BLINK_EVERY_MS > BLINK_EVERY_MS - BLINK_MS):
        blinking = not blinking
        table_scene.blink(blinking)
    return waited >= oled.IDLE_MS


def sleep_until_pressed() -> None:
    print(serial_log.SLEEP % (oled.IDLE_MS // 1000))
    go_dark()
    buttons.next_press()
    frame.connect(2)


def go_dark() -> None:
    """Switch both displays off. frame.connect() and the next picture light them again."""
    leds.show(leds.named("blank"))  # on a V2, display.clear() would not stop a scroll
    if oled.address:
        try:
            oled.switch_off()
        except OSError:
            pass  # unplugged, and so dark already
