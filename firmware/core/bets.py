"""Which bet is on offer. It is kept from one round to the next."""

import serial_log
from moves import BETS

place = 0  # in BETS


def offer(bank: int) -> int:
    """Log and return the bet on offer, lowered if `bank` no longer covers it."""
    global place
    while BETS[place] > bank:
        place -= 1
    bet = BETS[place]
    print(serial_log.OFFER_BET % (bet, bank))
    return bet


def start_again() -> None:
    global place
    place = 0


def step_up(bank: int) -> None:
    """Go on to the next bet that `bank` covers, or else back to the smallest."""
    global place
    place = (place + 1) % len(BETS)
    if BETS[place] > bank:
        place = 0
