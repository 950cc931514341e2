"""Choosing a perk, at boarding and at each stop."""

import frame
import led_view
import leds
import perk_art
import ride_log
import ride_save
import sound
import sprites
from buttons import BOTH, A, B
from perks import NAME, TITLE, WORDS
from ride_questions import ask, paint_edges
from ride_rules import Ride, gift, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from led_view import Sign

ARROW_MS = 300
TITLE_COLUMN_MS = 60  # a little quicker than other words, so that both titles take under 8 s
CHIPS = leds.named("chips")


def choose(ride: Ride) -> bool:
    """The perk for A is on the left, and for B on the right. Returns False after A+B."""
    print(ride_log.OFFER_PERKS % (ride.offered[0][NAME], ride.offered[1][NAME]))
    press = ask("perk", lambda: paint(ride), details(ride), introduce=lambda: introduce(ride))
    if press != BOTH:
        perk = ride.offered[press == B]
        leds.show(leds.POINT + press)
        take(ride, press == B)
        ride_save.keep(ride)
        sound.play(sound.WIN)
        print(ride_log.PERK % (perk[NAME], gift(ride, perk), ride.chips))
        ride_log.rules(ride)
        frame.put(66 * (press == A), 1, sprites.blank(62, 6))  # the other perk goes
        frame.send()
    return press != BOTH


def paint(ride: Ride) -> None:
    money = "$%d FARE %d" % (ride.chips, ride.fare())
    paint_edges("INSP: " + ride.inspector[TITLE], money, "A:TAKE B:TAKE AB:PERKS")
    for side, perk in enumerate(ride.offered):
        middle = 31 + 66 * side
        frame.centre(1, perk_art.emblem(perk), middle)
        frame.centre(4, sprites.label(perk[TITLE]), middle)
        for line, words in enumerate(perk[WORDS].split("|")):
            frame.centre(5 + line, sprites.small(words), middle)
        if gift(ride, perk):
            frame.put(middle + 13, 2, sprites.small("+%d" % gift(ride, perk)))
    frame.put(64, 1, [b"\x55"] * 6)


def introduce(ride: Ride) -> None:
    """On the LEDs, the pictures and titles are enough to choose by."""
    for button, perk in zip((A, B), ride.offered):
        led_view.hold(leds.POINT + button, ARROW_MS)
        led_view.hold(perk_art.sign(perk), led_view.GLANCE_MS)
        led_view.scroll(perk[TITLE], TITLE_COLUMN_MS)
        if gift(ride, perk):
            led_view.hold(CHIPS, ARROW_MS)


def details(ride: Ride) -> "list[Sign]":
    """For whoever waits: each perk in full, and the inspector."""
    signs: list[Sign] = []
    for button, perk in zip((A, B), ride.offered):
        signs += [leds.POINT + button, (perk_art.sign(perk), perk_art.sentence(perk))]
        if gift(ride, perk):
            signs.append((CHIPS, "+%d" % gift(ride, perk)))
    inspector = ride.inspector
    return signs + [(perk_art.sign(inspector), perk_art.sentence(inspector))]
