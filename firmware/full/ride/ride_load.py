"""Reading the ride in progress back from the save."""

import save_fields
from moves import NO_CARD
from ride_rules import FARES, HANDS, Ride
from ride_save import NUMBER_BASES, OFFER_BASES, PROGRESS_BASES, forget, fresh, last_number, read
from save_fields import RIDE, RIDE_NUMBER, RIDE_OFFERS, RIDE_PERKS

OLD_OFFER_BASES = (16, 16, 64)  # in 0.2.0, the perks held came after the offers and the first card


def saved() -> "Ride | None":
    """The ride in progress. One that makes no sense is dropped."""
    _, route, stop, hand, chips = read(RIDE, PROGRESS_BASES)
    if last_number():
        ride = Ride(last_number())
        _, ride.chosen, ride.streak, ride.points = read(RIDE_NUMBER, NUMBER_BASES)
        a, b, first = read(RIDE_OFFERS, OFFER_BASES)
        ride.perks = save_fields.get(RIDE_PERKS)
    else:  # 0.2.0 saved it, with no number, and scored the fares paid
        ride = fresh(route)
        ride.points = sum(FARES[route][:stop])
        a, b, first, ride.perks = read(RIDE_OFFERS, OLD_OFFER_BASES)
    ride.stop, ride.hand, ride.chips, ride.offers = stop, hand, chips, (a, b)
    ride.first = first - 1 if 0 < first <= 52 else NO_CARD
    if ride.route == route and hand <= HANDS + 1:
        return ride
    forget()
    return None
