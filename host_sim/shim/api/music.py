"""The `music` module and `microbit.speaker`."""

import itertools
import re
from collections.abc import Iterable

from host_sim.devices import Speaker
from host_sim.shim.api.pins import check_optional_pin
from host_sim.shim.api.tunes import TUNES
from host_sim.shim.clock import Clock, Task
from host_sim.shim.language.values import as_bytes, as_int

GAP_MS = 10  # of silence at the end of each note
NOTE = re.compile(rb"(?P<letter>.?)(?P<accidental>[#b]?)(?P<octave>\d?):?(?P<ticks>\d{0,2})")
SEMITONES_FROM_A = {b"c": -9, b"d": -7, b"e": -5, b"f": -4, b"g": -2, b"a": 0, b"b": 2}
ACCIDENTALS = {b"#": 1, b"b": -1, b"": 0}


class MicroBitSpeaker:
    """Lets a note through to the device while it is on and the volume is up."""

    def __init__(self, clock: Clock, device: Speaker) -> None:
        self._clock = clock
        self._device = device
        self._on = self._loud = True
        self._sound(0)

    def on(self) -> None:
        self._on = True
        self._sound(self._hz)

    def off(self) -> None:
        self._on = False
        self._sound(self._hz)

    def _set_volume(self, volume: int, /) -> None:
        self._loud = as_int(volume) > 0
        self._sound(self._hz)

    def _sound(self, hz: int, caption: str = "") -> None:
        self._hz = hz
        self._device.play(hz if self._on and self._loud else 0, caption)

    def _play(self, owner: object, task: Task, wait: bool) -> None:
        """Start a task that makes sounds. Ctrl-C silences one that is being waited for."""
        self._clock.start(owner, task)
        if wait:
            try:
                self._clock.finish(owner)
            except KeyboardInterrupt:
                self._sound(0)
                raise


class Music:
    """One tune at a time, played by the 6 ms timer whether or not the program waits."""

    def __init__(self, clock: Clock, speaker: MicroBitSpeaker) -> None:
        self._clock = clock
        self._sound = speaker._sound
        self._play = speaker._play
        self.reset()
        vars(self).update(TUNES)

    def reset(self) -> None:
        self._bpm = 120
        self._ticks_per_beat = 4

    def get_tempo(self) -> tuple[int, int]:
        return self._bpm, self._ticks_per_beat

    def set_tempo(self, *, ticks: int = 0, bpm: int = 0) -> None:
        self._ticks_per_beat = as_int(ticks) or self._ticks_per_beat
        self._bpm = as_int(bpm) or self._bpm

    def stop(self, pin: object = None, /) -> None:
        check_optional_pin(pin)
        self._clock.cancel(self)
        self._sound(0)

    def play(
        self, music: object, pin: object = None, wait: bool = True, loop: bool = False
    ) -> None:
        check_optional_pin(pin)
        if isinstance(music, str | bytes):
            music = [music]
        if not isinstance(music, list | tuple):
            raise TypeError(f"object '{type(music).__name__}' isn't a tuple or list")
        notes = [as_bytes(note) for note in music]
        self._play(self, self._tune(itertools.cycle(notes) if loop else notes), wait)

    def pitch(
        self, frequency: int, duration: int = -1, pin: object = None, wait: bool = True
    ) -> None:
        check_optional_pin(pin)
        frequency = max(as_int(frequency), 0)  # a V2 takes a negative one without complaint
        if as_int(duration) < 0:
            self._clock.cancel(self)
            self._sound(frequency)
        else:
            self._play(self, self._note(frequency, duration), wait)

    def _tune(self, notes: Iterable[bytes]) -> Task:
        """Octave and length carry over from note to note."""
        octave = ticks = 4
        yield self._clock.tick_after(0)
        for note in notes:
            parts = NOTE.match(note)
            assert parts  # every part is optional
            octave = int(parts["octave"] or octave)
            ticks = int(parts["ticks"] or ticks)
            length_ms = 60_000 // self._bpm // self._ticks_per_beat * ticks
            hz = pitch_of(parts["letter"].lower(), parts["accidental"], octave)
            yield from self._note(hz, max(length_ms - GAP_MS, GAP_MS))

    def _note(self, hz: int, ms: int) -> Task:
        self._sound(hz)
        yield self._clock.tick_after(max(ms - 1, 0))
        self._sound(0)
        yield self._clock.tick_after(GAP_MS - 1)


def pitch_of(letter: bytes, accidental: bytes, octave: int) -> int:
    """Return a note's pitch in Hz, or 0 for a rest."""
    if letter not in SEMITONES_FROM_A:
        return 0
    semitones = SEMITONES_FROM_A[letter] + ACCIDENTALS[accidental]
    return round(440 * 2 ** (octave - 4 + semitones / 12))
