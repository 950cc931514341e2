"""The examples, and a user's own game."""

import re

import pytest

from bitjack.errors import UserError
from bitjack.game.loader import FIRMWARE
from bitjack.game.sources import EXAMPLES


def test_deck_demo_reads_out_its_hand(lean):
    game = lean("4S AH 2H JC KC", game="deck-demo")
    assert game.cards(2) == ["4 spades", "A hearts", "2 hearts", "J clubs", "K clubs"]
    tick = game.hardware.leds.rows()
    assert any(map(any, tick))
    game.answer("A")
    said = [line.removeprefix("scroll text=") for line in game.events("scroll")]
    assert said == ["16=4S.", "0=AH.", "1=2H.", "49=JC.", "51=KC."]
    assert game.hardware.leds.rows() == tick


def test_deck_demo_counts_hands_and_shuffles(lean):
    game = lean(game="deck-demo")
    game.answer("B " * 10)
    assert game.events("scroll")[-2:] == ["scroll text=10X1", "scroll text=11X2"]
    assert game.text(5) == "HANDS 11 SHUFFLES 2"


def test_higher_lower(lean):
    game = lean("5H 9S 2D 2C KH", game="higher-lower")
    game.answer("B A B")
    assert game.text(0) == "STREAK 2 BEST 2"
    game.answer("A")
    assert game.text(0) == "STREAK 0 BEST 2"
    assert game.cards(2) == ["K hearts", "back back"]
    assert len((EXAMPLES / "higher_lower.py").read_text().splitlines()) < 60


def test_the_program_in_the_guide(lean, tmp_path):
    guide = (FIRMWARE.parent / "docs" / "your-own-game.md").read_text(encoding="utf-8")
    path = tmp_path / "war.py"
    path.write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    game = lean("KH 4S", game=str(path))
    game.answer("A")
    assert game.cards(2) == ["K hearts", "4 spades"]
    assert game.text(5) == "A WINS"


def test_a_program_called_main_with_a_module_of_its_own(lean, tmp_path):
    program = "from main import Deck\nimport helper\nhelper.ask(Deck(2).size)\n"
    (tmp_path / "main.py").write_text(program, encoding="utf-16", newline="\r\n")
    (tmp_path / "helper.py").write_text("def ask(n):\n    print('ask size=%d' % n)\n")
    assert lean(game=str(tmp_path / "main.py")).asked == "ask size=104"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "there is no game"),
        ({"mine.py": "x = 1\ndef ("}, "mine.py, line 2"),
        ({"mine.py": "import kit, draw", "draw.py": ""}, "draw.py has the name of one of"),
        ({"mine.py": "#" * 300_000}, "over the limit"),
    ],
)
def test_a_program_that_cannot_be_used_names_the_cause(lean, tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=cause):
        lean(game=str(tmp_path / "mine.py"))
