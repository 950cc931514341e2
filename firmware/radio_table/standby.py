"""An idle board goes dark. Its radio stays at work, since other boards may depend on it."""

from microbit import sleep

import buttons
import frame
import idle
import serial_log
from packets import SEATS_TAKEN
from radio_link import node, seat, service


def until_wanted() -> None:
    """A press wakes it, and does nothing else. So does a card, or a player who comes or goes."""
    print(serial_log.SCREEN % 0)
    idle.go_dark()
    before = player_count()
    while not (buttons.held() or seat.behind() or player_count() != before):
        keep_radio_going()
    frame.connect(2)
    frame.send()
    while buttons.held():
        keep_radio_going()
    print(serial_log.SCREEN % 1)


def player_count() -> int:
    return node.latest[SEATS_TAKEN] if node.latest and not node.lost() else 1


def keep_radio_going() -> None:
    service()
    sleep(buttons.POLL_MS)
