"""Presses one board's `--keys`, each when the program is ready for it."""

from collections.abc import Iterator, Sequence

from bitjack.errors import UserError
from bitjack.play.activity import STUCK_MS, describe_stuck
from bitjack.play.key_script import Setting, Step, Wait
from bitjack.play.piped import START_MS
from bitjack.play.simulated_board import SimulatedBoard

LAST_LOOK_MS = 500  # a program that never asks gets this long to answer the last key
ACTION_MS = 800  # the longest gesture, and time to recognise its end
WAKING_MS = 2000


class KeyPlayer:
    """It never blocks, so that several boards can be played at once."""

    def __init__(self, board: SimulatedBoard, pause_ms: float, timeout_ms: float) -> None:
        self._board = board
        self._pause_ms = pause_ms
        self._timeout_ms = timeout_ms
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
        if not steps or (self._board.transcript.asks and not isinstance(steps[-1], Setting)):
            yield from self._await_ask("after the last key" if steps else "to stop at")
        else:
            yield from self._rest(LAST_LOOK_MS)

    def _set(self, setting: Setting) -> Iterator[bool]:
        """A slider or a switch moves at once. Anything else waits until it can be noticed."""
        board, control = self._board, setting.control
        if control.kind in ("slider", "switch"):
            board.hardware.inputs.set(control.name, setting.value)
            return
        deadline = board.now_ms + self._timeout_ms
        part = "tilt" if control.part == "gestures" else control.part
        while not board.would_notice(part) or board.now_ms < START_MS:
            if board.transcript.ended or board.now_ms >= deadline:
                raise UserError(
                    f"the program never looked for {control.name.upper()}: leave it out"
                )
            yield True
        board.hardware.inputs.set(control.name, setting.value)
        yield from self._rest(ACTION_MS)

    def _wake_screen(self) -> Iterator[bool]:
        """A press that wakes a dark OLED does nothing else, so it is not one of the keys."""
        if not self._board.transcript.game.screen_lit:
            yield from self._press("A")
            deadline = self._board.now_ms + WAKING_MS
            while not self._board.transcript.game.screen_lit and self._board.now_ms < deadline:
                yield True

    def _press(self, buttons: str) -> Iterator[bool]:
        self._answered = self._board.transcript.asks
        self._board.tap(buttons)
        while self._board.presses.busy:
            yield True

    def _rest(self, ms: float) -> Iterator[bool]:
        until = self._board.now_ms + ms
        while self._board.now_ms < until:
            yield True

    def _await_ask(self, purpose: str) -> Iterator[bool]:
        board = self._board
        deadline = board.now_ms + self._timeout_ms
        while board.transcript.asks == self._answered:
            if board.transcript.ended:
                raise _no_ask("the program ended", purpose)
            if board.now_ms >= deadline:
                if board.stuck_ms >= STUCK_MS:
                    raise UserError(describe_stuck(board.stuck_ms))
                raise _no_ask(f"{self._timeout_ms / 1000:g} s passed", purpose)
            yield True


def _no_ask(what_happened: str, purpose: str) -> UserError:
    return UserError(
        f'{what_happened} with no "ask" line {purpose}: for a program that does not ask, '
        'time the keys, as in --keys "1s A 2s"'
    )
