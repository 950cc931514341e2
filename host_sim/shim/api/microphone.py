"""`microbit.microphone` and `SoundEvent`."""

from host_sim.devices import Inputs
from host_sim.shim.clock import Clock, Task
from host_sim.shim.events import Events
from host_sim.shim.language.values import as_int

LISTEN_MS = 12
EVENTS_KEPT = 8


class MicroBitSoundEvent:
    LOUD: "MicroBitSoundEvent"
    QUIET: "MicroBitSoundEvent"

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"SoundEvent('{self._name}')"


LOUD = MicroBitSoundEvent.LOUD = MicroBitSoundEvent("loud")
QUIET = MicroBitSoundEvent.QUIET = MicroBitSoundEvent("quiet")


class MicroBitMicrophone:
    """Listens from its first use. Each event must be followed by the other before it repeats."""

    def __init__(self, clock: Clock, inputs: Inputs) -> None:
        self._clock = clock
        self._inputs = inputs
        self._thresholds = {LOUD: 143, QUIET: 115}
        self._events = Events[MicroBitSoundEvent](EVENTS_KEPT)
        self._current = QUIET
        self._reported: MicroBitSoundEvent | None = None
        self._level = 0

    def sound_level(self) -> int:
        self._clock.read_sensor()
        if not self._clock.is_busy(self):
            self._clock.start(self, self._listen())
        return self._level

    def set_threshold(self, event: MicroBitSoundEvent, value: int, /) -> None:
        thresholds = self._thresholds
        thresholds[_known(event)] = as_int(value)
        if thresholds[QUIET] > thresholds[LOUD]:
            thresholds[QUIET if event is LOUD else LOUD] = value + (-5 if event is LOUD else 5)
        if self._reported is event:
            self._reported = None
        self.sound_level()

    def current_event(self) -> MicroBitSoundEvent:
        self.sound_level()
        return self._current

    def is_event(self, event: MicroBitSoundEvent, /) -> bool:
        return _known(event) is self.current_event()

    def was_event(self, event: MicroBitSoundEvent, /) -> bool:
        self.sound_level()
        return self._events.happened(_known(event))

    def get_events(self) -> tuple[MicroBitSoundEvent, ...]:
        self.sound_level()
        return self._events.take()

    def _listen(self) -> Task:
        while True:
            level = self._level = self._inputs.sound_level(self._clock.now)
            yield self._clock.now + LISTEN_MS
            heard = LOUD if level > self._thresholds[LOUD] else None
            heard = QUIET if level < self._thresholds[QUIET] else heard
            if heard and heard is not self._reported:
                self._current = self._reported = heard
                self._events.add(heard)


def _known(event: object) -> MicroBitSoundEvent:
    if not isinstance(event, MicroBitSoundEvent):
        raise ValueError("invalid sound")
    return event
