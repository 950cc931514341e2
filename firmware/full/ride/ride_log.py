"""The Ride's lines in the serial log. docs/log.md describes them.

A hand's lines are the ordinary ones with `ride` in front, so that no reader mistakes a ride's chips
for the bankroll.
"""

from perks import NAME
from ride_deal import rules_for
from ride_rules import Ride
from rules import DEALER_STANDS, DOUBLE_FROM, MAY_SURRENDER, MOST_HANDS

OFFER_ROUTE = "offer route=%d choices=%d number=%d"
OFFER_NUMBER = "offer number=%d digit=%d"
RIDE = "ride route=%d stop=%d hand=%d chips=%d perks=%s resumed=%s"
RIDE_NUMBER = " number=%d inspector=%s score=%d streak=%s"
RULES = (
    "riderules decks=2 cut=0 dealer=%d soft=stand payout=3:2 double=%s das=no hands=%d"
    " resplit_aces=no surrender=%s peek=yes bet=before"
)
BET = "ridebet round=%d stake=%d chips=%d"
RESULT = "rideresult round=%d net=%d chips=%d"
BONUS = "bonus name=%s net=%d chips=%d"
STOP = "stop number=%d fare=%d paid=%s chips=%d"
OFFER_PERKS = "offer a=%s b=%s"
PERK = "perk name=%s gift=%d chips=%d"
PAUSE = "ridepause route=%d"
OVER = "rideover route=%d stop=%d end=%s score=%d chips=%d number=%d"
NO_YES = ("no", "yes")


def boarded(ride: Ride, resumed: bool) -> None:
    perks = ",".join([perk[NAME] for perk in ride.held]) or "none"
    line = RIDE % (ride.route + 1, ride.stop, ride.hand, ride.chips, perks, NO_YES[resumed])
    print(
        line + RIDE_NUMBER % (ride.number, ride.inspector[NAME], ride.points, NO_YES[ride.streak])
    )


def rules(ride: Ride) -> None:
    code = rules_for(ride.in_force())
    double = "no" if code[DOUBLE_FROM] else "any"
    print(RULES % (code[DEALER_STANDS], double, code[MOST_HANDS], NO_YES[code[MAY_SURRENDER]]))
