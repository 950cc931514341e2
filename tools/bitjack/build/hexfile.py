"""Put files into a runtime's hex. micropython-microbit-fs lays them out; universal-hex joins."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from intelhex import IntelHex
from micropython_microbit_fs import InvalidFileError, StorageFullError, filesystem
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
# Where each runtime describes its layout. Given more, the library searches every page in between.
LAYOUT = {"v1": range(0x10001000, 0x10002000), "v2": range(0x60000, FLASH_SIZE)}

Files = Mapping[str, bytes]


@cache
def device(board: str) -> DeviceInfo:
    image = IntelHex()
    for address, data in records(board):
        if address in LAYOUT[board]:
            image.frombytes(data, address)
    return get_device_info_ih(image)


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
    return join({board: board_hex(board, files) for board in boards})


@cached
def board_hex(board: str, files: Files, spare: bytes = b"") -> str:
    """One board's runtime, with `files` in its filesystem and `spare` in its spare flash.

    The library's add_files() would parse and print the whole runtime again, which takes seconds.
    """
    added = IntelHex()
    try:
        # The library refuses an empty file. To Python, a blank line means the same.
        contents = {name: data or b"\n" * name.endswith(".py") for name, data in files.items()}
        filesystem.add_files_to_hex(added, device(board), contents)
    except StorageFullError:
        raise UserError(
            f"the files need {chunks(files)} chunks of 128 bytes, and a {board.upper()} has "
            f"{all_chunks(board)}: make them smaller"
        ) from None
    except InvalidFileError as error:
        raise UserError(f"{error}: change it or leave it out") from None
    added.frombytes(spare, spare_flash(board).start)
    new = [
        (address, added.gets(address, min(RECORD_SIZE, end - address)))
        for start, end in added.segments()
        for address in range(start, end, RECORD_SIZE)
    ]
    # A V1's flashing chip needs the addresses to rise.
    return _print(sorted([*records(board), *new]))


@cached
def join(hexes: Mapping[str, str]) -> str:
    """A universal hex for both boards, or the plain hex for one."""
    if len(hexes) == 1:
        return next(iter(hexes.values()))
    joined: str = create_uhex([IndividualHex(hexes[board], BOARD_IDS[board]) for board in BOARDS])
    return joined


def _print(data_records: Iterable[Record]) -> str:
    lines, page = [], None
    for address, data in data_records:
        if address >> 16 != page:
            page = address >> 16
            lines.append(_line(0, 4, page.to_bytes(2)))
        lines.append(_line(address & 0xFFFF, 0, data))
    return "".join([*lines, _line(0, 1, b"")])


def _line(address: int, kind: int, data: bytes) -> str:
    raw = bytes((len(data), address >> 8, address & 0xFF, kind)) + data
    return f":{raw.hex().upper()}{-sum(raw) & 0xFF:02X}\n"
