"""What a game does about an exception that it did not expect."""

from microbit import reset, sleep

import leds


def restart(error: Exception) -> None:
    """Left alone, a board would scroll the error and then stop for good."""
    import sys  # imported late, to save a V1's memory

    sys.print_exception(error)  # type: ignore[attr-defined]
    sleep(leds.scroll("ERROR"))
    reset()
