"""The I2C bus on the edge connector."""

from typing import Protocol


class I2CDevice(Protocol):
    """A chip on the bus. Each call is one whole transaction."""

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


class I2CBus:
    """Hands each transaction to the device at its 7-bit address."""

    def __init__(self) -> None:
        self.devices: dict[int, I2CDevice] = {}
        self.bytes_written = 0
        self._failures_due = 0

    def fail_next(self, count: int = 1) -> None:
        """Leave the next `count` transactions unanswered, as a loose wire would."""
        self._failures_due = count

    def acknowledges(self, address: int) -> bool:
        """Start a transaction, and say whether anything answers. Uses up one due failure."""
        if self._failures_due:
            self._failures_due -= 1
            return False
        return address in self.devices

    def write(self, address: int, data: bytes) -> bool:
        """Send `data`. False if nothing answered."""
        if not self.acknowledges(address):
            return False
        self.devices[address].write(data)
        self.bytes_written += len(data)
        return True

    def read(self, address: int, count: int) -> bytes | None:
        """Fetch `count` bytes. None if nothing answered."""
        if not self.acknowledges(address):
            return None
        return self.devices[address].read(count)
