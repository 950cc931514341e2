"""Running without the interface: presses the `--keys`, and prints what the boards print."""

import argparse
import io
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bitjack.console import note
from bitjack.errors import UserError
from bitjack.play.activity import STUCK_MS, describe_stuck
from bitjack.play.key_player import KeyPlayer
from bitjack.play.key_script import Step
from bitjack.play.piped import PipedInput, is_piped
from bitjack.play.simulated_board import SimulatedBoard
from host_sim.driver import TIMEOUT_MS, LockStep
from host_sim.pace import Pace
from host_sim.port import VirtualPort
from host_sim.signals import on_ending_signals

RECORDING_PAUSE_S = 1  # with no time to think, a recording is too quick to follow
READER_WAIT_S = 20


def run(
    boards: Sequence[SimulatedBoard],
    clock: LockStep,
    ports: Sequence[VirtualPort],
    scripts: Sequence[Sequence[Step]] | None,
    args: argparse.Namespace,
) -> None:
    """Run for `--seconds`, or until the keys or the piped input are used up, or else for ever."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=bool(ports))
    for board in boards:
        for remark in board.remarks:
            note(board.label + remark)
    if ports and scripts is not None and args.seconds is None:
        _await_reader(ports)
    # Somebody at a port expects a board that runs at its real speed.
    advance = Pace(clock.run).run if ports else clock.run
    try:
        with _stopping_between_steps(clock):
            _play(boards, clock, advance, _players(boards, scripts, args), args)
    except UserError:
        _report_crash(boards)  # a crash explains a missing "ask" line, so it is reported instead
        raise
    finally:
        _print_lines(boards)
        for board in boards:
            if board.transcript.unfinished_line and not board.transcript.ended:
                print(board.label + board.transcript.unfinished_line)
    _report_crash(boards)
    stuck_ms = max(board.stuck_ms for board in boards)
    if stuck_ms > min(STUCK_MS, clock.now_ms / 2):  # a V2 sleeps for some of its first 400 ms
        note(describe_stuck(stuck_ms))


def _players(
    boards: Sequence[SimulatedBoard],
    scripts: Sequence[Sequence[Step]] | None,
    args: argparse.Namespace,
) -> list[Iterator[bool]]:
    if scripts is None:
        return []
    pause_s = RECORDING_PAUSE_S * bool(args.record) if args.pause is None else args.pause
    # At a shared table, an ask may have to wait until somebody else has been timed out.
    timeout_ms = TIMEOUT_MS * min(len(boards), 3) if args.seconds is None else math.inf
    return [
        KeyPlayer(board, pause_s * 1000, timeout_ms).play(steps)
        for board, steps in zip(boards, scripts, strict=True)
        if steps or not any(scripts)
    ]


def _play(
    boards: Sequence[SimulatedBoard],
    clock: LockStep,
    advance: Callable[[float], None],
    players: list[Iterator[bool]],
    args: argparse.Namespace,
) -> None:
    end_ms = math.inf if args.seconds is None else args.seconds * 1000
    stop_with_keys = bool(players) and args.seconds is None
    stop_with_input = args.keys is None and args.seconds is None and not args.serial
    piped = PipedInput(boards[0]) if is_piped() else None
    while True:
        players = [player for player in players if next(player, False)]
        if clock.now_ms >= end_ms or (stop_with_keys and not players):
            break
        if piped:
            if stop_with_input and piped.finished:
                break
            piped.pump(clock.step_ms)
        advance(min(clock.step_ms, end_ms - clock.now_ms))
        _print_lines(boards)
        for board in boards:
            if board.fault:
                raise UserError(board.label + board.fault)
    if players:
        raise UserError(f"the keys were not finished after {args.seconds:g} s: give more --seconds")


@contextmanager
def _stopping_between_steps(clock: LockStep) -> Iterator[None]:
    """Hold Ctrl-C and `kill` back to the end of the step, or the program would catch them."""
    caught: list[int] = []

    def stop() -> None:
        if caught:
            raise KeyboardInterrupt

    clock.watchers.append(stop)
    with on_ending_signals(caught.append):
        yield


def _print_lines(boards: Sequence[SimulatedBoard]) -> None:
    """Not through `say`: a program's tabs must stay, and a closed pipe must end the run."""
    for board in boards:
        for line in board.transcript.take_lines():
            print(board.label + line)
        for caption in board.take_captions():
            note(f"{board.label}the speaker: {caption}")


def _await_reader(ports: Sequence[VirtualPort]) -> None:
    """Otherwise the keys would be used up before anybody could open the serial port."""
    note(f"waiting up to {READER_WAIT_S} s for it to be opened")
    deadline = time.monotonic() + READER_WAIT_S
    while not any(port.ready for port in ports) and time.monotonic() < deadline:
        time.sleep(0.02)
        for port in ports:
            port.pump()


def _report_crash(boards: Sequence[SimulatedBoard]) -> None:
    for board in boards:
        if board.crash:
            raise UserError(f"{board.label}the program crashed: {board.crash}")
