"""The calls through which a game reaches a display. Each view is a module that has all six.

    led_view        the LEDs alone; the other two fall back on it when there is no OLED
    text_view       the lean edition's OLED
    animated_view   the full edition's OLED, with sound

This file is for readers and for mypy, and never goes on a board. The views are modules and not
classes because a V1 can nest only six calls, and the game uses all six.
"""

from typing import Protocol

from main import Table

class View(Protocol):
    def show_question(self, table: Table, offer: int) -> int:
        """Put a question on show, and return its picture for the LEDs.

        `offer` is a bet, a move, or HIT for the plain choice of hit or stand.
        """

    def answer(self, table: Table, offer: int, picture: int) -> int:
        """Keep the question on show until a press ends, and return the press."""

    def show_move(self, table: Table, hand: int, move: int) -> None:
        """After a move on `hand`, show each hand that has ended, and then the one to play.

        The deal is shown as a HIT on hand 1. After the last move the table has already turned
        the dealer's second card, but that must stay hidden until show_dealer() is called.
        """

    def show_dealer(self, table: Table) -> None:
        """Show the dealer's latest card."""

    def show_result(self, table: Table) -> None:
        """Show what a settled round has won or lost."""

    def show_restake(self, table: Table) -> None:
        """Show that the player went broke, and has been given new chips."""
