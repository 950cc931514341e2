"""The page's choices, which need no browser to be checked."""

import pytest

from bitjack.errors import UserError
from bitjack.site.page import choices


@pytest.mark.parametrize(
    "address",
    ["", "?game=radio&boards=4&bank=1000", "?ride=1234&mute=yes&rules=decks=2,payout=6:5"],
)
def test_an_address_comes_back_as_it_was(address):
    read = choices.read(address)
    assert (read["address"], read["leftOut"]) == (address, [])
    assert choices.change(read["values"]) == read


def test_the_options_are_the_command_lines():
    options = choices.read("?rules=DECKS=2+soft=hit&mute=yes&bank=0700&fbclid=x")["options"]
    assert options == ["--bank=700", "--mute", "--rules=decks=2,soft=hit"]


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("rules=peek=no,surrender=yes", "surrender=yes needs peek=yes"),
        ("rules=decks=2,decks=4", "given twice"),
        ("rules=decks=2&rules=decks=4", "given twice"),
        ("bank=100&bank=200", "Starting chips cannot be 100,200"),
        ("bank=٥٠٠", "Starting chips cannot be"),
        ("bank=5", "Starting chips 5 is out of range"),
        ("ride=12", "there is no ride 12"),
        ("game=../../x.py", "Game cannot be"),
        ("stack=AH", "no choice called stack"),
        ("boards=3", "Boards at the table would do nothing"),
    ],
)
def test_what_the_command_would_refuse_is_left_out_with_the_reason(address, reason):
    read = choices.read(address)
    assert read["address"] == ""
    assert reason in " ".join(read["leftOut"])


@pytest.mark.parametrize(
    ("values", "idle"),
    [
        ({"game": "poker"}, {"bank": "3000", "rule-decks": "2", "ride": "1234"}),
        ({"game": "radio"}, {"ride": "1234"}),
        ({"rule-peek": "no"}, {"rule-surrender": "no"}),
        ({"rule-hands": "1"}, {"rule-das": "no", "rule-resplit_aces": "yes"}),
    ],
)
def test_a_choice_that_does_nothing_is_neither_offered_nor_taken(values, idle):
    chosen = choices.change(values | idle)
    assert chosen["values"] == values
    assert not any(field["offered"] for field in chosen["fields"] if field["name"] in idle)


def test_an_empty_field_is_refused_by_its_label():
    with pytest.raises(UserError, match="Starting chips cannot be empty"):
        choices.change({"bank": ""})
