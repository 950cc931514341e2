import random

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("rules", ["", "dealer=16,bet=first"])
def test_random_presses_and_a_loose_cable_never_upset_the_game(start, rules, tmp_path, bitjack):
    game, chance = start(rules=rules, bank=100), random.Random(1)
    for _ in range(1000):
        game.press(chance.choice(["A", "A", "B", "B", "B", "AB"]))
        game.run(chance.choice([0, 0, 100, 700]))
        if chance.random() < 0.03:
            game.hardware.plug_oled(not game.hardware.oled_plugged)
    assert len(game.events("boot")) == 1 and len(game.events("result")) > 20
    log = tmp_path / "game.log"
    log.write_text("\n".join(game.lines) + "\n")
    assert not bitjack("replay", str(log)).status
