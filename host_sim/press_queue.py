"""Turns taps, however quickly they come, into presses that a board will notice."""

from collections import deque

from host_sim.devices import Buttons, Inputs
from host_sim.driver import PRESS_MS, RELEASE_MS

MOST_WAITING = 10  # a key held down repeats for ever, and must not play on for long afterwards


class PressQueue:
    """Unlike `Driver.press` this never waits: call `update` as board time passes."""

    def __init__(self, buttons: Buttons, inputs: Inputs) -> None:
        self._inputs = inputs
        self._touching = ""
        self._buttons = buttons
        self._waiting: deque[str] = deque()
        self._holding = False
        self._next_change_ms = 0.0

    @property
    def busy(self) -> bool:
        return self._holding or bool(self._waiting)

    def tap(self, names: str) -> None:
        """Each of `names` is A, B, L for the logo, or the number of a pin to touch."""
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(names)

    def clear(self) -> None:
        """Let go, and forget the taps that are waiting."""
        self._waiting.clear()
        self._holding = False
        self._hold("")

    def update(self, now_ms: float) -> None:
        if now_ms < self._next_change_ms or not self.busy:
            return
        self._hold("" if self._holding else self._waiting.popleft())
        self._holding = not self._holding
        self._next_change_ms = now_ms + (PRESS_MS if self._holding else RELEASE_MS)

    def _hold(self, names: str) -> None:
        pins = "".join(filter(str.isdigit, names))
        for pin in self._touching + pins:
            self._inputs.set(f"touch{pin}", pin in pins)
        self._touching = pins
        self._buttons.hold("".join(filter(str.isalpha, names)))
