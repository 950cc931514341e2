"""An idle board goes dark. Its radio stays at work, since other boards may depend on it."""

from microbit import sleep

import buttons
import frame
import idle
import serial_log
from link import node, seat, service
from packets import TAKEN


def until_wanted() -> None:
    """A press wakes it, and does nothing else. So does a card, or a player who comes or goes."""
    print(serial_log.SCREEN % 0)
    idle.go_dark()
    before = company()
    while not (buttons.held() or seat.behind() or company() != before):
        carry_on()
    frame.connect(2)
    frame.send()
    while buttons.held():
        carry_on()
    print(serial_log.SCREEN % 1)


def company() -> int:
    return node.latest[TAKEN] if node.latest and not node.lost() else 1


def carry_on() -> None:
    service()
    sleep(buttons.POLL_MS)
