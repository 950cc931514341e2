"""The flat flash filesystem, `open`, and the `os` module."""

from collections import namedtuple
from collections.abc import Iterator, Mapping
from typing import Self

from host_sim.board import SimError
from host_sim.shim.clock import Clock
from host_sim.shim.language.errors import BoardOSError
from host_sim.shim.language.objects import disguise_class
from host_sim.shim.language.values import as_buffer, as_bytes, as_int, as_name, as_str

CHUNKS = 160
CHUNK_BYTES = 126
LONGEST_NAME = 120
WRITE_MS = 0.05  # a byte
REGULAR_FILE = 0x8000

Uname = namedtuple("Uname", "sysname nodename release version machine")
UNAME = Uname("microbit", "microbit", "2.1.2", "shim on CPython", "micro:bit with nRF52833")


def header_bytes(name: str) -> int:
    return 2 + len(as_bytes(name))


def chunks_for(name: str, size: int) -> int:
    return (header_bytes(name) + size) // CHUNK_BYTES + 1


class Flash:
    """What survives a reset. Names in `rom` read like files, but take no chunks."""

    def __init__(self, files: Mapping[str, bytes], rom: Mapping[str, bytes]) -> None:
        self.files = {name: bytes(data) for name, data in files.items()}
        self.rom = dict(rom)
        for name in files:
            if len(as_bytes(name)) > LONGEST_NAME:
                raise SimError(f"{name[:20]!r}... is too long a name: {LONGEST_NAME} bytes at most")
        self._chunks = {name: chunks_for(name, len(data)) for name, data in files.items()}
        if (used := sum(self._chunks.values())) > CHUNKS:
            raise SimError(
                f"the files need {used} chunks of {CHUNK_BYTES} bytes and a micro:bit V2 has "
                f"{CHUNKS}: make them smaller"
            )

    def find(self, name: str) -> bytes | None:
        return self.files.get(name, self.rom.get(name))

    def remove(self, name: str) -> None:
        for table in (self.files, self.rom, self._chunks):
            table.pop(name, None)

    def reserve(self, name: str, size: int) -> None:
        """Make room for `name` to be `size` bytes long. If there is none, the file is lost."""
        self._chunks[name] = chunks_for(name, size)
        if sum(self._chunks.values()) > CHUNKS:
            self.remove(name)
            raise BoardOSError("ENOSPC")


class File:
    """An open file. It has no seek, tell, flush or readlines, and cannot be iterated."""

    def __init__(self, clock: Clock, flash: Flash, name: str, writing: bool, binary: bool) -> None:
        self._clock = clock
        self._flash = flash
        self._name = name
        self._writing = writing
        self._binary = binary
        self._open = True
        self._data = flash.find(name) or b""
        self._position = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def name(self) -> str:
        return self._name

    def writable(self) -> bool:
        return self._writing

    def read(self, count: int | None = -1, /) -> bytes | str:
        if count is None or as_int(count) < 0:
            count = len(self._data)
        elif not self._binary:  # counted in characters, of up to four bytes
            ahead = as_str(self._data[self._position : self._position + 4 * count])
            count = len(as_bytes(ahead[:count]))
        return self._typed(self._take(count))

    def readline(self, limit: int = -1, /) -> bytes | str:
        count = (self._data.find(b"\n", self._position) + 1 or len(self._data)) - self._position
        return self._typed(self._take(count if limit < 0 else min(count, limit)))

    def readinto(self, buffer: object, count: int | None = None, /) -> int:
        view = as_buffer(buffer)[:count]
        data = self._take(len(view))
        view[: len(data)] = data
        return len(data)

    def write(self, buffer: object, /) -> int:
        data = as_bytes(buffer)
        self._check(writing=True)
        self._clock.spend(len(data) * WRITE_MS)
        self._open = False  # stays closed if the next line finds no room
        self._flash.reserve(self._name, len(self._data) + len(data))
        self._open = True
        self._data += data
        # Only `close` records where the last chunk ends. Until then just the full ones read back.
        in_last_chunk = (header_bytes(self._name) + len(self._data)) % CHUNK_BYTES
        self._flash.files[self._name] = self._data[: max(0, len(self._data) - in_last_chunk)]
        return len(data)

    def close(self) -> None:
        if self._open and self._writing and self._name in self._flash.files:
            self._clock.spend(WRITE_MS)  # which fails first if the power has gone
            self._flash.files[self._name] = self._data
        self._open = False

    def _check(self, writing: bool) -> None:
        if not self._open:
            raise ValueError("I/O operation on closed file")
        if writing != self._writing or self._flash.find(self._name) is None:
            raise BoardOSError("EBADF")

    def _take(self, count: int) -> bytes:
        self._check(writing=False)
        data = self._data[self._position : self._position + count]
        self._position += len(data)
        return data

    def _typed(self, data: bytes) -> bytes | str:
        return data if self._binary else as_str(data)


disguise_class(File, "TextIO")


class Os:
    def __init__(self, clock: Clock, flash: Flash) -> None:
        self._clock = clock
        self._flash = flash

    def _open(self, name: str, mode: str = "r", /, **_ignored: object) -> File:
        """The builtin `open`. Opening to write destroys the old file at once."""
        access, kind = mode.strip("bt"), mode.strip("rw")
        if access not in ("", "r", "w") or kind not in ("", "b", "t"):
            raise ValueError("illegal mode")
        if access == "w" and len(as_bytes(as_name(name))) <= LONGEST_NAME:
            self._flash.remove(name)
            self._flash.reserve(name, 0)
            self._flash.files[name] = b""
            self._clock.spend(header_bytes(name) * WRITE_MS)
        self._contents(name)
        return File(self._clock, self._flash, name, access == "w", kind == "b")

    def listdir(self) -> list[str]:
        return list(self._flash.rom | self._flash.files)

    def ilistdir(self) -> Iterator[tuple[str, int, int]]:
        return ((name, REGULAR_FILE, 0) for name in self.listdir())

    def remove(self, name: str, /) -> None:
        self._contents(name)
        self._flash.remove(name)

    def size(self, name: str, /) -> int:
        return len(self._contents(name))

    def stat(self, name: str, /) -> tuple[int, ...]:
        return (REGULAR_FILE, 0, 0, 0, 0, 0, self.size(name), 0, 0, 0)

    def uname(self) -> Uname:
        return UNAME

    def _contents(self, name: str) -> bytes:
        if (data := self._flash.find(as_name(name))) is None:
            raise BoardOSError("ENOENT")
        return data
