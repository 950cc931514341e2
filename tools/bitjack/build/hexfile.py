"""Put files into a runtime's hex. micropython-microbit-fs lays them out; universal-hex joins."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache

from intelhex import IntelHex
from micropython_microbit_fs import FilesystemError, InvalidFileError, StorageFullError, filesystem
from micropython_microbit_fs.device_info import DeviceInfo, get_device_info_ih
from universal_hex import IndividualHex, create_uhex

from bitjack.build.runtime import BOARDS, FLASH_SIZE, Record, records
from bitjack.cache import cached
from bitjack.errors import UserError

BOARD_IDS = {"v1": 0x9900, "v2": 0x9903}
RECORD_SIZE = 16
# A save takes a fresh chunk. Unless two whole pages of flash are free for that, the runtime now
# and then moves every file to make room, and a power cut in the middle corrupts the game itself.
CHUNK_LIMITS = {"v1": 224 - 2 * 8, "v2": 160 - 2 * 32}
CHUNK_BYTES = 126
# The addresses at which a runtime describes its layout. The library is given only these, because
# it searches every page from the lowest address to the highest, which would take seconds.
LAYOUT = {"v1": range(0x10001000, 0x10002000), "v2": range(0x40000, FLASH_SIZE)}

Files = Mapping[str, bytes]


class NoRoom(UserError):
    """A hex that cannot take the files that it is given."""


@cache
def device(board: str) -> DeviceInfo:
    return get_device_info_ih(_memory(records(board), LAYOUT[board]))


@cached
def spare_flash(board: str) -> range:
    """The addresses between the runtime and the filesystem. A V1 has none."""
    return range(device(board).runtime_end_address, filesystem.get_fs_start_address(device(board)))


def chunks(files: Files) -> int:
    """How many of the filesystem's 128-byte chunks the files take."""
    sizes = (filesystem.calculate_file_size(name, data) for name, data in files.items())
    return sum(sizes) // filesystem.CHUNK_SIZE


def capacity(name: str, count: int) -> int:
    """The most bytes that a file can hold in so many chunks."""
    return count * CHUNK_BYTES - len(name) - 3  # its name, two bytes before that, and an end mark


def all_chunks(board: str) -> int:
    return len(filesystem.get_free_chunks(IntelHex(), device(board)))


def add_program(files: Files, boards: Sequence[str] = BOARDS) -> str:
    """A hex that holds these files just as they are."""
    return join({board: board_hex(board, files, b"", {}) for board in boards})


@cached
def board_hex(board: str, files: Files, spare: bytes, save: Files) -> str:
    """One board's runtime, with `files` and `save` in its filesystem and `spare` beside it."""
    flash = IntelHex()
    flash.frombytes(spare, spare_flash(board).start)
    image = with_files([*records(board), *_records(flash)], board, files)
    return to_text(with_files(image, board, save))


def with_files(
    image: Sequence[Record], board: str, files: Files, replacing: Container[str] = ()
) -> Sequence[Record]:
    """Any MicroPython hex for one board, with these files too.

    They replace any of the same names, and any that `replacing` names.
    The library's add_files() would parse and print the whole runtime again, which takes seconds.
    """
    if not files:
        return image
    try:
        layout = get_device_info_ih(_memory(image, LAYOUT[board]))
        area = range(filesystem.get_fs_start_address(layout), filesystem.get_fs_end_address(layout))
        old = filesystem.read_files_from_hex(_memory(image, area), layout)
        every = {name: data for name, data in old.items() if name not in replacing} | dict(files)
        # The library refuses an empty file. To Python, a blank line means the same.
        every = {name: data or b"\n" * name.endswith(".py") for name, data in every.items()}
        filesystem.add_files_to_hex(written := IntelHex(), layout, every)
    except StorageFullError:
        raise NoRoom(
            f"the files need {chunks(every)} chunks of 128 bytes, and a {board.upper()} has "
            f"{all_chunks(board)}: make them smaller"
        ) from None
    except InvalidFileError as error:
        raise UserError(f"{error}: change it or leave it out") from None
    except FilesystemError:
        raise NoRoom("the hex has no MicroPython filesystem to hold files") from None
    return [record for record in image if record[0] not in area] + _records(written)


def _memory(image: Iterable[Record], addresses: range) -> IntelHex:
    memory = IntelHex()
    for address, data in image:
        if address in addresses:
            memory.frombytes(data, address)
    return memory


def _records(memory: IntelHex) -> list[Record]:
    return [
        (address, memory.gets(address, min(RECORD_SIZE, end - address)))
        for start, end in memory.segments()
        for address in range(start, end, RECORD_SIZE)
    ]


@cached
def join(hexes: Mapping[str, str]) -> str:
    """A universal hex for both boards, or the plain hex for one."""
    if len(hexes) == 1:
        return next(iter(hexes.values()))
    joined: str = create_uhex([IndividualHex(hexes[board], BOARD_IDS[board]) for board in BOARDS])
    return joined


def to_text(image: Iterable[Record]) -> str:
    lines, page = [], None
    for address, data in sorted(image):  # a V1's flashing chip needs the addresses to rise
        if address >> 16 != page:
            page = address >> 16
            lines.append(_line(0, 4, page.to_bytes(2)))
        lines.append(_line(address & 0xFFFF, 0, data))
    return "".join([*lines, _line(0, 1, b"")])


def _line(address: int, kind: int, data: bytes) -> str:
    raw = bytes((len(data), address >> 8, address & 0xFF, kind)) + data
    return f":{raw.hex().upper()}{-sum(raw) & 0xFF:02X}\n"
