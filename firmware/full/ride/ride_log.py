"""The Ride's lines in the serial log. docs/log.md describes them.

A hand's lines are the ordinary ones with `ride` in front, so that no reader mistakes a ride's chips
for the bankroll.
"""

import long_texts
from ride_rules import PACKS, PERK_NAMES, Ride, rules_for
from rules import (
    BET_ON_FIRST,
    DEALER_STANDS,
    DOUBLE_FROM,
    HITS_SOFT,
    MAY_SURRENDER,
    MOST_HANDS,
    PAYOUT,
)

OFFER_ROUTE = "offer route=%d choices=%d"
RIDE = "ride route=%d stop=%d hand=%d chips=%d perks=%s resumed=%s cut=%s"
RULES = (
    "riderules decks=%d cut=0 dealer=%d soft=%s payout=%s double=%s das=yes hands=%d"
    " resplit_aces=no surrender=%s peek=yes bet=%s"
)
OFFER_BET = "offer stake=%d chips=%d"
RESULT = "rideresult round=%d net=%d chips=%d"
STOP = "stop number=%d fare=%d paid=%s chips=%d"
OFFER_PERKS = "offer a=%s b=%s"
PERK = "perk name=%s gift=%d chips=%d"
PAUSE = "ridepause route=%d"
OVER = "rideover route=%d stop=%d end=%s score=%d chips=%d"
NO_YES = ("no", "yes")


def boarded(ride: Ride, resumed: bool, cut: bool) -> None:
    perks = ",".join([PERK_NAMES[perk] for perk in ride.held()]) or "none"
    place = (ride.route + 1, ride.stop, ride.hand, ride.chips)
    print(RIDE % (place + (perks, NO_YES[resumed], NO_YES[cut])))
    rules(ride)


def rules(ride: Ride) -> None:
    code = rules_for(ride.route, ride.perks)
    print(
        RULES
        % (
            PACKS,
            code[DEALER_STANDS],
            "hit" if code[HITS_SOFT] else "stand",
            long_texts.PAYOUT_NAMES[code[PAYOUT]],
            "no" if code[DOUBLE_FROM] else "any",
            code[MOST_HANDS],
            NO_YES[code[MAY_SURRENDER]],
            "first" if code[BET_ON_FIRST] else "before",
        )
    )
