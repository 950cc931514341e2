"""The `audio` module. Nothing is heard: a sound takes its time, and has a caption."""

from collections.abc import Iterator
from typing import Any

from host_sim.shim.api.music import MicroBitSpeaker
from host_sim.shim.api.pins import check_optional_pin
from host_sim.shim.api.sounds import (
    FRAME_SAMPLES,
    SOUND_MS,
    AudioFrame,
    MicroBitSound,
    MicroBitSoundEffect,
)
from host_sim.shim.clock import Clock, Task

FRAME_MS = 1000 * FRAME_SAMPLES / 7812
SOME_PITCH_HZ = 440  # for a sound that has no one pitch


class Audio:
    AudioFrame = AudioFrame
    SoundEffect = MicroBitSoundEffect

    def __init__(self, clock: Clock, speaker: MicroBitSpeaker) -> None:
        self._clock = clock
        self._speaker = speaker

    def play(
        self, source: Any, wait: bool = True, pin: object = None, return_pin: object = None
    ) -> None:
        check_optional_pin(pin)
        if return_pin is not None:
            raise ValueError("return_pin not supported")
        if isinstance(source, MicroBitSoundEffect):
            source = [source]
        if isinstance(source, MicroBitSound):
            task = self._sound(SOUND_MS[source._name], f"({source._name})")
        elif isinstance(source, list | tuple) and source and _are_effects(source):
            task = self._sound(sum(effect.duration for effect in source), "(a sound effect)")
        else:
            task = self._frames(iter(source))
        self._speaker._play(self, task, wait)

    def is_playing(self) -> bool:
        return self._clock.is_busy(self)

    def stop(self) -> None:
        if self.is_playing():
            self._clock.cancel(self)
            self._speaker._sound(0)

    def _speak(self, ms: float, caption: str) -> None:
        self._speaker._play(object(), self._sound(ms, caption), wait=True)

    def _sound(self, ms: float, caption: str) -> Task:
        self._speaker._sound(SOME_PITCH_HZ, caption)
        yield self._clock.now + ms
        self._speaker._sound(0)

    def _frames(self, frames: Iterator[object]) -> Task:
        self._speaker._sound(SOME_PITCH_HZ)
        due = self._clock.now
        try:
            for frame in frames:
                if not isinstance(frame, AudioFrame):
                    raise TypeError("not an AudioFrame")
                due = max(due + FRAME_MS, self._clock.now)
                yield due
        except Exception:
            self._speaker._sound(0)
            raise
        self._speaker._sound(0)


def _are_effects(items: list[object] | tuple[object, ...]) -> bool:
    return all(isinstance(item, MicroBitSoundEffect) for item in items)
