"""Board time, and the alarms that peripherals set in it."""

from collections.abc import Callable

# A tick is half a cycle of the faster chip, so that 1.5 cycles is a whole number of them.
TICKS_PER_US = 128
TICKS_PER_MS = 1000 * TICKS_PER_US
TICKS_PER_SECOND = 1000 * TICKS_PER_MS
NEVER = 1 << 80

Action = Callable[[], None]


class AlarmClock:
    """Counts ticks. An action has at most one alarm: setting it again moves it."""

    def __init__(self) -> None:
        self.now = 0
        self.next_alarm = NEVER
        self.busy_waited = False
        self._alarms: dict[Action, int] = {}

    @property
    def now_ms(self) -> float:
        return self.now / TICKS_PER_MS

    def at(self, when: int, action: Action) -> None:
        self._alarms[action] = when
        self.next_alarm = min(self._alarms.values())

    def after(self, ticks: int, action: Action) -> None:
        self.at(self.now + ticks, action)

    def is_set(self, action: Action) -> bool:
        return action in self._alarms

    def cancel(self, action: Action) -> None:
        if self._alarms.pop(action, None) is not None:
            self.next_alarm = min(self._alarms.values(), default=NEVER)

    def cancel_all(self) -> None:
        self._alarms.clear()
        self.next_alarm = NEVER

    def ring(self) -> None:
        """Run every action whose time has come, earliest first."""
        while self.next_alarm <= self.now:
            action = min(self._alarms, key=self._alarms.__getitem__)
            self.cancel(action)
            action()

    def busy_wait(self, action: Action) -> None:
        """A driver is polling for `action`: skip the wait rather than emulate it.

        The skip stops at any earlier alarm, so that interrupts still arrive on time.
        """
        when = self._alarms.get(action)
        if when is None:
            return
        self.busy_waited = True
        self.now = max(self.now, self.next_alarm)
        if when <= self.now:
            self.cancel(action)
            action()
