"""A test rig for the deck. A reads out the five cards in hand; B deals five more."""

from microbit import Image, display

import cards
import draw
import kit
from buttons import A, B
from main import Deck

deck = Deck()
deck.shuffle()
hands = 0


def deal() -> list[int]:
    global hands
    deck.discard()
    hand = [deck.draw() for _ in range(5)]
    hands += 1
    names = ",".join(map(cards.name, hand))
    print("deal hands=%d shuffles=%d cards=%s" % (hands, deck.shuffles, names))
    return hand


def say(text: str) -> None:
    print("scroll text=" + text)
    display.scroll(text, delay=90)


def show(hand: list[int]) -> None:
    kit.connect()
    draw.text(0, "DECK DEMO")
    draw.cards(2, hand)
    draw.text(5, "HANDS %d" % hands, "SHUFFLES %d" % deck.shuffles)
    draw.text(7, "A:READ B:DEAL")


hand = deal()
show(hand)
while True:
    display.show(Image.YES)
    press = kit.ask("deck")
    if press == A:
        for card in hand:
            say("%d=%s." % (card, cards.name(card)))
    elif press == B:
        hand = deal()
        show(hand)
        say("%dX%d" % (hands, deck.shuffles))
