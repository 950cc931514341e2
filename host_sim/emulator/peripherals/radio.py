"""RADIO, which is the same on both chips as far as MicroPython uses it."""

from host_sim.devices import Packet
from host_sim.emulator.clock import TICKS_PER_US
from host_sim.emulator.peripherals.base import Peripheral, Wiring

TXEN = 0x000
RXEN = 0x004
START = 0x008
DISABLE = 0x010
READY = 0x100
END = 0x10C
DISABLED = 0x110
CRCSTATUS = 0x400
PACKETPTR = 0x504  # to a length byte, and then the payload
FREQUENCY = 0x508
MODE = 0x510
PCNF1 = 0x518  # its low byte is the longest payload
BASE0 = 0x51C
PREFIX0 = 0x524
RSSISAMPLE = 0x548

SIGNAL_DBM = -50
FRAMING_BYTES = 9  # preamble, address, length and checksum
BYTE_TICKS = 8 * TICKS_PER_US  # at 1 Mbit/s


class RadioPeripheral(Peripheral):
    """Sends to the board's antenna, and takes packets from it one by one while it listens."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._transmitter = self._listening = self._in_use = False
        self.registers[CRCSTATUS] = 1
        self.registers[RSSISAMPLE] = -SIGNAL_DBM
        self.tasks |= {
            TXEN: lambda: self._enable(transmitter=True),
            RXEN: lambda: self._enable(transmitter=False),
            START: self._start,
            DISABLE: self._disable,
        }
        self.polled(END, self._sent)

    def notice_host(self) -> None:
        inbox = self.hardware.radio.inbox
        if not self._in_use:
            inbox.clear()
        elif self._listening and inbox and not self.clock.is_set(self._arrive):
            self.clock.after(_air_ticks(inbox[0].payload), self._arrive)

    def _enable(self, transmitter: bool) -> None:
        self._transmitter, self._in_use = transmitter, True
        self.set_event(READY)

    def _disable(self) -> None:
        self._listening = self._in_use = False
        self.clock.cancel(self._arrive)
        self.set_event(DISABLED)

    def _start(self) -> None:
        if self._transmitter:
            buffer = self.registers[PACKETPTR]
            payload = self.memory.read(buffer + 1, self.memory.read(buffer, 1)[0])
            self.hardware.radio.transmit(self._packet(payload))
            self.clock.after(_air_ticks(payload), self._sent)
        else:
            self._listening = True
            self.notice_host()

    def _sent(self) -> None:
        self.set_event(END)

    def _arrive(self) -> None:
        inbox = self.hardware.radio.inbox
        packet = inbox.popleft() if inbox else None
        if packet is not None and packet == self._packet(packet.payload):
            payload = packet.payload[: self.registers[PCNF1] & 0xFF]
            self.memory.write(self.registers[PACKETPTR], bytes([len(payload)]) + payload)
            self._listening = False
            self.set_event(END)
        self.notice_host()

    def _packet(self, payload: bytes) -> Packet:
        """Label `payload` with how the radio is tuned now."""
        return Packet(
            channel=self.registers[FREQUENCY],
            address=self.registers[BASE0],
            group=self.registers[PREFIX0] & 0xFF,
            rate=self.registers[MODE],
            payload=payload,
        )


def _air_ticks(payload: bytes) -> int:
    return (FRAMING_BYTES + len(payload)) * BYTE_TICKS
