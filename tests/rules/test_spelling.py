"""Rules, cards and log lines as people type them."""

import pytest

from bitjack.errors import UserError
from bitjack.log.events import Event, parse_line
from bitjack.source.cards import NAMES, parse_cards
from bitjack.source.loader import load
from bitjack.source.rules import CHOICES, Rules


def test_the_default_table_is_spelled_as_the_firmware_logs_it():
    logged = load("settings").RULES_TEXT
    assert Rules().text(" ").startswith("decks=6 cut=75 dealer=17 soft=stand payout=3:2 ")
    assert Rules.parse(logged) == Rules.parse("") == Rules() == Rules(load("settings").RULES)


def test_every_value_of_every_rule_comes_back_as_it_was_spelled():
    for key, choices in CHOICES.items():
        for value in choices:
            rules = Rules.parse(f"{key}={value}")
            assert rules.as_dict()[key] == value
            assert Rules.parse(rules.text()) == Rules.parse(rules.differences()) == rules


def test_case_and_spaces_do_not_matter():
    assert Rules.parse(" Decks = 2, SOFT=hit,") == Rules.parse("decks=2,soft=hit")


def test_no_peek_turns_surrender_off():
    assert Rules.parse("peek=no").as_dict()["surrender"] == "no"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deck=2", "unknown rule 'deck'"),
        ("decks=9", "decks can be 1 to 8"),
        ("payout=2:1", "payout can be 3:2, 6:5 or 1:1"),
        ("decks", "cannot read the rule 'decks'"),
        ("decks=", "cannot read"),
        ("decks=1,decks=2", "given twice"),
        ("peek=no,surrender=yes", "surrender=yes needs peek=yes"),
    ],
)
def test_bad_rules_name_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        Rules.parse(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("AH 9S KC", "AH 9S KC"),
        ("ah,10d, q♠", "AH TD QS"),
        ("A A 10", "AH AS TH"),
        ("A AH", "AS AH"),
    ],
)
def test_typed_cards(text, names):
    assert [NAMES[card] for card in parse_cards(text, decks=1)] == names.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1H", "no card '1H'"),
        ("AX", "no card 'AX'"),
        ("JK", "no card 'JK'"),
        ("AH AH", "too many copies of AH"),
        ("K K K K K", "too many copies of K"),
        ("2 " * 53, "more than the shoe's 52"),
    ],
)
def test_bad_cards_name_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_cards(text, decks=1)


def test_log_lines():
    assert parse_line("\0card to=1 card=9H\r\n") == Event("card", {"to": "1", "card": "9H"})
    assert parse_line("Traceback (most recent call last):") is None
