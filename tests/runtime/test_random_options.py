"""Every game starts and plays with heap taken away, whatever the build's options."""

import pytest

from bench.options import GAMES, as_command, random_settings, start_and_play

pytestmark = pytest.mark.slow

SETS = [(game, 1, True) for game in GAMES] + [("blackjack", 2, False), ("radio", 2, False)]


@pytest.mark.parametrize("game, seed, oled", SETS)
def test_a_random_set_of_options_starts_and_plays(model, game, seed, oled):
    settings = random_settings(game, seed)
    print(as_command(settings))
    driver = start_and_play(settings, model, oled)
    driver.board.close()
    assert driver.lines[-1].startswith(("ask", "V2 ONLY"))
