"""The USB serial link between the board and the host."""

from collections import deque


class SerialLink:
    """Bytes in both directions. The engine applies the baud rate and the board's buffer size."""

    def __init__(self) -> None:
        self.output = bytearray()
        self.incoming: deque[int] = deque()
        self._taken = 0

    def emit(self, data: bytes) -> None:
        """Engine side: the board has sent `data`."""
        self.output += data

    def take(self) -> bytes:
        """Host side: return what the board has sent since the last `take`."""
        fresh = bytes(self.output[self._taken :])
        self._taken = len(self.output)
        return fresh

    def send(self, data: bytes) -> None:
        """Host side: type `data` at the board."""
        self.incoming.extend(data)
