"""The serial port: V1's UART moves single bytes, and V2's UARTE moves buffers in RAM."""

from abc import ABC, abstractmethod

from host_sim.emulator.clock import TICKS_PER_SECOND
from host_sim.emulator.peripherals.base import Peripheral, Wiring

STARTRX = 0x000
STOPRX = 0x004
STARTTX = 0x008
STOPTX = 0x00C
RXDRDY = 0x108
ENDRX = 0x110
TXDRDY = 0x11C
ENDTX = 0x120
RXTO = 0x144
RXSTARTED = 0x14C
TXSTOPPED = 0x158
RXD = 0x518
TXD = 0x51C
BAUDRATE = 0x524  # in 2**32ths of 16 MHz
RXD_PTR, RXD_MAXCNT, RXD_AMOUNT = 0x534, 0x538, 0x53C
TXD_PTR, TXD_MAXCNT, TXD_AMOUNT = 0x544, 0x548, 0x54C

BAUD_115200 = 0x01D7_E000
BITS_PER_BYTE = 10  # with the start and stop bits


class SerialPort(Peripheral, ABC):
    """Feeds in the host's bytes at the baud rate, for as long as the receiver is on."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._receiving = False
        self.tasks |= {STARTRX: self.start_receiving, STOPRX: self._stop_receiving}

    @property
    def byte_ticks(self) -> int:
        rate = self.registers[BAUDRATE] or BAUD_115200
        return (BITS_PER_BYTE * TICKS_PER_SECOND << 32) // (rate * 16_000_000)

    @abstractmethod
    def receive(self, byte: int) -> None:
        """Hand one byte to the driver."""

    def start_receiving(self) -> None:
        self._receiving = True
        self.notice_host()

    def notice_host(self) -> None:
        if (
            self._receiving
            and self.hardware.serial.incoming
            and not self.clock.is_set(self._arrive)
        ):
            self.clock.after(self.byte_ticks, self._arrive)

    def _stop_receiving(self) -> None:
        self._receiving = False
        self.clock.cancel(self._arrive)
        self.set_event(RXTO)

    def _arrive(self) -> None:
        incoming = self.hardware.serial.incoming
        # A real chip would lose an unread byte. Here a long slice may be to blame, so it waits.
        if incoming and not self.registers[RXDRDY]:
            self.receive(incoming.popleft())
            self.set_event(RXDRDY)
        self.notice_host()


class Uart(SerialPort):
    """V1's. The driver writes a byte, and polls until it has gone."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self.on_write[TXD] = self._send
        self.polled(TXDRDY, self._sent)

    def receive(self, byte: int) -> None:
        self.registers[RXD] = byte

    def _send(self, value: int) -> None:
        self.hardware.serial.emit(bytes([value & 0xFF]))
        self.clock.after(self.byte_ticks, self._sent)

    def _sent(self) -> None:
        self.set_event(TXDRDY)


class Uarte(SerialPort):
    """V2's. When one receive buffer is full, it moves on to the next that the driver has named."""

    def __init__(self, wiring: Wiring, number: int) -> None:
        super().__init__(wiring, number)
        self._buffer = self._filled = 0
        self.tasks[STARTTX] = self._send
        self.tasks[STOPTX] = lambda: self.set_event(TXSTOPPED)

    def start_receiving(self) -> None:
        self._buffer, self._filled = self.registers[RXD_PTR], 0
        self.set_event(RXSTARTED)
        super().start_receiving()

    def receive(self, byte: int) -> None:
        self.memory.write(self._buffer + self._filled, bytes([byte]))
        self._filled += 1
        if self._filled >= self.registers[RXD_MAXCNT]:
            self.registers[RXD_AMOUNT] = self._filled
            self.set_event(ENDRX)
            self.start_receiving()

    def _send(self) -> None:
        count = self.registers[TXD_AMOUNT] = self.registers[TXD_MAXCNT]
        self.hardware.serial.emit(self.memory.read(self.registers[TXD_PTR], count))
        self.clock.after(count * self.byte_ticks, self._sent)

    def _sent(self) -> None:
        self.set_event(ENDTX)
