"""A known round of each game, to play on any kind of board."""

from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from host_sim.driver import Driver

# The cards, the keys, and a line that the log must then have.
ROUNDS = {
    "twenty-one": ("6H TS 4D 5C KD 9S", "A B", "result you=19 dealer=25 wins=1"),
    "poker": ("AH AS TC JD 4H AD 2C 3C", "B A B AB A A", "result prize=3 chips=22 best=22"),
    "eights": ("8S 2S 3H 4S 5H 6S KH 7C QH 9C 3D AC JC TC JS", "B " * 6, "result you=0 board=9"),
    "snap": ("7H 7S", "A B A", "point to=B a=0 b=1"),
}


def example_settings(example):
    return Settings(game=example, stack=parse_cards(ROUNDS[example][0], 1))


def play_a_round(board, example):
    _, keys, line = ROUNDS[example]
    driver = Driver(board)
    driver.wait_for("ask")
    driver.answer(keys)
    assert line in driver.lines
