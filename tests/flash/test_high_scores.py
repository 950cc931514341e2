"""A flash keeps the kit's high scores, as it keeps blackjack's save."""

import pytest

from bitjack.board.flash.choice import read_through
from bitjack.board.saves import describe
from bitjack.build import build
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from support.usb import WiredBoard, save_of, wait_until

GAME = "import scores\nscores.best('a', 3)\nprint('best', scores.best('a', 7))"


@pytest.mark.parametrize(
    ("save", "words"),
    [
        ({"best1": b"7 a 7"}, "high scores"),
        ({"best0": b"7 a 7", "save0": save_of(9000)}, "9,000 chips and high scores"),
        ({"best0": b"7 a 7", "save0": b"?"}, "no readable bankroll and high scores"),
    ],
)
def test_they_are_named(save, words):
    assert describe(save) == words


@pytest.mark.slow
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_they_outlast_a_flash_of_blackjack(tmp_path, model):
    (tmp_path / "mine.py").write_text(GAME)
    made = build(Settings(game=str(tmp_path / "mine.py")), [model])
    with WiredBoard(EmulatedBoard(made.hex, model)) as board:
        wait_until(lambda: board.said("best 7"))
        scores = read_through(board.device, 20)
    assert sorted(scores.values()) == [b"3 a 3", b"7 a 7"]

    save = scores | {"save0": save_of(9000), "save1": save_of(9000)}
    with EmulatedBoard(build(Settings(), [model], save).hex, model) as blackjack:
        assert Driver(blackjack).wait_for("offer").endswith("bank=9000")
        assert scores.items() <= blackjack.read_files().items()
