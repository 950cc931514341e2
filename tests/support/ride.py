"""A player on the Ride, who starts wherever a test needs."""

from bitjack.game.loader import load
from support.full import FullGame

ride_rules, store = load("ride_rules"), load("store")
PERKS = ride_rules.PERK_NAMES
RIDE = 20  # its place in the save

# The deal is player, dealer, player, hole. Each of these is played with "B B".
WIN, LOSE = "TH 9S TC 9D ", "9H TS 9C TD "


def saved(route=0, stop=0, hand=0, chips=200, perks="", offers="next next", records=(), state=1):
    """The files of a board with a bankroll of 730, and this ride."""
    progress = state + 4 * (route + 3 * (stop + 8 * (hand + 8 * chips)))
    a, b = map(PERKS.index, offers.split())
    held = sum(1 << PERKS.index(name) for name in perks.split())
    record = [1, 1, 730] + [0] * (RIDE - 3) + [progress, a + 16 * (b + 16 * 64 * held)]
    record += [furthest + 8 * score for furthest, score in records]
    return {"save1": " ".join(map(str, [store.check_value(record), *record])).encode()}


def aboard(stack="", oled=True, **ride):
    return FullGame(stack, files=saved(**ride), oled=oled)
