"""Snap for two, with a button each. Press first when two cards in a row have the same rank."""

from microbit import Image, display, sleep

import draw
import kit
import row
from buttons import BOTH, A, B
from main import Deck

POINTS_TO_WIN = 3
SPEEDS = ["Slow", "Medium", "Fast"]
CARD_MS = [1500, 1000, 600]  # how long a card is on show, at each speed
NAMES = {A: "A", B: "B"}
ARROWS = {A: Image.ARROW_W, B: Image.ARROW_E}


def show_points() -> None:
    draw.text(0, "A: %d" % points[A], "B: %d" % points[B])


def turn_cards(ms: int) -> tuple[int, bool]:
    """Turn cards until someone presses. Returns the press, and whether it was a snap."""
    last = draw.FACE_DOWN
    while True:
        card = deck.draw()
        deck.discard()  # so that the deck never runs out
        display.show(" ")  # a blink, or two kings would look like one
        sleep(100)
        row.show(2, [last, card])
        kit.show_card(card)
        press = kit.first_press("snap", ms)
        if press:
            return press, last != draw.FACE_DOWN and card % 13 == last % 13
        last = card


def give_point(press: int, is_snap: bool) -> None:
    """The point goes to whoever pressed or, if they were wrong, to the other player."""
    other = B if press == A else A
    winner = press if is_snap else other
    points[winner] += 1
    print("point to=%s a=%d b=%d" % (NAMES[winner], points[A], points[B]))
    show_points()
    draw.text(6, "Snap!" if is_snap else "No snap", "%s scores" % NAMES[winner])
    display.show(ARROWS[winner])
    kit.play(kit.WIN if is_snap else kit.LOSE)
    sleep(1500)


deck = Deck()
speed = 0

while True:
    kit.connect()
    speed = kit.choose("Snap: how fast?", SPEEDS, speed)
    deck.shuffle()
    points = {A: 0, B: 0}
    show_points()
    draw.text(7, "Same rank? Press!")

    while max(points.values()) < POINTS_TO_WIN:
        draw.text(6, "")
        press, is_snap = turn_cards(CARD_MS[speed])
        if press == BOTH:
            kit.say(6, "Dead heat")
            sleep(1000)
        else:
            give_point(press, is_snap)

    champion = A if points[A] > points[B] else B
    kit.say(6, "%s wins %d-%d" % (NAMES[champion], POINTS_TO_WIN, min(points.values())))
    draw.text(7, "Press to play again")
    display.show(NAMES[champion])
    kit.ask("again")
