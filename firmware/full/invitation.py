"""Tells a new player of the Ride, on a board with no OLED."""

import buttons
import led_view
import leds


def show() -> None:
    buttons.take_press()  # it is shown only once, so skipping the result must not skip it too
    led_view.explain(leds.named("ride"), "RIDE?")
    led_view.explain(leds.named("point-logo"), "TOUCH LOGO")
