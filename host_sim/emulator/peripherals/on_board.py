"""The other chips on the board, as far as the runtimes need them. They talk over I2C."""

import re

from host_sim.devices import DataLog, I2CDevice
from host_sim.emulator.peripherals.base import Wiring
from host_sim.emulator.peripherals.motion import Accelerometer, Calibration, Magnetometer


class InterfaceChip:
    """One of the two addresses of V2's USB chip. Without replies, booting would wait for them."""

    def __init__(self) -> None:
        self._reply = b""
        self.has_news = False

    def write(self, data: bytes) -> None:
        if data:
            self._reply, self.has_news = self.answer(data), True

    def read(self, count: int) -> bytes:
        self.has_news = False
        return self._reply.ljust(count, b"\xff")[:count]

    def answer(self, request: bytes) -> bytes:
        """Acknowledge a request by repeating it."""
        return request


class PowerService(InterfaceChip):
    """Answers questions about the board."""

    ADDRESS = 0x70
    READ, READ_REPLY, WRITE_REPLY = 0x10, 0x11, 0x13
    BOARD_ID, PROTOCOL_VERSION = 1, 2
    PROPERTIES = {BOARD_ID: 0x9904, PROTOCOL_VERSION: 1}

    def answer(self, request: bytes) -> bytes:
        command, name = request.ljust(2, b"\0")[:2]
        if command != self.READ:
            return bytes([self.WRITE_REPLY, name])
        return bytes([self.READ_REPLY, name, 2]) + self.PROPERTIES.get(name, 0).to_bytes(
            2, "little"
        )


class StorageService(InterfaceChip):
    """The flash behind the `log` module. Each line that is written there goes to `DataLog`."""

    ADDRESS = 0x72
    SIZE_IN_KB, SECTOR_SIZE, READ, WRITE, ERASE = 0x06, 0x07, 0x0A, 0x0B, 0x0C
    SIZE, SECTOR = 124 * 1024, 1024
    FACTS = {SIZE_IN_KB: bytes([SIZE // 1024]), SECTOR_SIZE: SECTOR.to_bytes(2, "big")}
    # Says where the rows start. The labels follow it, after zeros where older ones were.
    HEADER = re.compile(rb"UBIT_LOG_FS_V_\d+\n0x\w{8}\x000x(\w{8})\0\d*\0+([^\n\xff]*)")

    def __init__(self, log: DataLog) -> None:
        super().__init__()
        self._log = log
        self._flash = bytearray(b"\xff" * self.SIZE)
        self._copied = 0

    def answer(self, request: bytes) -> bytes:
        command, head, data = request[0], request[:8], request[8:]
        address, number = int.from_bytes(head[1:4]), int.from_bytes(head[4:])
        if command == self.READ:
            return head + self._flash[address : address + number]
        if command == self.WRITE:
            old = self._flash[address : address + len(data)]
            self._flash[address : address + len(old)] = map(int.__and__, old, data)
            self._copy_lines()
        elif command == self.ERASE:
            self._erase(address, min(number + self.SECTOR, self.SIZE))
        return request + self.FACTS.get(command, b"")

    def _erase(self, start: int, end: int) -> None:
        if self.HEADER.search(self._flash, start, end):
            self._log.clear()
            self._copied = 0
        self._flash[start:end] = b"\xff" * (end - start)

    def _copy_lines(self) -> None:
        if not (header := self.HEADER.search(self._flash)):
            return
        labels = header[2].decode(errors="replace").split(",")
        start = max(self._copied, int(header[1], 16))
        while (end := self._flash.find(b"\n", start)) >= 0 and 0xFF not in self._flash[start:end]:
            cells = self._flash[start:end].decode(errors="replace").split(",")
            row = zip(labels, [""] * len(labels) if cells == labels else cells, strict=False)
            self._log.add(dict(row))
            start = self._copied = end + 1


class OnBoardChips:
    """The chips by address. On V2 they share a pin, which any of them pulls low to be read."""

    def __init__(self, wiring: Wiring, with_interface: bool) -> None:
        self._chips: list[Accelerometer | Magnetometer | PowerService | StorageService]
        calibration = Calibration(wiring)
        self._sensors = Accelerometer(wiring, calibration), Magnetometer(wiring, calibration)
        self._chips = [*self._sensors]
        if with_interface:
            self._chips += [PowerService(), StorageService(wiring.hardware.log)]
        self.by_address: dict[int, I2CDevice] = {chip.ADDRESS: chip for chip in self._chips}

    def notice_host(self) -> None:
        for sensor in self._sensors:
            sensor.notice_host()

    def have_news(self) -> bool:
        return True in [chip.has_news for chip in self._chips]
