import cards
from main import value


def say(hand, card):
    print("kit", hand, cards.name(card), value(card))
