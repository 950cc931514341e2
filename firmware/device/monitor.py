"""The one thing that `bitjack monitor` can ask of the game."""

from microbit import uart

import serial_log


def repeat_rules(text: str) -> None:
    """A monitor that was opened after the start has missed the rules, and sends a byte for them."""
    if uart.any():
        uart.read()
        print(serial_log.RULES % text)
