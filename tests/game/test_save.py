"""The bankroll through resets, damage and faults."""

import pytest

from host_sim.board import Hardware

WIN_TWICE = "A 6 K 5 A 6 K 5"


def bank(game):
    return int(game.last("offer")["bank"])


def saves(start):
    game = start(WIN_TWICE)
    game.answer("B B")
    return game.board.read_files()


def test_in_the_lean_edition_an_unfinished_round_is_void(lean):
    game = lean("A 6 K 5 5 6 2 T")
    game.answer("B B")
    game.restart()
    assert bank(game) == 515


LOSSES = {
    "bust": ("T 6 9 5 T", "", "B A", 490),
    "doubled": ("T 6 9 5 T", "", "B AB B", 480),
    "surrender": ("T 6 6 5", "", "B AB A B", 495),
    "dealer-blackjack": ("T K 9 A", "", "B", 490),
    "dealer-draws": ("T 6 9 5 3 6", "", "B B", 490),
    "split": ("8 6 8 5 T T T T", "", "B AB B A A", 480),
    "no-hole-card": ("T A 9 T 5", "peek=no", "B A A", 485),
}


@pytest.mark.parametrize("oled", [True, False], ids=["oled", "leds"])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_loss_is_saved_before_its_last_card_is_shown_or_logged(lean, loss, oled):
    stack, rules, keys, left = LOSSES[loss]
    game = lean(stack, rules, hardware=Hardware.create(oled))
    *first, last = keys.split()
    game.answer(" ".join(first))
    game.press(last, rest_ms=0)
    while len(game.events("card")) < len(stack.split()) and game.board.now_ms < 30_000:
        game.run(2)
    assert not game.events("result")
    game.board.reset()
    game.wait_for("boot")
    game.wait_for("ask")
    assert bank(game) == left


def test_a_round_is_void_while_the_dealer_has_still_to_draw(lean):
    game = lean("T 2 9 2 2 2 2 T")
    game.answer("B")
    game.press("B")
    assert len(game.events("card")) < 6
    game.restart()
    assert bank(game) == 500


@pytest.mark.parametrize("oled", [True, False], ids=["oled", "leds"])
def test_a_split_hand_that_has_bust_stays_lost(lean, oled):
    game = lean("8 6 8 5 T T 3", hardware=Hardware.create(oled))
    game.answer("B AB B A")
    game.restart()
    assert bank(game) == 490


def test_a_split_that_comes_out_even_is_saved_as_even(lean):
    game = lean("8 6 8 T T T T T")
    game.answer("B AB B A B")
    game.restart()
    assert bank(game) == 500


def test_saves_take_turns_in_two_files(lean):
    files = saves(lean)
    assert {name: text.split()[1:4] for name, text in files.items()} == {
        "save1": [b"1", b"1", b"515"],
        "save0": [b"1", b"2", b"530"],
    }
    assert bank(lean(files=files)) == 530


def test_a_format_1_save_loads(start):
    assert bank(start(files={"save1": b"65498 1 7 740"})) == 740


def test_any_damage_falls_back_to_the_other_save(lean):
    files = saves(lean)
    good = files["save0"]
    damaged = [good[:length] for length in range(len(good))]
    damaged += [good.replace(b"530", b"930"), b"\xff" * 20, good + b"\xff", b"1 1"]
    for text in damaged:
        assert bank(lean(files=files | {"save0": text})) == 515, text


def test_the_next_save_replaces_the_damaged_one(lean):
    files = saves(lean) | {"save0": b"?"}
    game = lean(WIN_TWICE, files=files)
    game.answer("B")
    assert game.board.read_files()["save1"] == files["save1"]
    game.restart()
    assert bank(game) == 530


def test_a_full_filesystem_does_not_stop_the_game(start):
    game = start(WIN_TWICE, files={"big": bytes(20_150)})
    game.answer("B B")
    assert bank(game) == 530


def test_a_fault_is_logged_and_the_game_restarts_with_its_bankroll(start, monkeypatch):
    game = start("A 6 K 5 5 6 2 T")
    game.answer("B")
    with monkeypatch.context() as patch:
        patch.setattr(game.hardware.i2c, "write", lambda *args: 1 // 0)
        game.press("B")
        game.wait_for("ZeroDivisionError")
    assert any(line.startswith("Traceback") for line in game.lines)
    game.wait_for("boot", 5000)
    game.wait_for("ask")
    assert bank(game) == 515


@pytest.mark.parametrize("keys", ["", "B"])
def test_ctrl_c_reaches_the_repl(start, keys):
    game = start("T 6 2 T")
    game.answer(keys)
    game.hardware.serial.send(b"\x03")
    game.run(5000)
    assert game.hardware.serial.output.endswith(b">>> ")
