"""What a game does about an exception that it did not expect."""

from microbit import reset, sleep

import leds


def restart(error: Exception) -> None:
    """Left alone, a board would scroll the error and then stop for good."""
    import sys  # here, it takes none of a V1's heap until it is needed

    sys.print_exception(error)  # type: ignore[attr-defined]
    sleep(leds.scroll("ERROR"))
    reset()
