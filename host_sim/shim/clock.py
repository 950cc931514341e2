"""Virtual time, and the hand-over between the host and the program.

The program runs in a greenlet of its own. Whatever takes time on a board calls `spend`, which only
adds to a number until it reaches the host's deadline. There it switches back to the host, and the
next `run_until` carries on from that very spot.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NoReturn

import greenlet

TICK_MS = 6  # the runtime's timer, which paces animations and music
SENSOR_MS = 0.1  # ten times a V2's, so that a loop that only polls one is cheap for the host

# What an interrupt does on a board. It yields each board time at which it wants to go on.
Task = Iterator[float]


class PowerOff(GeneratorExit):
    """Unwinds a program. As a GeneratorExit it also ends its half-used generators quietly."""


class Clock:
    """One life of a program, from a reset to the next. Times are milliseconds of board time."""

    def __init__(self, now: float, reset_ms: float) -> None:
        self.now = now
        self.reset_ms = reset_ms
        self.powered = True
        # The host touches buttons, serial and radio only between runs, so their drivers look then.
        self.on_resume: list[Callable[[], None]] = []
        self.on_power_off: list[Callable[[], None]] = []
        self._resting = False
        self._woke_ms = now
        self._deadline = now
        self._horizon = now  # the time of the next task or deadline
        self._tasks: dict[object, tuple[float, Task]] = {}
        self._next_task_ms = inf
        self._program: greenlet.greenlet | None = None
        self._request: Exception | None = None

    # The host's side.

    def load(self, main: Callable[[], NoReturn]) -> None:
        self._main = main

    def run_until(self, deadline: float) -> None:
        """Run the program up to `deadline`. If it calls `stop` first, raise what it asked for."""
        if not self.powered:
            self.now = deadline
            return
        self._deadline = deadline
        self._horizon = min(deadline, self._next_task_ms)
        for look in self.on_resume:
            look()
        self._host = greenlet.getcurrent()
        if self._program is None:  # made late, since it belongs to the thread that makes it
            self._program = greenlet.greenlet(self._main)
        self._program.switch()
        if self._request is not None:
            self.power_off()
            raise self._request

    def busy_ms(self) -> float:
        return 0.0 if self._resting or not self.powered else self.now - self._woke_ms

    def power_off(self) -> None:
        """End the program where it stands. None of its handlers get to run."""
        if not self.powered:
            return
        self._cut_power()
        if self._program:
            # Another thread's greenlet cannot be entered. It goes when that thread ends.
            with suppress(PowerOff, greenlet.error, ValueError):
                self._program.parent = greenlet.getcurrent()
                self._program.throw(PowerOff)

    def _cut_power(self) -> None:
        self.powered = False
        self._horizon = -inf
        for notify in self.on_power_off:
            notify()

    # The program's side.

    def uptime(self) -> float:
        return self.now - self.reset_ms

    def note_polling(self) -> None:
        """The program has looked at an input or the time, so it is waiting rather than stuck."""
        self._woke_ms = self.now

    def read_sensor(self) -> None:
        self.spend(SENSOR_MS)
        self.note_polling()

    def spend(self, ms: float) -> None:
        """Let `ms` pass in work."""
        target = self.now + ms
        while target >= self._horizon:
            self._cross_horizon()
        if target > self.now:  # a task may have overrun it
            self.now = target

    def sleep(self, ms: float) -> None:
        """Let `ms` pass at rest."""
        self.wait_for(lambda: False, ms)

    def wait_for(self, condition: Callable[[], object], timeout_ms: float = inf) -> None:
        """Rest until a task or the host makes `condition` true."""
        target = self.now + timeout_ms
        was_resting, self._resting = self._resting, True  # a callback may sleep inside a sleep
        try:
            while not condition():
                if target < self._horizon:
                    self.now = max(self.now, target)
                    return
                self._cross_horizon()
        finally:
            self._resting = was_resting
            self._woke_ms = self.now

    def hang(self) -> NoReturn:
        """Do nothing more until a reset, not even in the background."""
        self.on_resume.clear()
        self._tasks.clear()
        self._plan()
        while True:
            self.sleep(inf)

    def stop(self, request: Exception) -> NoReturn:
        """End the program and raise `request` in the host, where the program cannot catch it."""
        self._request = request
        self._hand_over()
        raise PowerOff

    def _cross_horizon(self) -> None:
        """Go to the next thing that happens: a task's turn, or the host's."""
        if not self.powered or greenlet.getcurrent() is not self._program:
            raise PowerOff  # the second case is a finalizer, which a board would never run
        self.now = max(self.now, self._horizon)
        if self._next_task_ms <= self._deadline:
            self._run_next_task()
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        try:
            self._host.switch()
        except greenlet.GreenletExit:  # the board was dropped without `close`
            self._cut_power()
            raise

    # Background tasks. Each owner has one at most.

    def start(self, owner: object, task: Task) -> None:
        """Run `task` up to its first yield, in place of the owner's last one."""
        self.cancel(owner)
        if (due := next(task, None)) is not None:
            self._tasks[owner] = (due, task)
            self._plan()

    def cancel(self, owner: object) -> None:
        if self._tasks.pop(owner, None):
            self._plan()

    def is_busy(self, owner: object) -> bool:
        return owner in self._tasks

    def finish(self, owner: object) -> None:
        """Wait for the owner's task to end. Ctrl-C ends it early."""
        try:
            self.wait_for(lambda: owner not in self._tasks)
        except KeyboardInterrupt:
            self.cancel(owner)
            raise

    def tick_after(self, ms: float, period: int = TICK_MS) -> float:
        """Return the time of the first timer tick that is more than `ms` from now."""
        # The tiny addition stops a rounding error from counting the same tick twice.
        return self.reset_ms + ((self.uptime() + ms + 1e-6) // period + 1) * period

    def _run_next_task(self) -> None:
        for owner, (due, task) in self._tasks.items():
            if due == self._next_task_ms:
                return self.start(owner, task)
        return None

    def _plan(self) -> None:
        self._next_task_ms = min([due for due, _ in self._tasks.values()], default=inf)
        self._horizon = min(self._deadline, self._next_task_ms)
