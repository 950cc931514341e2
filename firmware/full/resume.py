"""Keeps an unfinished round in the save, so that it carries on after a restart.

A round is its cards and the player's answers: which bet, and then each move. After a restart the
same cards are put on top of the shoe, and the saved answers are given again without asking.
Nothing is shown until it has been saved, so a reset can neither undo a card nor reveal one.

It is saved as one long number. Each digit, in base 64, is a card or an answer.
"""

import save_fields
import serial_log
from main import Table
from moves import BACK

BASE = 64
FIRST_CARD = 1  # no digit is 0, which would vanish from the front of the number
FIRST_ANSWER = 53

place = save_fields.ROUND  # where in the save it goes
answers: list[int] = []
given = 0  # how many of those the round has got through


def start(field: int) -> list[int]:
    """Take up whatever round is saved at `field`, and return its cards."""
    global place, answers, given
    place, answers, given = field, [], 0
    cards: list[int] = []
    number = save_fields.get(field)
    while number:
        number, digit = divmod(number, BASE)
        if digit < FIRST_ANSWER:
            cards.insert(0, digit - FIRST_CARD)
        else:
            answers.insert(0, digit - FIRST_ANSWER)
    if answers and field != save_fields.ROUND:
        serial_log.say(serial_log.RESUME % len(answers))
    return cards


def saved_answer() -> int:
    """The next answer that was given before the restart, or BACK if there are no more."""
    return answers[given] if given < len(answers) else BACK


def note(answer: int) -> bool:
    """Add an answer to the round. Returns whether it is new, and not a saved one."""
    global answers, given
    new = answer != saved_answer()
    if new:
        answers = answers[:given] + [answer]
    given += 1
    return new


def keep(table: Table) -> None:
    """Save the round, if it has moved on. The Ride needs no cards, as its number decides them."""
    number = 0
    if place == save_fields.ROUND:
        deck = table.deck
        for card in deck.cards[deck.discards : deck.fixed]:
            number = number * BASE + FIRST_CARD + card
    for answer in answers:
        number = number * BASE + FIRST_ANSWER + answer
    if number != save_fields.get(place):
        save_fields.choose(place, number)
        save_fields.keep_choices()


def finish() -> None:
    """Forget the round. Save its result next, so that both change in one write."""
    save_fields.choose(place, 0)
    start(place)
