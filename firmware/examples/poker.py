"""Five-card draw poker. A moves the pointer, B holds a card, and A and B together draw."""

from microbit import display, sleep

import draw
import kit
import row
import scores
from buttons import A
from main import Deck

ACE, JACK = 0, 10  # a card's rank is card % 13
PAY_TABLE = [
    ("Royal flush", 250),
    ("Straight flush", 50),
    ("Four of a kind", 25),
    ("Full house", 9),
    ("Flush", 6),
    ("Straight", 4),
    ("Three of a kind", 3),
    ("Two pair", 2),
    ("Jacks or better", 1),
]


def judge(hand: list[int]) -> tuple[str, int]:
    """The best line of the pay table that a hand makes."""
    ranks = sorted([card % 13 for card in hand])
    repeats = [rank for rank in ranks if ranks.count(rank) > 1]  # two pair has four of these
    most = max([ranks.count(rank) for rank in ranks])
    flush = len({card // 13 for card in hand}) == 1
    ten_to_ace = ranks == [ACE, 9, 10, 11, 12]
    straight = ten_to_ace or (most == 1 and ranks[4] - ranks[0] == 4)
    makes = [  # in the order of the pay table
        flush and ten_to_ace,
        flush and straight,
        most == 4,
        len(repeats) == 5,
        flush,
        straight,
        most == 3,
        len(repeats) == 4,
        most == 2 and (repeats[0] == ACE or repeats[0] >= JACK),
    ]
    return PAY_TABLE[makes.index(True)] if True in makes else ("Nothing", 0)


def show(hand: list[int], held: list[int]) -> None:
    draw.text(0, "Chips %d" % chips, "Best %d" % best)
    row.label(1, ["HLD" if place in held else "" for place in range(5)])
    row.show(2, hand, held)


def deal(hand: list[int], held: list[int]) -> None:
    """Turn up a new card in each place that is not held."""
    for place in range(5):
        if place not in held:
            hand[place] = deck.draw()
            show(hand, held)
            kit.show_card(hand[place])
            sleep(1000)


deck = Deck()
chips = 0

while True:
    kit.connect()
    kit.clear()
    chips = (chips or 20) - 1  # a hand costs a chip, and you get 20 if you have none
    best = scores.best("poker", chips)
    deck.shuffle()
    hand = [draw.FACE_DOWN] * 5
    held: list[int] = []
    deal(hand, held)

    draw.text(7, "A:Next B:Hold AB:Draw")
    place = row.select(5, hand, held)
    while place is not None:
        if place in held:
            held.remove(place)
        else:
            held.append(place)
        show(hand, held)
        place = row.select(5, hand, held, place)
    draw.text(7, "")
    deal(hand, held)

    name, prize = judge(hand)
    chips += prize
    best = scores.best("poker", chips)
    print("result prize=%d chips=%d best=%d" % (prize, chips, best))
    show(hand, [])
    kit.play(kit.WIN if prize else kit.LOSE)
    kit.say(6, "%s +%d" % (name, prize))
    draw.text(7, "A:Pay table", "B:Deal")
    display.scroll("Chips %d Best %d" % (chips, best), delay=80, wait=False, loop=True)
    if kit.ask("deal") == A:
        kit.choose("Pay table", ["%-15s %3d" % line for line in PAY_TABLE])
