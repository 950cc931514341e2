"""Crazy eights against the board. A moves the pointer, B plays a card, and A and B pick one up."""

from eights_rules import WILD, Eights
from microbit import sleep

import draw
import kit
import row
from main import Deck


def show_table() -> None:
    """The pile is at the top, and your cards are below. The LEDs show the pile."""
    draw.text(0, "Pile", "Board has %d" % len(game.boards))
    draw.cards(1, [game.top])
    row.show(3, game.yours)
    kit.show_card(game.top)
    sleep(1400)


def your_turn() -> None:
    """The cards that fit are marked: dark on the OLED, and with a tick on the LEDs."""
    fitting = []
    for index in range(len(game.yours)):
        if game.fits(game.yours[index]):
            fitting.append(index)
    row.show(3, game.yours, fitting)
    draw.text(7, "A:Next B:Play AB:Take")
    while True:
        place = row.select(6, game.yours, fitting, fitting[0] if fitting else 0)
        if place is None:
            return game.pick_up(game.yours)
        if place in fitting:
            card = game.yours[place]
            return game.play(game.yours, card, call_a_suit() if card in WILD else 0)


def call_a_suit() -> int:
    row.show(3, WILD)
    kit.say(7, "Which suit?")
    place = None
    while place is None:
        place = row.select(6, WILD)
    return place


deck = Deck()

while True:
    kit.connect()
    game = Eights(deck)
    while game.yours and game.boards:
        kit.say(0, "Board has %d" % len(game.boards))  # with no OLED, this scrolls
        show_table()
        your_turn()
        draw.text(7, "")
        show_table()
        if game.yours:
            game.boards_turn()
    show_table()
    print("result you=%d board=%d" % (len(game.yours), len(game.boards)))
    kit.say(7, "You lose. B:Again" if game.yours else "You win! B:Again")
    kit.show_number(len(game.yours))  # the cards that you were left with
    kit.ask("again")
