from microbit import display

import cards
import draw
import kit
from main import Deck

deck = Deck()
deck.shuffle()

while True:
    kit.connect()
    draw.text(7, "PRESS TO DEAL")
    kit.ask("deal")

    deck.discard()
    a = deck.draw()
    b = deck.draw()
    lead = a % 13 - b % 13
    winner = "A" if lead > 0 else "B" if lead < 0 else "="

    print("dealt a=%s b=%s" % (cards.name(a), cards.name(b)))
    display.show(winner)
    draw.cards(2, [a, b])
    draw.text(5, winner + " WINS" if lead else "A TIE")
