"""A player on the Ride, who starts wherever a test needs."""

from itertools import count

from bitjack.source.loader import load
from support.game import saved as saved_record

perks, ride_rules = load("perks"), load("ride_rules")
PERKS = [perk[perks.NAME] for perk in perks.PERKS]
FARES = ride_rules.FARES[0]
RIDE = 20  # its place in the save
PAUSED = 3

# The deal is player, dealer, player, hole. Each of these is played with "B".
WIN, LOSE = "TH 9S TC 9D ", "9H TS 9C TD "


def looked_up(number, **fields):
    ride = ride_rules.Ride(number)
    vars(ride).update(fields)
    ride_rules.look_up(ride)
    return ride


def number_with(inspector, route=0):
    rides = map(looked_up, count(1000 * (route + 1)))
    return next(ride.number for ride in rides if ride.inspector[perks.NAME] == inspector)


def mask(names):
    return sum(1 << PERKS.index(name) for name in names.split())


def saved(
    stop=0, hand=0, chips=200, perks="", offers="next next", records=(), state=1, number=0, chosen=0
):
    """The files of a board with a bankroll of 730, and this ride. State 0 is no ride."""
    number = number or number_with("hits")  # who leaves a hand with no hits alone
    progress = state + 4 * (number // 1000 - 1 + 3 * (stop + 8 * (hand + 8 * chips)))
    a, b = map(PERKS.index, offers.split())
    bests = [furthest + 8 * score for furthest, score in records] + [0] * (3 - len(records))
    ride = [progress, a + 64 * b, *bests, number + 4096 * chosen, mask(perks)]
    return saved_record(1, 730, *[0] * (RIDE - 3), *ride)


def press_b_until(driver, *questions):
    for _ in range(100):
        if driver.answer("B").split("=")[1] in questions:
            return
    raise AssertionError(f"never asked {questions}")
