"""Holds buttons for as long as a person does, but always long enough for the board to notice."""

from collections import deque

from host_sim.devices import Buttons
from host_sim.press_queue import MOST_WAITING

SHORTEST_MS = 60  # of a press, and of the gap after it


class HeldButtons:
    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self._held: set[str] = set()
        self._waiting: deque[set[str]] = deque()
        self._pressed_ms = self._released_ms = -float(SHORTEST_MS)

    def hold(self, names: str) -> None:
        if len(self._waiting) >= 2 * MOST_WAITING:
            self._waiting.pop()  # drop an older change: losing the last could leave a button down
        self._waiting.append(set(names))

    def update(self, now_ms: float) -> None:
        while self._waiting:
            releases = bool(self._held - self._waiting[0])
            if now_ms - (self._pressed_ms if releases else self._released_ms) < SHORTEST_MS:
                return
            if releases:
                self._released_ms = now_ms
            if self._waiting[0] - self._held:
                self._pressed_ms = now_ms
            self._held = self._waiting.popleft()
            self._buttons.hold("".join(self._held))
