"""The shim's speed on this computer."""

import time
from collections.abc import Iterator

from bench.figures import Figure
from bitjack.build.gather import program
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard

ROUNDS = 100


def measure(seed: int) -> Iterator[Figure]:
    for edition, full in (("lean", False), ("full", True)):
        source = program(Settings(), full=full).files()
        with ShimBoard({}, Hardware.create(seed=seed), rom=source) as board:
            driver = Driver(board)
            driver.wait_for("ask")
            started, board_started = time.process_time(), board.now_ms
            for _ in range(ROUNDS):
                while driver.answer("B") != "ask what=bet":
                    pass
            seconds = time.process_time() - started
            speed = (board.now_ms - board_started) / 1000 / seconds
        yield Figure(f"{edition} edition: rounds a CPU-second", ROUNDS / seconds)
        yield Figure(f"{edition} edition: speed against real time", speed, "times", at_least=1)
