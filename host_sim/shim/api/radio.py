"""The `radio` module."""

from collections import deque

from host_sim.devices import Antenna, Packet
from host_sim.shim.clock import Clock
from host_sim.shim.language.values import as_buffer, as_bytes, as_int, as_str, as_text

DEFAULTS = {
    "length": 32,
    "queue": 3,
    "channel": 7,
    "power": 6,
    "address": 0x75626974,
    "group": 0,
    "data_rate": 0,
}
RANGES = {
    "length": range(1, 252),
    "queue": range(1, 255),
    "channel": range(84),
    "power": range(8),
    "address": range(-(2**31), 2**32),
    "group": range(256),
    "data_rate": range(3),
}
TEXT_PREFIX = b"\x01\x00\x01"
QUEUE_OVERHEAD = 6  # bytes kept with each packet: its length, strength and time
SIGNAL_DBM = -50
RAMP_UP_MS = 0.3  # turning from receiving to sending and back
BYTE_MS = 0.008


class Radio:
    RATE_1MBIT = 0
    RATE_2MBIT = 1

    def __init__(self, clock: Clock, antenna: Antenna) -> None:
        self._clock = clock
        self._antenna = antenna
        self._on = False
        self._settings = dict(DEFAULTS)
        self._queue: deque[tuple[bytes, int]] = deque()
        clock.on_resume.append(self._listen)

    def on(self) -> None:
        self._on = True
        self._queue.clear()

    def off(self) -> None:
        self._on = False

    def reset(self) -> None:
        self._settings = dict(DEFAULTS)

    def config(self, *unnamed: object, **changes: int) -> None:
        if unnamed:
            raise TypeError("arguments must be keywords")
        for key, value in changes.items():
            if key not in RANGES:
                raise ValueError(f"unknown argument '{key}'")
            if as_int(value) not in RANGES[key]:
                raise ValueError(f"value out of range for argument '{key}'")
        settings = self._settings | changes
        if any(settings[key] != self._settings[key] for key in ("length", "queue")):
            self._queue.clear()  # the board makes a new buffer
        self._settings = settings

    def send_bytes(self, message: object, /) -> None:
        payload = as_bytes(message)[: self._settings["length"]]
        self._check_on()
        self._clock.spend(RAMP_UP_MS + len(payload) * BYTE_MS)
        self._antenna.transmit(Packet(*self._tuning(), payload))

    def send(self, message: object, /) -> None:
        self.send_bytes(TEXT_PREFIX + as_bytes(as_text(message)))

    def receive_full(self) -> tuple[bytes, int, int] | None:
        self._check_on()
        if not self._queue:
            return None
        payload, arrived_us = self._queue.popleft()
        return payload, SIGNAL_DBM, arrived_us

    def receive_bytes(self) -> bytes | None:
        received = self.receive_full()
        return received[0] if received else None

    def receive_bytes_into(self, buffer: object, /) -> int | None:
        view = as_buffer(buffer)
        if (payload := self.receive_bytes()) is None:
            return None
        view[: len(payload)] = payload[: len(view)]
        return len(payload)

    def receive(self) -> str | None:
        if (payload := self.receive_bytes()) is None:
            return None
        if not payload.startswith(TEXT_PREFIX):
            raise ValueError("received packet is not a string")
        return as_str(payload.removeprefix(TEXT_PREFIX))

    def _check_on(self) -> None:
        self._clock.note_polling()
        if not self._on:
            raise ValueError("radio is not enabled")

    def _tuning(self) -> tuple[int, int, int, int]:
        settings = self._settings
        return (
            settings["channel"],
            settings["address"] % 2**32,
            settings["group"],
            settings["data_rate"],
        )

    def _listen(self) -> None:
        inbox = self._antenna.inbox
        while inbox:
            packet = inbox.popleft()
            if self._on and packet[:4] == self._tuning():
                self._enqueue(packet.payload[: self._settings["length"]])

    def _enqueue(self, payload: bytes) -> None:
        """The queue is counted in bytes, so more short packets fit. When full it drops the new."""
        room = self._settings["queue"] * (self._settings["length"] + QUEUE_OVERHEAD)
        used = sum(len(queued) + QUEUE_OVERHEAD for queued, _ in self._queue)
        if used + len(payload) + QUEUE_OVERHEAD <= room:
            self._queue.append((payload, int(self._clock.uptime() * 1000) % 2**30))
