"""Choosing a perk at a stop, and the list that shows the perks held."""

import buttons
import card_art
import conductor
import frame
import leds
import lists
import ride_log
import ride_save
import ride_status
import sound
import sprites
from lists import Item
from ride_questions import ask, paint_edges
from ride_rules import PAUSE, PERK_NAMES, Ride

TYPE_CHECKING = False
if TYPE_CHECKING:
    from led_view import Sign
    from sprites import Picture

# For each of ride_rules.PERK_NAMES: two lines, which together must fit a row of a list, and a
# picture for the LEDs.
PERK_WORDS = (
    ("SEE THE", "NEXT CARD"),
    ("SEE THE", "HOLE CARD"),
    ("BET ON THE", "FIRST CARD"),
    ("DEALER", "STANDS ON 15"),
    ("DOUBLE", "YOUR BET"),
    ("BLACKJACK", "PAYS 3:2"),
    ("SPLIT", "A PAIR"),
    ("SURRENDER", "FOR HALF"),
)
SIGNS = (
    leds.named("next"),
    leds.named("hole"),
    leds.named("first"),
    leds.named("15"),
    leds.named("double"),
    leds.named("star"),
    leds.named("split"),
    leds.named("surrender"),
)


def emblem(perk: int) -> "Picture":
    """Two pictures side by side."""
    card = card_art.card
    ace, back = card(card_art.ACE_OF_SPADES), card(card_art.FACE_DOWN)
    left, right = (
        (back, card(4)),
        (sprites.dealer(sprites.SHOCKED), back),
        (ace, card_art.pile(100)),
        (sprites.dealer(sprites.GLUM), card(43)),
        (card(31), card_art.sideways(22)),
        (ace, card(card_art.JACK)),
        (card(7), card(46)),
        (card(35), card(18)),
    )[perk]
    return [bytes(one) + b"\0\0" + bytes(other) for one, other in zip(left, right)]


def choose(ride: Ride) -> None:
    """The perk for A is on the left, and for B on the right."""
    print(ride_log.OFFER_PERKS % tuple([PERK_NAMES[perk] for perk in ride.offers]))
    gifts = ["+%d" % ride.gift(perk) if ride.gift(perk) else "" for perk in ride.offers]

    def paint() -> None:
        paint_edges("NEXT FARE %d" % ride.fare(), "$%d" % ride.chips, "A:TAKE B:TAKE")
        for side, perk in enumerate(ride.offers):
            middle = 31 + 66 * side
            frame.centre(1, emblem(perk), middle)
            for line, words in enumerate(PERK_WORDS[perk]):
                frame.centre(4 + line, sprites.small(words), middle)
            if gifts[side]:
                frame.centre(6, sprites.label(gifts[side] + " CHIPS"), middle)
        frame.put(64, 1, [b"\x55"] * 7)

    left, right = ride.offers
    explained: list[Sign] = []
    for side, perk in enumerate(ride.offers):
        explained += [leds.POINT + buttons.A, SIGNS[left], leds.POINT + buttons.B, SIGNS[right]]
        explained.append("AB"[side] + ":%s %s " % PERK_WORDS[perk] + gifts[side])
    leds.show(leds.POINT + buttons.A)
    press = buttons.BOTH
    while press == buttons.BOTH:
        press = ask("perk", paint, explained)
    perk = ride.offers[press == buttons.B]
    ride.take(perk)
    ride_save.keep(ride)
    sound.play(sound.WIN)
    leds.show(SIGNS[perk])
    print(ride_log.PERK % (PERK_NAMES[perk], ride.gift(perk), ride.chips))
    ride_log.rules(ride)


def show_list(ride: Ride) -> int:
    """What A+B opens at a ride's bet. Returns the place chosen, or lists.NONE."""
    items = [Item("PAUSE", "", "THE BUS WILL WAIT"), Item("GET OFF", "", "END THIS RIDE")]
    items += [Item("%s %s" % PERK_WORDS[perk], "", "YOUR PERK", "") for perk in ride.held()]
    place = lists.choose("aboard", items, conductor.picture())
    if place == PAUSE:
        ride_save.keep(ride, ride_status.PAUSED)
        print(ride_log.PAUSE % (ride.route + 1))
    elif place == lists.NONE:
        ride_log.boarded(ride, True, False)  # the hand starts again, and so must its log
    return place
