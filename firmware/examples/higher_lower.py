"""Will the next card be lower (A) or higher (B)? Aces are low, and a tie keeps your streak."""

from microbit import Image, display, sleep

import cards
import draw
import kit
from buttons import BOTH, B
from main import Deck

deck = Deck()
deck.shuffle()
trail = [deck.draw()]  # the latest cards, oldest first
streak = best = 0


def show(hand: list[int], message: str, keys: str) -> None:
    draw.text(0, "STREAK %d" % streak, "BEST %d" % best)
    draw.cards(2, hand)
    draw.text(5, message)
    draw.text(7, keys)
    display.show(cards.name(trail[-1])[0])


while True:
    kit.connect()
    show(trail + [draw.FACE_DOWN], "", "A:LOWER B:HIGHER")
    press = kit.ask("guess")
    if press == BOTH:
        continue
    card = deck.draw()
    deck.discard()
    rise = card % 13 - trail[-1] % 13
    right = rise == 0 or (rise > 0) == (press == B)
    streak = streak + (rise != 0) if right else 0
    best = max(best, streak)
    print("guess card=%s streak=%d best=%d" % (cards.name(card), streak, best))
    trail.append(card)
    show(trail, "A TIE" if rise == 0 else "RIGHT!" if right else "WRONG", "")
    sleep(500)
    display.show(Image.YES if right else Image.NO)
    if not right:
        sleep(700)
    sleep(400)
    trail = trail[-7:] if right else [card]
