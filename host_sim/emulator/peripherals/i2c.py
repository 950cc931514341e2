"""The I2C masters: V1's TWI moves single bytes, and V2's TWIM moves buffers in RAM."""

from collections.abc import Mapping
from functools import partial

from host_sim.board import SimError
from host_sim.devices import I2CDevice
from host_sim.emulator.clock import TICKS_PER_SECOND
from host_sim.emulator.memory import RAM
from host_sim.emulator.peripherals.base import SHORTS, Peripheral, Wiring
from host_sim.emulator.peripherals.system import refuse

STARTRX = 0x000
STARTTX = 0x008
STOP = 0x014
SUSPEND = 0x01C
RESUME = 0x020
STOPPED = 0x104
RXDREADY = 0x108
TXDSENT = 0x11C
ERROR = 0x124
SUSPENDED = 0x148
RXSTARTED, TXSTARTED = 0x14C, 0x150
LASTRX, LASTTX = 0x15C, 0x160
ERRORSRC = 0x4C4
ENABLE = 0x500
PSEL_SCL, PSEL_SDA = 0x508, 0x50C
RXD = 0x518
TXD = 0x51C
FREQUENCY = 0x524
RXD_PTR, RXD_MAXCNT, RXD_AMOUNT = 0x534, 0x538, 0x53C
TXD_PTR, TXD_MAXCNT, TXD_AMOUNT = 0x544, 0x548, 0x54C
ADDRESS = 0x588
POWER = 0xFFC

ADDRESS_NOT_ACKNOWLEDGED = 2  # in ERRORSRC
ENABLED_AS_SPI = 1  # V1's SPI and I2C masters share their registers
# In SHORTS.
BYTE_THEN_STOP = 1 << 1
LASTTX_THEN_SUSPEND = 1 << 8
LASTTX_THEN_STOP = 1 << 9
LASTRX_THEN_STOP = 1 << 12

SLOWER_SPEEDS = {0x0198_0000: 100_000, 0x0400_0000: 250_000}
TOP_SPEED = 400_000
BITS_PER_BYTE = 9  # with the acknowledgement


class I2CMaster(Peripheral):
    """Finds the device for a transaction: one of the board's own chips, or one plugged in."""

    def __init__(self, wiring: Wiring, number: int, on_board: Mapping[int, I2CDevice]) -> None:
        super().__init__(wiring, number)
        self.on_board = on_board
        self.on_write[ERRORSRC] = self._clear_errors

    def wire_ticks(self, count: int) -> int:
        speed = SLOWER_SPEEDS.get(self.registers[FREQUENCY], TOP_SPEED)
        return count * BITS_PER_BYTE * TICKS_PER_SECOND // speed

    def plugged_in_device(self) -> I2CDevice | None:
        bus, address = self.hardware.i2c, self.registers[ADDRESS]
        return bus.devices[address] if bus.acknowledges(address) else None

    def deliver(self, device: I2CDevice, data: bytes) -> None:
        address = self.registers[ADDRESS]
        if device is self.on_board.get(address):
            device.write(data)
        else:
            self.hardware.i2c.write(address, data)

    def report_no_answer(self) -> None:
        self.registers[ERRORSRC] = ADDRESS_NOT_ACKNOWLEDGED
        self.set_event(ERROR)

    def _clear_errors(self, bits: int) -> None:
        self.registers[ERRORSRC] &= ~bits


