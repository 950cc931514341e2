"""The serial port: `print`, `input`, `uart`, and Ctrl-C."""

from host_sim.devices import Inputs, SerialLink
from host_sim.shim.clock import Clock, Task
from host_sim.shim.language.values import as_buffer, as_bytes, as_int, as_str, as_text, spell

RECEIVE_BUFFER = 128
BITS_PER_BYTE = 10  # with the start and stop bits
CTRL_C = 3
CTRL_D = 4
BACKSPACES = (8, 127)


class Console:
    """Paces bytes at the baud rate, and drops those that the program reads too late."""

    def __init__(self, clock: Clock, link: SerialLink, inputs: Inputs) -> None:
        self._inputs = inputs
        self._clock = clock
        self._link = link
        self.received = bytearray()
        self.byte_ms = 1000 * BITS_PER_BYTE / 115200
        self.on_usb = True
        self.interrupt_byte = CTRL_C
        clock.on_resume.append(self._listen)

    def _listen(self) -> None:
        if self._link.incoming and not self._clock.is_busy(self):
            self._clock.start(self, self._receive())

    def _receive(self) -> Task:
        yield self._clock.now + self.byte_ms
        if self._link.incoming:
            byte = self._link.incoming.popleft()
            self._listen()
            if self.on_usb and byte == self.interrupt_byte:
                raise KeyboardInterrupt
            if self.on_usb and len(self.received) < RECEIVE_BUFFER:
                self.received.append(byte)

    def send(self, data: bytes) -> None:
        for line in data.splitlines(keepends=True):
            self._clock.spend(len(line) * self.byte_ms)
            if self.on_usb:
                self._link.emit(line)

    def write(self, text: str) -> None:
        self.send(as_bytes(text).replace(b"\n", b"\r\n"))

    def take(self, count: int) -> bytes:
        self._inputs.use("serial")
        self._clock.note_polling()
        data = bytes(self.received[:count])
        del self.received[:count]
        return data

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write(as_text(sep).join(map(spell, values)) + as_text(end))

    def input(self, prompt: object = "", /) -> str:
        self._inputs.use("serial")
        return self.read_line(prompt)

    def read_line(self, prompt: object) -> str:
        """Read a line, with echo and backspace. Ctrl-D on an empty line raises EOFError."""
        self.write(spell(prompt))
        line = bytearray()
        while (byte := self._next_byte()) != ord("\r"):
            if byte == CTRL_C:
                raise KeyboardInterrupt
            if byte == CTRL_D and not line:
                raise EOFError
            if byte in BACKSPACES and line:
                line.pop()
                self.send(b"\b\x1b[K")
            elif ord(" ") <= byte <= ord("~"):
                line.append(byte)
                self.send(bytes([byte]))
        self.write("\n")
        return as_str(bytes(line))

    def _next_byte(self) -> int:
        self._clock.wait_for(lambda: self.received)
        return self.received.pop(0)


class MicroBitUART:
    """`microbit.uart`, which shares the console's port."""

    EVEN = 0
    ODD = 1

    def __init__(self, console: Console) -> None:
        self._console = console

    def init(
        self,
        baudrate: int = 9600,
        bits: int = 8,
        parity: int | None = None,
        stop: int = 1,
        *,
        pins: object = None,  # the old way to give tx and rx
        tx: object = None,
        rx: object = None,
    ) -> None:
        self._console.byte_ms = 1000 * BITS_PER_BYTE / as_int(baudrate)
        self._console.on_usb = pins is None and tx is None and rx is None

    def any(self) -> bool:
        """This alone does not offer the user a line to type in. Reading does."""
        self._console._clock.note_polling()
        return bool(self._console.received)

    def read(self, count: int = -1, /) -> bytes | None:
        return self._console.take(RECEIVE_BUFFER if as_int(count) < 0 else count) or None

    def readline(self) -> bytes | None:
        return self.read(self._console.received.find(b"\n") + 1 or -1)

    def readinto(self, buffer: object, count: int = RECEIVE_BUFFER, /) -> int | None:
        view = as_buffer(buffer)
        data = self._console.take(min(len(view), count))
        view[: len(data)] = data
        return len(data) or None

    def write(self, buffer: object, /) -> int:
        data = as_bytes(buffer)
        self._console.send(data)
        return len(data)
