"""A player on the Ride, who starts wherever a test needs."""

from bitjack.source.loader import load
from support.game import saved as saved_record

ride_rules = load("ride_rules")
PERKS = ride_rules.PERK_NAMES
RIDE = 20  # its place in the save
PAUSED = 3

# The deal is player, dealer, player, hole. Each of these is played with "B B".
WIN, LOSE = "TH 9S TC 9D ", "9H TS 9C TD "


def saved(route=0, stop=0, hand=0, chips=200, perks="", offers="next next", records=(), state=1):
    """The files of a board with a bankroll of 730, and this ride. State 0 is no ride."""
    progress = state + 4 * (route + 3 * (stop + 8 * (hand + 8 * chips)))
    a, b = map(PERKS.index, offers.split())
    held = sum(1 << PERKS.index(name) for name in perks.split())
    ride = [progress, a + 16 * (b + 16 * 64 * held)]
    bests = [furthest + 8 * score for furthest, score in records]
    return saved_record(1, 730, *[0] * (RIDE - 3), *ride, *bests)


def press_b_until(driver, *questions):
    for _ in range(100):
        if driver.answer("B").split("=")[1] in questions:
            return
    raise AssertionError(f"never asked {questions}")
