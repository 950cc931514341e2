"""Keeps board time in step with real time."""

import time
from collections.abc import Callable

STEP_MS = 10
MOST_LAG_MS = 200  # a longer lag is forgotten, or the game would race to catch up


class Pace:
    def __init__(
        self, run: Callable[[float], None], wall: Callable[[], float] = time.monotonic
    ) -> None:
        self._run = run
        self._wall = wall
        self._level_at = wall()  # the moment on the wall clock that board time has reached

    def catch_up(self, budget_s: float) -> None:
        """Run the board up to now, but give up after `budget_s` so that the caller stays awake."""
        start = self._wall()
        self._level_at = max(self._level_at, start - MOST_LAG_MS / 1000)
        while self._level_at < start and self._wall() < start + budget_s:
            self._step(STEP_MS)

    def run(self, ms: float) -> None:
        """Run the board for `ms`, no sooner than it is due."""
        self._level_at = max(self._level_at, self._wall() - MOST_LAG_MS / 1000)
        time.sleep(max(0, self._level_at - self._wall()))
        self._step(ms)

    def _step(self, ms: float) -> None:
        self._run(ms)
        self._level_at += ms / 1000
