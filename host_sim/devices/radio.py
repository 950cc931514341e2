"""The 2.4 GHz radio: an antenna for each board, and the air between them."""

import random
from collections import deque
from typing import NamedTuple

# Far more than any board can queue. It only stops a board that never listens from filling memory.
INBOX_LIMIT = 4096


class Packet(NamedTuple):
    """A payload, and the settings that a receiver must share to hear it."""

    channel: int
    address: int
    group: int
    rate: int
    payload: bytes


class Antenna:
    """One board's end. Every packet in the air lands in `inbox`; the engine does the tuning."""

    def __init__(self) -> None:
        self.inbox: deque[Packet] = deque()
        self.air: Air | None = None

    def transmit(self, packet: Packet) -> None:
        if self.air is not None:
            self.air.broadcast(packet, sender=self)

    def hear(self, packet: Packet) -> None:
        if len(self.inbox) < INBOX_LIMIT:
            self.inbox.append(packet)


class Air:
    """Carries packets between antennas, as badly as asked.

    `loss`, `repeat` and `reorder` are chances from 0 to 1, drawn afresh for each listener.
    A reordered packet arrives just after the next one that reaches that listener.
    """

    def __init__(
        self, loss: float = 0, repeat: float = 0, reorder: float = 0, seed: int | None = None
    ) -> None:
        self.loss = loss
        self.repeat = repeat
        self.reorder = reorder
        self._chance = random.Random(seed)
        self._delayed: dict[Antenna, list[Packet]] = {}

    def join(self, antenna: Antenna) -> None:
        if antenna.air is not None:
            antenna.air.leave(antenna)
        antenna.air = self
        self._delayed[antenna] = []

    def leave(self, antenna: Antenna) -> None:
        """Carry the antenna out of range."""
        if antenna.air is self:
            antenna.air = None
            del self._delayed[antenna]

    def broadcast(self, packet: Packet, sender: Antenna | None = None) -> None:
        """Offer the packet to everyone but its sender. With no sender, everyone hears it."""
        for antenna, delayed in self._delayed.items():
            if antenna is sender or self._happens(self.loss):
                continue
            copies = [packet] * (2 if self._happens(self.repeat) else 1)
            if not delayed and self._happens(self.reorder):
                delayed += copies
                continue
            for arrival in copies + delayed:
                antenna.hear(arrival)
            delayed.clear()

    def _happens(self, chance: float) -> bool:
        return self._chance.random() < chance
