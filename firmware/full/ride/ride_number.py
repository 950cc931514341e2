"""Choosing a ride by its number, a digit at a time."""

import frame
import leds
import ride_log
import ride_save
import sound
import sprites
from buttons import BOTH, A, B
from ride_questions import ask, paint_edges
from ride_rules import FARES, ROUTE_NUMBERS


def choose() -> int:
    """A changes a digit, and B goes on to the next. Returns 0 if A+B gives up."""
    number = ride_save.last_number() or ROUTE_NUMBERS
    unit = ROUTE_NUMBERS
    for place in range(4):
        press = A
        while press == A:
            press = ask_digit(number, place)
            sound.play(sound.CLICK)
            if press == A:
                number += -9 * unit if number // unit % 10 == 9 else unit
                if number // ROUTE_NUMBERS > len(FARES):
                    number = ROUTE_NUMBERS + number % ROUTE_NUMBERS
        if press == BOTH:
            return 0
        unit //= 10
    return number


def ask_digit(number: int, place: int) -> int:
    digits = str(number)

    def paint() -> None:
        paint_edges("RIDE NUMBER", "NO RECORDS", "A:+1 B:OK AB:BACK")
        for column, digit in enumerate(digits):
            frame.centre(3, sprites.bold(digit), 37 + 18 * column)
        frame.put(31 + 18 * place, 5, [b"\3" * 12])

    print(ride_log.OFFER_NUMBER % (number, place + 1))
    shown = leds.NUMBER + int(digits[place]) if digits[place] != "0" else leds.named("0")
    so_far = digits[: place + 1] + "?" * (3 - place)
    leds.show(leds.NUMBER)  # a blink, since two digits in a row may be the same
    signs = (shown, shown, so_far, shown, (leds.POINT + A, "+1"), (leds.POINT + B, "OK"))
    return ask("number", paint, signs, 0)
