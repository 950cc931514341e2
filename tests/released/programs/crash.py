from main import Deck


def deal(deck, count):
    while count:
        deck.draw()
        count -= 1


deal(Deck(), 5)
deal(Deck(2), 200)
