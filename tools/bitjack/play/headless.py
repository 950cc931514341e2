"""Running without the interface: presses the `--keys`, and prints what the boards print."""

import argparse
import io
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bitjack.errors import UserError, printable
from bitjack.play.keys import Setting, Step, Wait
from bitjack.play.piped import START_MS, PipedInput, is_piped
from bitjack.play.simulated_board import STUCK_MS, SimulatedBoard
from host_sim.driver import PATIENCE_MS, LockStep
from host_sim.pace import Pace
from host_sim.port import Port
from host_sim.signals import on_ending_signals

RECORDING_PAUSE_S = 1  # with no time to think, a recording is too quick to follow
LAST_LOOK_MS = 500  # a program that never asks gets this long to answer the last key
READER_WAIT_S = 20
ACTION_MS = 800  # the longest gesture, and time to recognise its end
WAKING_MS = 2000


class KeyScript:
    """Follows one board's keys. It never blocks, so that several can play at once."""

    def __init__(self, board: SimulatedBoard, pause_ms: float, patience_ms: float) -> None:
        self._board = board
        self._pause_ms = pause_ms
        self._patience_ms = patience_ms
        self._answered = 0

    def play(self, steps: Sequence[Step]) -> Iterator[bool]:
        """Yields True whenever board time must pass."""
        timed = False
        for number, step in enumerate(steps, 1):
            if isinstance(step, Wait):
                yield from self._rest(step.ms)
            elif isinstance(step, Setting):
                yield from self._set(step)
                continue
            else:
                if not timed:
                    yield from self._await_ask(f"for key {number} of {len(steps)}")
                    yield from self._rest(self._pause_ms)
                yield from self._wake_screen()
                yield from self._press(step)
            timed = isinstance(step, Wait)
        if steps and isinstance(steps[-1], Wait):
            return
        if not steps or (self._board.asks and not isinstance(steps[-1], Setting)):
            yield from self._await_ask("after the last key" if steps else "to stop at")
        else:
            yield from self._rest(LAST_LOOK_MS)

    def _set(self, setting: Setting) -> Iterator[bool]:
        """A slider or a switch moves at once. Anything else waits until it can be noticed."""
        board, control = self._board, setting.control
        if control.kind in ("slider", "switch"):
            board.hardware.inputs.set(control.name, setting.value)
            return
        deadline = board.now_ms + self._patience_ms
        part = "tilt" if control.part == "gestures" else control.part
        while not board.would_notice(part) or board.now_ms < START_MS:
            if board.ended or board.now_ms >= deadline:
                raise UserError(
                    f"the program never looked for {control.name.upper()}: leave it out"
                )
            yield True
        board.hardware.inputs.set(control.name, setting.value)
        yield from self._rest(ACTION_MS)

    def _wake_screen(self) -> Iterator[bool]:
        """A press that wakes a dark OLED does nothing else, so it is not one of the keys."""
        if not self._board.screen_lit:
            yield from self._press("A")
            deadline = self._board.now_ms + WAKING_MS
            while not self._board.screen_lit and self._board.now_ms < deadline:
                yield True

    def _press(self, buttons: str) -> Iterator[bool]:
        self._answered = self._board.asks
        self._board.tap(buttons)
        while self._board.presses.busy:
            yield True

    def _rest(self, ms: float) -> Iterator[bool]:
        until = self._board.now_ms + ms
        while self._board.now_ms < until:
            yield True

    def _await_ask(self, purpose: str) -> Iterator[bool]:
        board = self._board
        deadline = board.now_ms + self._patience_ms
        while board.asks == self._answered:
            if board.now_ms >= deadline and board.stuck_ms >= STUCK_MS:
                raise UserError(_stuck(board.stuck_ms))
            if board.ended or board.now_ms >= deadline:
                why = (
                    "the program ended" if board.ended else f"{self._patience_ms / 1000:g} s passed"
                )
                raise UserError(
                    f'{why} with no "ask" line {purpose}: for a program that does not ask, '
                    'time the keys, as in --keys "1s A 2s"'
                )
            yield True


def run(
    boards: Sequence[SimulatedBoard],
    clock: LockStep,
    ports: Sequence[Port],
    scripts: Sequence[Sequence[Step]] | None,
    args: argparse.Namespace,
) -> None:
    """Run for `--seconds`, or until the keys or the piped input are used up, or else for ever."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=bool(ports))
    for board in boards:
        for remark in board.remarks:
            print(f"bitjack: {_label(boards, board)}{printable(remark)}", file=sys.stderr)
    if scripts is not None and args.seconds is None:
        _await_reader(ports)
    # Somebody at a port expects a board that runs at its real speed.
    advance = Pace(clock.run).run if ports else clock.run
    try:
        with _stopping_between_steps(clock):
            _play(boards, clock, advance, _players(boards, scripts, args), args)
    except UserError:
        _report_crash(boards)  # the likelier cause
        raise
    finally:
        _print_lines(boards)
        for board in boards:
            if board.unfinished_line and not board.ended:
                print(_label(boards, board) + board.unfinished_line)
    _report_crash(boards)
    stuck_ms = max(board.stuck_ms for board in boards)
    if stuck_ms > min(STUCK_MS, clock.now_ms / 2):  # a V2 sleeps for some of its first 400 ms
        print(f"bitjack: {_stuck(stuck_ms)}", file=sys.stderr)


def _players(
    boards: Sequence[SimulatedBoard],
    scripts: Sequence[Sequence[Step]] | None,
    args: argparse.Namespace,
) -> list[Iterator[bool]]:
    if scripts is None:
        return []
    pause_s = RECORDING_PAUSE_S * bool(args.record) if args.pause is None else args.pause
    # At a shared table, an ask may have to wait until somebody else has been timed out.
    patience_ms = PATIENCE_MS * min(len(boards), 3) if args.seconds is None else math.inf
    return [
        KeyScript(board, pause_s * 1000, patience_ms).play(steps)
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
                raise UserError(_label(boards, board) + board.fault)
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
    for board in boards:
        for line in board.take_lines():
            print(_label(boards, board) + line)
        for caption in board.take_captions():
            print(f"bitjack: {_label(boards, board)}the speaker: {caption}", file=sys.stderr)


def _await_reader(ports: Sequence[Port]) -> None:
    """The keys take only seconds, which would be over before anybody could open the port."""
    if ports:
        print(f"bitjack: waiting up to {READER_WAIT_S} s for it to be opened", file=sys.stderr)
    deadline = time.monotonic() + READER_WAIT_S
    while ports and not any(port.ready for port in ports) and time.monotonic() < deadline:
        time.sleep(0.02)
        for port in ports:
            port.pump()


def _report_crash(boards: Sequence[SimulatedBoard]) -> None:
    for board in boards:
        if board.crash:
            raise UserError(f"{_label(boards, board)}the program crashed: {board.crash}")


def _stuck(ms: float) -> str:
    cause = "stuck in a loop" if ms >= STUCK_MS else "still starting, or stuck in a loop"
    return f"the program has not slept for {ms / 1000:.1f} s: it may be {cause}"


def _label(boards: Sequence[SimulatedBoard], board: SimulatedBoard) -> str:
    return f"[{boards.index(board) + 1}] " if len(boards) > 1 else ""
