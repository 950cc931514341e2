"""Pressing, waiting and keeping time."""

import pytest

from host_sim.devices import Buttons, Inputs, SerialLink
from host_sim.driver import Driver, LineReader, LockStep, NoAnswer
from host_sim.lines import LONGEST_LINE
from host_sim.pace import MOST_LAG_MS, Pace
from host_sim.press_queue import MOST_WAITING, PressQueue
from host_sim.shim import ShimBoard


def test_a_driver_answers_prompts(echo):
    with ShimBoard({"main.py": echo.read_bytes()}) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        assert driver.answer("B AB") == "ask what=key"
        assert driver.lines[1::2] == ["got 1 B", "got 2 AB"]
        with pytest.raises(NoAnswer, match="got 2 AB"):
            driver.wait_for("ask", timeout_ms=500)


def test_the_other_boards_run_while_one_is_driven(echo):
    files = {"main.py": echo.read_bytes()}
    with ShimBoard(files) as one, ShimBoard(files) as other:
        clock = LockStep([one, other])
        gaps = []
        clock.watchers.append(lambda: gaps.append(abs(one.now_ms - other.now_ms)))
        clock.driver(one).press("A")
        assert other.now_ms == pytest.approx(clock.now_ms) and clock.now_ms > 0
        assert max(gaps) < 1


def test_lines_may_come_in_pieces_or_never_end():
    link = SerialLink()
    reader = LineReader(link)
    link.emit(b"\0caf\xc3")
    assert reader.read() == []
    link.emit(b"\xa9\r\n" + b"x" * (LONGEST_LINE + 2))
    assert reader.read() == ["café", "x" * LONGEST_LINE]
    assert reader.break_off() == "xx"
    assert reader.unfinished == ""


def test_a_key_held_down_makes_only_so_many_presses():
    buttons = Buttons()
    presses = PressQueue(buttons, Inputs(buttons, SerialLink()))
    for _ in range(500):
        presses.tap("A")
    levels = ""
    for now in range(0, 20_000, 10):
        presses.update(now)
        levels += "#" if buttons.a else " "
    assert levels.split() == ["#" * 10] * MOST_WAITING


class SlowBoard:
    """Uses up `cost` seconds of a pretend wall clock for each second of its own."""

    def __init__(self, cost):
        self.cost, self.wall, self.ms = cost, 0.0, 0
        self.pace = Pace(self.run, lambda: self.wall)

    def run(self, ms):
        self.ms += ms
        self.wall += ms / 1000 * self.cost


def test_board_time_follows_the_wall_clock():
    board = SlowBoard(cost=0)
    for frame in range(1, 301):
        board.wall = frame / 30
        board.pace.catch_up(0.03)
    assert board.ms == pytest.approx(10_000, abs=10)


def test_a_slow_board_hands_back_control_and_never_races_afterwards():
    board = SlowBoard(cost=5)
    board.wall = 60
    board.pace.catch_up(0.03)
    assert board.ms == 10
    board.cost = 0
    board.pace.catch_up(0.03)
    assert board.ms <= MOST_LAG_MS + 20
