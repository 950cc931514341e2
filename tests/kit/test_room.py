"""What docs/kit.md says a V1 has room for, on the real runtime."""

import re
import shutil

import pytest

from bitjack.build.gather import EXAMPLES
from bitjack.errors import UserError
from bitjack.testing import Game

pytestmark = pytest.mark.slow

DEPTHS = {
    "deck.give_back([deck.draw()]); draw.text(0, 'é=♥%d' % n); draw.cards(1, [n])": 3,
    "row.show(0, [n]); row.label(3, [n]); kit.show_card(n); kit.ask('x', 10)": 3,
    "draw.card(0, 9, n); kit.say(3, n); scores.best('a', n); scores.save('a', [n])": 2,
    "row.select(5, list(range(n + 20)))": 2,
    "kit.choose('Which?', ['a', n])": 1,
}


def nested(calls, depth):
    """Each function is called twice, and returns early, so that the build does not merge it."""
    source = "from main import Deck\ndecks = [Deck(), Deck()]\ndeck = decks[0]\ndeck.shuffle()\n"
    for level in range(depth):
        source += f"def f{level}(n):\n for _ in decks:\n  if n > 2: return\n  {calls}\n  n += 2\n"
        calls = f"f{level}(n); f{level}(n + 2)"
    return source + f"while True:\n n = kit.ask('go')\n {calls}\n print('done')"


def finishes(game):
    game.answer("A")
    if not game.events("done"):
        game.answer("B")
    return game.events("done")


@pytest.mark.parametrize("calls", DEPTHS)
def test_the_kit_can_be_called_from_as_deep_as_the_manual_says(play, calls):
    assert finishes(play(nested(calls, DEPTHS[calls]), stack="AH 2H", engine="v1"))


@pytest.mark.parametrize("calls", [*DEPTHS, "draw.card(0, 9, n); draw.card(n, 9, 1)"])
def test_one_level_deeper_is_refused_by_the_users_line_or_else_works(play, calls):
    try:
        game = play(nested(calls, DEPTHS.get(calls, 2) + 1), stack="AH 2H", engine="v1")
    except UserError as refusal:
        assert re.search(r"mine\.py, line \d+: calls nest", str(refusal))
    else:
        assert finishes(game)


def test_few_enough_levels_are_refused_if_they_fill_the_stack(tmp_path):
    """Each function has as many variables as a V1 keeps on its stack, and no more."""
    source, calls = "import draw, kit\nkit.connect()\n", "draw.card(0, 9, n); draw.card(n, 9, 1, n)"
    for level in range(3):
        source += f"def f{level}(n):\n for _ in 1, 2:\n  if n > 2: return\n  {calls}\n"
        source += "  n += max(2, n)\n"
        calls = f"f{level}(n); f{level}(n + 2)"
    source += f"while True:\n n = len(draw.font) % 2\n {calls}\n print({'n, ' * 9})"
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(UserError, match=r"mine\.py, line 6: .*card > bytes.* bytes of stack"):
        Game(tmp_path / "mine.py", engine="v1")


def test_a_refusal_names_the_users_line_and_says_that_a_v2_would_do(play):
    with pytest.raises(UserError, match=r"mine\.py, line \d+: calls nest.*V2"):
        play(nested("deck.draw()", 5), engine="v1")


@pytest.mark.parametrize("numbers", [0, 5, 10, 16])
def test_a_big_game_starts_whatever_the_scores_hold(tmp_path, numbers):
    shutil.copy(EXAMPLES / "eights_rules.py", tmp_path)
    loading = "\nimport scores\ntally = scores.load('eights', [0, 0])\nprint('tally', tally)"
    source = (EXAMPLES / "eights.py").read_text("utf-8")
    source = source.replace("\nwhile True:", loading + "\nwhile True:")
    (tmp_path / "mine.py").write_text(source + "    scores.save('eights', tally)\n", "utf-8")
    saved = f"18 =eights=7,8, 15 =solitaire={'120,' * numbers} 3".encode()
    with Game(tmp_path / "mine.py", engine="v1", files={"best0": saved, "best1": saved}) as game:
        assert game.events("tally") == ["tally [7, 8]"]


def test_poker_keeps_other_games_scores_though_its_memory_is_in_small_pieces():
    others = f"=eights=7,8, 15 snap 3 =solitaire={'1200,' * 14} 3"
    saved = f"21 {others}".encode()
    with Game("poker", engine="v1", seed=3, files={"best0": saved, "best1": saved}) as game:
        game.answer("B A B AB B " * 4)
        kept = [set(game.board.read_files()[name].decode().split()) for name in ("best0", "best1")]
    assert all(words >= set(others.split()) for words in kept) and "poker" in kept[0] | kept[1]