class Twi(I2CMaster):
    """V1's. The sensors share its bus with the edge connector."""

    BUS_PINS = (0, 30)  # the chip's numbers for SCL and SDA

    def __init__(self, wiring: Wiring, number: int, on_board: Mapping[int, I2CDevice]) -> None:
        super().__init__(wiring, number, on_board)
        self._device: I2CDevice | None = None
        self._outgoing: bytearray | None = None
        self._incoming = iter(b"")
        self._waiting_byte: int | None = None
        self.tasks |= {
            STARTTX: self._start_writing,
            STARTRX: self._start_reading,
            RESUME: self._read_byte,
            STOP: self._stop,
        }
        self.on_write |= {TXD: self._write_byte, POWER: self._switch_power}
        self.polled(TXDSENT, self._byte_sent)

    def _start(self) -> None:
        self._end_transaction()
        if (self.registers[PSEL_SCL], self.registers[PSEL_SDA]) == self.BUS_PINS:
            self._device = self.on_board.get(self.registers[ADDRESS]) or self.plugged_in_device()
        self.clock.now += self.wire_ticks(1)
        if self._device is None:
            self._waiting_byte = None
            self.report_no_answer()

    def _start_writing(self) -> None:
        self._start()
        self._outgoing = bytearray()
        if self._waiting_byte is not None:
            self._write_byte(self._waiting_byte)

    def _write_byte(self, value: int) -> None:
        if self.registers[ENABLE] == ENABLED_AS_SPI:
            refuse("SPI")
        self._waiting_byte = value if self._outgoing is None else None
        if self._device is not None and self._outgoing is not None:
            self._outgoing.append(value & 0xFF)
            self.clock.after(self.wire_ticks(1), self._byte_sent)

    def _byte_sent(self) -> None:
        self.set_event(TXDSENT)

    def _start_reading(self) -> None:
        self._start()
        # The driver does not say how many bytes it will want, and a device needs to be told.
        self._incoming = iter(self._device.read(256) if self._device else b"")

    def _read_byte(self) -> None:
        if self._device is not None and self._outgoing is None:
            self.clock.now += self.wire_ticks(1)
            self.registers[RXD] = next(self._incoming, 0xFF)
            self.set_event(RXDREADY)
            if self.registers[SHORTS] & BYTE_THEN_STOP:
                self._stop()

    def _stop(self) -> None:
        self._end_transaction()
        self.set_event(STOPPED)

    def _end_transaction(self) -> None:
        if self._device is not None and self._outgoing is not None:
            self.deliver(self._device, bytes(self._outgoing))
        self._device = self._outgoing = None

    def _switch_power(self, on: int) -> None:
        if not on:
            self._device = self._outgoing = self._waiting_byte = None
            self.registers[ERRORSRC] = 0
            self.set_event(ERROR, 0)


class Twim(I2CMaster):
    """V2's. The pins that it is given choose between the sensors' bus and the edge connector."""

    EDGE_CONNECTOR_SCL = 26

    def __init__(self, wiring: Wiring, number: int, on_board: Mapping[int, I2CDevice]) -> None:
        super().__init__(wiring, number, on_board)
        self._device: I2CDevice | None = None
        self._writing = self._sent = False
        self._polls = 0
        self.tasks |= {
            STARTTX: lambda: self._start(writing=True),
            STARTRX: lambda: self._start(writing=False),
            STOP: lambda: self.set_event(STOPPED),
            SUSPEND: lambda: self.set_event(SUSPENDED),
        }
        self.on_read |= {event: partial(self._poll, event) for event in (STOPPED, SUSPENDED)}

    def _start(self, writing: bool) -> None:
        if self.registers[PSEL_SCL] == self.EDGE_CONNECTOR_SCL:
            self._device = self.plugged_in_device()
        else:
            self._device = self.on_board.get(self.registers[ADDRESS])
        self._writing, self._sent, self._polls = writing, False, 0
        count = self.registers[TXD_MAXCNT if writing else RXD_MAXCNT] if self._device else 0
        if writing and count and self.registers[TXD_PTR] < RAM:  # DMA can reach nothing else
            raise SimError("a V2 cannot send I2C data from its flash: copy it into a bytearray")
        self.set_event(TXSTARTED if writing else RXSTARTED)
        self.clock.after(self.wire_ticks(1 + count), self._last_bit)

    def _last_bit(self) -> None:
        self._sent = True

    def _poll(self, event: int) -> int:
        """Finish only when the driver waits for it, and never at its first look.

        Just after starting, it takes any SUSPENDED for the last transfer's, and throws it away.
        """
        self._polls += 1
        if self._polls == 1:
            return self.registers[event]
        self.clock.busy_wait(self._last_bit)
        if self._sent:
            self._sent = False
            self._finish()
        return self.registers[event]

    def _finish(self) -> None:
        if self._device is None:
            self.report_no_answer()
        elif self._writing:
            self._finish_writing(self._device)
        else:
            self._finish_reading(self._device)

    def _finish_writing(self, device: I2CDevice) -> None:
        count = self.registers[TXD_AMOUNT] = self.registers[TXD_MAXCNT]
        self.deliver(device, self.memory.read(self.registers[TXD_PTR], count))
        self.set_event(LASTTX)
        if self.registers[SHORTS] & LASTTX_THEN_STOP:
            self.set_event(STOPPED)
        elif self.registers[SHORTS] & LASTTX_THEN_SUSPEND:
            self.set_event(SUSPENDED)

    def _finish_reading(self, device: I2CDevice) -> None:
        count = self.registers[RXD_AMOUNT] = self.registers[RXD_MAXCNT]
        self.memory.write(self.registers[RXD_PTR], device.read(count))
        self.set_event(LASTRX)
        if self.registers[SHORTS] & LASTRX_THEN_STOP:
            self.set_event(STOPPED)
