"""The game fits a V1, with room to spare. Every figure is the real runtime's, in board time."""

import pytest

from bitjack.build import build
from bitjack.source.cards import parse_cards
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.built import LARGEST_RULES
from support.game import saved

pytestmark = pytest.mark.slow

FREE_HEAP = 1000
HEAP_TAKEN = 256
FIRST_PICTURE_MS = 500
FIRST_PROMPT_MS = 2800
HIT_MS = 300
# These make two functions of nearly one size, so the order in which they are compiled matters.
AWKWARD_RULES = (
    "decks=8,cut=71,dealer=19,soft=hit,payout=1:1,double=9-11,resplit_aces=yes,peek=no,bet=first"
)

# The cards and the keys of each round. The deal is player, dealer, player, hole.
FOUR_HANDS = ("8 6 8 T 8 8 2 3 2 3 2 3 2 3 5", "B" + " AB B" * 3 + " A B" * 4)
LONGEST_HAND = ("A 6 A T" + " A" * 8 + " 2" + " A" * 9 + " 5", "B" + " A" * 18)  # twenty cards


# What a V2 adds to the save. The simulator's engines share their saves, and a V1 must keep these.
FULL_EDITION_FIELDS = [
    *(1, 1, 2, 54321, 12345, 5432, 1111, 5802, 555, 321, 123450, 3, 12, 18000, 17000),
    *(99, 99, 9999999, 4177919, 79999, 79999, 79999),
    *(999999, 999999, 999999),
]
UNFINISHED_ROUND = [64**9 - 1, 54321]
RECORD = [99_990, *FULL_EDITION_FIELDS, *UNFINISHED_ROUND]
SAVES = saved(1000, *RECORD) | saved(1001, *RECORD)


def start(settings, oled=True, heap_taken=0, saves=False):
    hardware = Hardware.create(oled, seed=1)
    files = SAVES if saves else {}
    hex_text = build(settings, ["v1"], files).hex
    driver = Driver(EmulatedBoard(hex_text, "v1", hardware, heap_taken=heap_taken))
    assert driver.wait_for(("ask", "Traceback")) == "ask what=bet"
    return driver


def lowest_heap(driver, keys):
    lowest = driver.board.free_heap()
    for key in keys.split():
        driver.answer(key)
        lowest = min(lowest, driver.board.free_heap())
    assert sum(line.startswith("boot") for line in driver.lines) == 1
    return lowest


def count(driver, start):
    return sum(line.startswith(start) for line in driver.lines)


def card_in_place(board):
    """When a card that rises on the LEDs has reached the top row."""
    for lit in False, True:
        while any(board.hardware.leds.rows()[0]) != lit and board.now_ms < 60_000:
            board.run(5)
    return board.now_ms


def test_a_picture_shows_while_the_game_loads():
    board = EmulatedBoard(build(Settings(), ["v1"]).hex, "v1", Hardware.create(False))
    board.run(FIRST_PICTURE_MS)
    assert any(board.hardware.leds.pixels)


@pytest.mark.parametrize("oled", [True, False], ids=["oled", "leds"])
def test_the_first_prompt_and_a_hit_are_quick(oled):
    driver = start(Settings(), oled, saves=True)
    board = driver.board
    assert board.now_ms <= FIRST_PROMPT_MS
    question, waits = "ask what=bet", []
    while len(waits) < 3:
        driver.press("A" if question == "ask what=move" else "B", rest_ms=0)
        released = board.now_ms
        # On the LEDs a card rises, and stays for a while before the question.
        risen = card_in_place(board) if question == "ask what=move" and not oled else 0
        question = driver.wait_for("ask")  # on an OLED it is printed once the picture is finished
        if question == "ask what=move" and driver.lines[-3].endswith("move=hit"):
            waits.append((risen or board.now_ms) - released)
        assert board.free_heap() >= FREE_HEAP
    assert max(waits) <= HIT_MS


@pytest.mark.parametrize(
    "rules, oled", [("", True), ("", False), (LARGEST_RULES, True), (AWKWARD_RULES, True)]
)
def test_it_boots_and_plays_with_some_heap_taken_away(rules, oled):
    driver = start(Settings(Rules.parse(rules)), oled, HEAP_TAKEN, saves=True)
    assert "offer stake=10 bank=99990" in driver.lines
    while driver.board.read_files()["save0"] == SAVES["save0"]:
        driver.answer("B")
        assert (count(driver, "boot"), count(driver, "Traceback")) == (1, 0)
    assert list(map(int, driver.board.read_files()["save0"].split()[4:])) == FULL_EDITION_FIELDS


@pytest.mark.parametrize("oled", [True, False], ids=["oled", "leds"])
def test_the_heap_with_four_hands_and_with_the_longest_hand(oled):
    """The stack's own code and cards take heap too, so users' hexes have more free than this."""
    cards, keys = map(" ".join, zip(FOUR_HANDS, LONGEST_HAND, strict=True))
    driver = start(Settings(Rules.parse(LARGEST_RULES), 100_000, parse_cards(cards, 8)), oled)
    lowest = lowest_heap(driver, keys)
    assert (count(driver, "result"), count(driver, "act hand=4")) == (2, 2)
    assert count(driver, "act hand=1 move=hit") == 19
    assert lowest >= FREE_HEAP


def test_the_heap_through_a_reshuffle_in_the_middle_of_a_round():
    # The first three rounds take 14 cards each, which leaves 10 for the fourth.
    four_hands = "{0} {1} {0} {1} {0} {0}" + " {2} {3}" * 4
    rounds = [four_hands.format(*ranks) for ranks in ("8T25", "7T36", "9J4A")]
    stack = parse_cards(" ".join([*rounds, "Q J Q J Q Q K K K K"]), 1)
    driver = start(Settings(Rules.parse("decks=1,cut=90,double=9-11"), stack=stack))
    lowest = lowest_heap(driver, " ".join([FOUR_HANDS[1]] * 3) + " B" + " AB B" * 3 + " B B B A")
    assert driver.lines[driver.lines.index("shuffle count=2") - 1] == "act hand=4 move=hit"
    assert lowest >= FREE_HEAP
