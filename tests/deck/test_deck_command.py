import json
from collections import Counter

import pytest
from PIL import Image


@pytest.fixture
def deck(bitjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status, out, err = bitjack("deck", *words)
        assert status == 0, err
        return out

    return run


def test_a_new_pack_has_a_suit_to_a_line(deck):
    lines = deck().splitlines()
    assert lines[0] == "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"
    assert [line[:2] for line in lines] == ["AH", "AS", "AD", "AC"]


def test_a_shuffle_keeps_the_cards_and_a_seed_repeats_it(deck):
    new, mixed = deck("--packs", "2", "--jokers"), deck("--packs", "2", "--jokers", "--shuffle")
    assert mixed != new
    assert Counter(mixed.split()) == Counter(new.split())
    assert new.split().count("JK") == 4
    assert deck("--seed", "0") == deck("--shuffle", "--seed", "0") != deck("--seed", "1")


def test_json_gives_suit_rank_value_and_picture(deck):
    cards = json.loads(deck("--json", "--jokers"))["cards"]
    assert cards[0] == {"suit": "hearts", "card": "A", "value": 11, "img": "cards/AH.png"}
    assert cards[48] == {"suit": "clubs", "card": "10", "value": 10, "img": "cards/TC.png"}
    assert [card["value"] for card in cards[13:26]] == [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    assert cards[53] == {"suit": "joker", "card": "JK", "value": 0, "img": "cards/JK.png"}


def test_every_card_has_a_picture_of_its_own_in_its_suits_colour(deck):
    seen = set()
    for card in json.loads(deck("--json", "--jokers", "--images", "my art/cards"))["cards"]:
        with Image.open(card["img"]) as picture:
            seen.add(picture.tobytes())
            reddish = any(red > 2 * green for _, (red, green, _, _) in picture.getcolors())
        assert reddish == (card["suit"] in ("hearts", "diamonds"))
    assert len(seen) == 53


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--packs", "0"], "out of range"),
        (["--packs", "1000000000"], "out of range"),
        (["--images", "taken"], "cannot make taken"),
    ],
)
def test_bad_options_get_one_line(words, cause, bitjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("mine")
    outcome = bitjack("deck", *words)
    assert outcome.status == 1 and outcome.refused(cause) and not outcome.out
    assert (tmp_path / "taken").read_text() == "mine"
