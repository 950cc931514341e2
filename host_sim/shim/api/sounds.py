"""What `audio.play` takes: a built-in `Sound`, a `SoundEffect`, or a series of `AudioFrame`."""

from typing import Self

from host_sim.shim.language.values import as_bytes, as_int

FRAME_SAMPLES = 32
SILENCE = 128

# How long each lasts on the emulated V2. The runtime varies some of them a little at random.
SOUND_MS = {
    "giggle": 1490,
    "happy": 1260,
    "hello": 510,
    "mysterious": 4390,
    "sad": 1650,
    "slide": 1200,
    "soaring": 8010,
    "spring": 2310,
    "twinkle": 6710,
    "yawn": 2780,
}


class MicroBitSound:
    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"Sound('{self._name}')"


for _name in SOUND_MS:
    setattr(MicroBitSound, _name.upper(), MicroBitSound(_name))


class MicroBitSoundEffect:
    WAVEFORM_SINE, WAVEFORM_SAWTOOTH, WAVEFORM_TRIANGLE, WAVEFORM_SQUARE, WAVEFORM_NOISE = range(5)
    FX_NONE, FX_VIBRATO, FX_TREMOLO, FX_WARBLE = range(4)
    SHAPE_LINEAR, SHAPE_CURVE, SHAPE_LOG = 1, 2, 18

    # Each setting's highest value, and where the runtime's own text form has its digits.
    _SETTINGS = {
        "freq_start": (9999, slice(5, 9)),
        "freq_end": (9999, slice(18, 22)),
        "duration": (9999, slice(9, 13)),
        "vol_start": (255, slice(1, 5)),
        "vol_end": (255, slice(26, 30)),
        "waveform": (9, slice(0, 1)),
        "fx": (99, slice(34, 36)),
        "shape": (99, slice(13, 15)),
    }

    def __init__(
        self,
        freq_start: int = 500,
        freq_end: int = 2500,
        duration: int = 500,
        vol_start: int = 255,
        vol_end: int = 0,
        waveform: int = WAVEFORM_SQUARE,
        fx: int = FX_NONE,
        shape: int = SHAPE_LOG,
    ) -> None:
        self.freq_start, self.freq_end, self.duration = freq_start, freq_end, duration
        self.vol_start, self.vol_end = vol_start, vol_end
        self.waveform, self.fx, self.shape = waveform, fx, shape

    def __setattr__(self, name: str, value: int) -> None:
        if name not in self._SETTINGS:
            raise AttributeError(f"'MicroBitSoundEffect' object has no attribute '{name}'")
        highest, _ = self._SETTINGS[name]
        if not 0 <= as_int(value) <= highest:
            raise ValueError(f"maximum value is {highest}")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"SoundEffect({', '.join(map(str, vars(self).values()))})"

    def __str__(self) -> str:
        settings = (f"{name}={self._spell(name, value)}" for name, value in vars(self).items())
        return f"SoundEffect({', '.join(settings)})"

    def copy(self) -> Self:
        return type(self)(**vars(self))

    @classmethod
    def _from_string(cls, text: str, /) -> Self:
        values = {name: int(text[digits] or 0) for name, (_, digits) in cls._SETTINGS.items()}
        for name in ("vol_start", "vol_end"):
            values[name] = min(255, round(values[name] * 255 / 1023))
        return cls(**values)

    def _spell(self, setting: str, value: int) -> str:
        names = (name for name in dir(self) if name.startswith(setting.upper()))
        return next((name for name in names if getattr(self, name) == value), str(value))


class AudioFrame(bytearray):
    """It extends bytearray so that `readinto` and the radio can fill it."""

    def __init__(self) -> None:
        super().__init__([SILENCE] * FRAME_SAMPLES)

    def __getitem__(self, index: int) -> int:  # type: ignore[override]
        return super().__getitem__(_within_frame(index))

    def __setitem__(self, index: int, value: int) -> None:  # type: ignore[override]
        if not 0 <= as_int(value) <= 255:
            raise ValueError("value out of range")
        super().__setitem__(_within_frame(index), value)

    def __repr__(self) -> str:
        return "<AudioFrame>"

    __str__ = __repr__

    def copyfrom(self, other: object, /) -> None:
        data = as_bytes(other)[:FRAME_SAMPLES]
        memoryview(self)[: len(data)] = data

    def __iadd__(self, other: "AudioFrame") -> Self:  # type: ignore[override]
        return self._mix(1, other, 1)

    def __isub__(self, other: "AudioFrame") -> Self:
        return self._mix(1, other, -1)

    def __imul__(self, gain: float) -> Self:  # type: ignore[override]
        return self._mix(gain, self, 0)

    def __add__(self, other: "AudioFrame") -> "AudioFrame":  # type: ignore[override]
        return AudioFrame().__iadd__(self).__iadd__(other)

    def __sub__(self, other: "AudioFrame") -> "AudioFrame":
        return AudioFrame().__iadd__(self).__isub__(other)

    def __mul__(self, gain: float) -> "AudioFrame":  # type: ignore[override]
        return AudioFrame().__iadd__(self).__imul__(gain)

    def _mix(self, gain: float, other: "AudioFrame", sign: int) -> Self:
        if not isinstance(other, AudioFrame):
            raise TypeError(f"unsupported types: 'AudioFrame', '{type(other).__name__}'")
        mixed = (
            SILENCE + (ours - SILENCE) * gain // 1 + (theirs - SILENCE) * sign
            for ours, theirs in zip(bytes(self), bytes(other), strict=True)
        )
        self.copyfrom(bytes(int(max(0, min(255, sample))) for sample in mixed))
        return self


def _within_frame(index: int) -> int:
    if not 0 <= as_int(index) < FRAME_SAMPLES:
        raise ValueError("index out of bounds")
    return index
