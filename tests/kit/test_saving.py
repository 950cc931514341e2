"""A game's own numbers share the high scores' files, and are as safe."""

from contextlib import nullcontext

import pytest

from bitjack.testing import Crashed
from support.slow import ENGINES

COUNTS = """
wins, losses = scores.load("my game", [0, 5])
print("found wins=%d losses=%d best=%d" % (wins, losses, scores.best("my game")))
kit.ask("play")
scores.best("my game", 10 * wins + 10)
print("saved ok=%s" % scores.save("my game", [wins + 1, losses - 10]))
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_numbers_may_fall_as_well_as_rise_and_outlast_a_reset(play, engine):
    game = play(COUNTS, engine=engine)
    for _ in range(3):
        game.answer("A")
        assert game.last("saved") == {"ok": "True"}
        game.restart()
    assert game.last("found") == {"wins": "3", "losses": "-25", "best": "30"}


def test_a_file_cut_short_anywhere_gives_the_numbers_before(play):
    game = play(
        """
        scores.save("a", [10, -10])
        scores.save("a", [0, 0])
        newer = open("best1").read()
        for length in range(len(newer) + 1):
            with open("best1", "w") as file:
                file.write(newer[:length])
            print("got", scores.load("a", []))
        """
    )
    *cut, whole = game.events("got")
    assert (set(cut), whole) == ({"got [10, -10]"}, "got [0, 0]")


def test_games_keep_apart_and_a_list_may_change_its_length(play):
    game = play(
        """
        for name, numbers in (("a", [1, 2]), ("ab", [3]), ("a=1", [4]), ("c", [5]), ("c", [])):
            scores.save(name, numbers)
        print("got", [scores.load(name, [0, 0, 9]) for name in ("a", "ab", "a=1", "c", "d")])
        print("got", scores.load("a", []), scores.best("a"))
        """
    )
    assert game.events("got") == [
        "got [[1, 2, 9], [3, 0, 9], [4, 0, 9], [0, 0, 9], [0, 0, 9]]",
        "got [1, 2] 0",
    ]


def test_a_full_board_says_that_nothing_was_saved(play):
    game = play(COUNTS, files={"big": bytes(160 * 126 - 10)})
    game.answer("A")
    assert game.last("saved") == {"ok": "False"}


@pytest.mark.parametrize("numbers", ["[1.5]", "['7']", "[0] * 17"])
def test_what_would_not_come_back_is_refused(play, numbers):
    with pytest.raises(Crashed, match="ValueError: save"):
        play(f"scores.save('a', {numbers})")


@pytest.mark.parametrize("call", ["best('a', 9)", "save('a', [9])", "load('a', [])"])
def test_a_board_that_is_short_of_memory_does_not_take_its_scores_for_lost(play, call):
    files = {"best0": b"900 poker 900", "best1": b"901 poker 901"}
    game = play(
        f"""
        def short_of_memory(name, mode="r"):
            if mode == "r":
                raise MemoryError
            return open(name, mode)
        scores.open = short_of_memory
        kit.ask("go")
        scores.{call}
        """,
        files=files,
    )
    plays_on = call.startswith("best")
    with nullcontext() if plays_on else pytest.raises(Crashed, match="MemoryError"):
        game.answer("A")
    assert game.board.read_files() == files
