"""Every input reaches a program, from `--keys` or from a pipe, on every engine."""

import codecs
import subprocess
from pathlib import Path

import pytest

from bitjack.play.simulated_board import SimulatedBoard
from bitjack.play.userfiles import read_program
from host_sim.board import Hardware
from support.command import IN_A_NEW_PROCESS
from support.slow import ENGINES, V2

TILT_GAME = Path(__file__).parent / "programs/tilt.py"
GREETER = "print('Hello', input('Name? '))\nprint('from', input('Town? '))"


@pytest.fixture
def play(bitjack, script):
    """Runs a program with these keys, and returns what it printed."""

    def run(source, keys, engine="shim"):
        outcome = bitjack("run", script(source), "--engine", engine, "--keys", keys)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.lines

    return run


def pipe(data, *arguments):
    command = [*IN_A_NEW_PROCESS, "run", *arguments]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("keys", ["SHAKE", "1s A"])
def test_a_press_or_a_shake_rolls_a_die(play, keys, engine):
    source = """
while not (button_a.was_pressed() or accelerometer.was_gesture("shake")):
    sleep(10)
print("rolled", running_time() > 300)
"""
    assert play(source, keys, engine)[0] == "rolled True"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_tilt_game_is_won(bitjack, engine):
    keys = "1s TILT_X=-500 1s tilt_x=+500 1.5s"
    lines = bitjack("run", TILT_GAME, "--engine", engine, "--keys", keys).lines
    assert lines[:7] == ["x=1", "x=0", "x=1", "x=2", "x=3", "x=4", "won"]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("built", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_tilt_game_gets_the_tilt_controls_alone(bitjack, tmp_path, built, engine):
    path = tmp_path / "tilt.hex" if built else TILT_GAME
    if built:
        assert bitjack("build", "--game", TILT_GAME, "-o", path).status == 0
    with SimulatedBoard(lambda: read_program(path), engine, Hardware.create(), None) as board:
        board.run(1000)
    assert board.hardware.inputs.used == {"tilt"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_button_can_be_held(play, engine):
    source = """
while not button_a.is_pressed():
    sleep(10)
down = running_time()
while button_a.is_pressed():
    sleep(10)
print(running_time() - down)
"""
    assert int(play(source, "1s A=1 2s A=0 0.2s", engine)[0]) == pytest.approx(2000, abs=30)


@pytest.mark.parametrize("engine", ["shim", V2])
@pytest.mark.parametrize("keys", ["1s LOGO+A", "1s LOGO=1 A"])
def test_the_logo_can_be_touched_with_a_button(play, keys, engine):
    source = "while not (pin_logo.is_touched() and button_a.is_pressed()):\n    sleep(10)\nprint(1)"
    assert play(source, keys, engine)[0] == "1"


@pytest.mark.parametrize("engine", ENGINES)
def test_sliders_and_switches_are_read(play, engine):
    source = """
print(pin1.read_digital(), pin2.read_analog(), temperature())
while not pin0.is_touched():
    sleep(10)
print("touched")
"""
    lines = play(source, "PIN1=1 ANALOG2=700 TEMPERATURE=-5 1.5s TOUCH0", engine)
    assert lines[:2] == ["1 700 -5", "touched"]


@pytest.mark.parametrize("engine", ["shim", V2])
def test_the_compass_is_calibrated_for_the_user(play, engine):
    assert play("print(compass.heading())", "HEADING=120 12s", engine)[0] == "120"


@pytest.mark.parametrize("engine", ["shim", V2])
def test_a_press_ends_a_deep_sleep(play, engine):
    source = "import power\npower.deep_sleep(6000, (button_a, button_b))\nprint(running_time())"
    assert int(play(source, "2s B", engine)[0]) == pytest.approx(1900, abs=200)  # a V2 starts late


@pytest.mark.parametrize("engine", ENGINES)
def test_a_loop_that_polls_is_not_called_stuck(play, engine):
    source = "while True:\n    display.show(Image.YES if button_a.is_pressed() else Image.NO)"
    assert play(source, "1s", engine) == []


@pytest.mark.parametrize(
    "source",
    [
        "while running_time() < 9999:\n    pass",
        "import power\nrun_every(lambda: sleep(1), ms=100)\npower.deep_sleep()",
    ],
)
def test_waiting_for_the_time_is_not_called_stuck(play, source):
    assert play(source, "0.2s") == []


@pytest.mark.parametrize("engine", ENGINES)
def test_keys_can_type(play, engine):
    lines = play(GREETER, "TYPE='Ada King, 2:A' type=x=1", engine)
    assert lines[1:4:2] == ["Hello Ada King, 2:A", "from x=1"]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_piped_lines_answer_one_question_each(script, engine):
    name = "Ada " * 40 + "King"  # more than either board's buffer holds
    lines = pipe(f"{name}\nBath\n".encode(), script(GREETER), "--engine", engine)
    assert lines[1:4:2] == [f"Hello {name}", "from Bath"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "data", [b"Ada\r\nBath\r\n", b"Ada\rBath", codecs.BOM_UTF8 + b"Ada\nBath\nspare\n"]
)
def test_piped_lines_may_end_in_any_way(script, data):
    assert pipe(data, script(GREETER))[1:4:2] == ["Hello Ada", "from Bath"]


@pytest.mark.slow
def test_a_run_ends_when_the_pipe_has_no_more_answers(script):
    assert pipe(b"Ada\n", script(GREETER)) == ["Name? Ada", "Hello Ada", "Town? "]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_a_program_may_use_the_repls_prompt(script, engine):
    path = script("for _ in range(2):\n    print(input('>>> ').upper())")
    lines = pipe(b"north\nsouth\nspare\n", path, "--engine", engine)
    assert lines[1:4:2] == ["NORTH", "SOUTH"]
    assert not any("spare" in line for line in lines)


@pytest.mark.slow
def test_piped_bytes_reach_the_uart_unchanged(script):
    path = script("got = b''\nwhile len(got) < 4:\n    got += uart.read() or b''\nprint(got)")
    assert pipe(b"a\n\t\xff", path)[0] == r"b'a\n\t\xff'"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("LIGHT", "from 0 to 255"),
        ("LIGHT=256", "from 0 to 255"),
        ("TILT_X=0.5", "whole number"),
        ("SHAKE=1", "takes no value"),
        ("TYPE", "needs its text"),
        ("A+", "no key 'A+'"),
        ("=", "no key '='"),
        ("SHAKE", "never looked for SHAKE"),
    ],
)
def test_a_mistaken_control_gets_one_line(bitjack, script, keys, words):
    assert bitjack("run", script("pass"), "--keys", keys).refused(words)


def test_keys_wake_a_dark_oled_before_they_count(bitjack, script):
    source = """
print("ask what=key")
print("screen lit=0")
while not (button_a.was_pressed() or button_b.was_pressed()):
    sleep(10)
print("screen lit=1")
while not button_b.was_pressed():
    sleep(10)
print("ask what=more")
sleep(9999)
"""
    assert bitjack("run", script(source), "--keys", "1s B").lines[-1] == "ask what=more"
