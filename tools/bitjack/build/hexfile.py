"""Put files into a runtime's hex. micropython-microbit-fs lays them out; universal-hex joins."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from itertools import takewhile

from intelhex import IntelHex
from micropython_microbit_fs import FilesystemError, InvalidFileError, StorageFullError, filesystem
from micropython_microbit_fs.device_info import DeviceInfo, get_device_info_ih
from micropython_microbit_fs.filesystem import ChunkMarker
from universal_hex import IndividualHex, create_uhex, is_uhex

from bitjack.build.runtime import BOARDS, FLASH_SIZE, Record, records
from bitjack.cache import cached
from bitjack.errors import UserError
from bitjack.source.save_files import BANKROLL_FILES, SAVE_FILES
from host_sim.board import SimError
from host_sim.intel_hex import decode

BOARD_IDS = {"v1": 0x9900, "v2": 0x9903}
RECORD_SIZE = 16
LARGEST_HEX = 8_000_000  # bytes; a universal hex that filled both chips would be 2.2 million
BEYOND_A_V1 = range(0x40000, 0x1000_0000)  # from the end of its flash to a chip's settings
# A save takes a fresh chunk. Unless two whole pages of flash are free for that, the runtime now
# and then moves every file to make room, and a power cut in the middle corrupts the game itself.
PAGES_FOR_SAVES = 2
PAGE_CHUNKS = {"v1": 8, "v2": 32}
CHUNK_LIMITS = {"v1": 224 - 2 * 8, "v2": 160 - 2 * 32}
PADDING = "~pad"  # a file that gives way to added ones. It and one edition go at the first start.
CHUNK_SIZE, CHUNK_BYTES = 128, 126  # in the flash, and of a file's own
# The addresses at which a runtime describes its layout. The library is given only these, because
# it searches every page from the lowest address to the highest, which would take seconds.
LAYOUT = {"v1": range(0x10001000, 0x10002000), "v2": range(0x40000, FLASH_SIZE)}

Files = Mapping[str, bytes]


class NoRoom(UserError):
    """A hex that cannot take the files that it is given."""


@cached
def spare_flash() -> tuple[range, range]:
    """The addresses that a V2 never uses. A V1 has none.

    There is a gap between the runtime's code and the table at the end of its last page, and then
    there are the pages before the filesystem.
    """
    layout, area = _own_layout("v2")
    pages = range(layout.runtime_end_address, area.start)
    last_page = range(pages.start - layout.flash_page_size, pages.start)
    (_, code_end), (table, _) = _memory(records("v2"), last_page).segments()
    return range(code_end + -code_end % RECORD_SIZE, table), pages


def chunks(files: Files) -> int:
    """How many of the filesystem's 128-byte chunks the files take."""
    sizes = (filesystem.calculate_file_size(name, data) for name, data in files.items())
    return sum(sizes) // CHUNK_SIZE


def capacity(name: str, count: int) -> int:
    """The most bytes that a file can hold in so many chunks."""
    return count * CHUNK_BYTES - len(name) - 3  # its name, two bytes before that, and an end mark


def padding(count: int) -> dict[str, bytes]:
    return {PADDING: bytes(capacity(PADDING, count))} if count > 0 else {}


def file_area(board: str) -> range:
    return _own_layout(board)[1]


@cache
def all_chunks(board: str) -> int:
    return len(filesystem.get_free_chunks(IntelHex(), _own_layout(board)[0]))


def add_program(files: Files, boards: Sequence[str] = BOARDS) -> str:
    """A hex that holds these files just as they are."""
    return join({board: board_hex(board, files, {}, {}) for board in boards})


@cached
def board_hex(board: str, files: Files, spare: Mapping[int, bytes], save: Files) -> str:
    """One board's runtime, with `files` and `save` in its filesystem and `spare` beside it."""
    flash = IntelHex()
    for address, data in spare.items():
        flash.frombytes(data, address)
    image = with_files([*records(board), *_records(flash)], board, files)
    return to_text(with_files(image, board, save))


def halves(name: str, text: str) -> dict[str, list[Record]]:
    """What any hex holds for each board that it is for. `name` is for messages."""
    try:
        found = {board: list(decode(text, [board_id])) for board, board_id in BOARD_IDS.items()}
    except SimError as error:
        raise UserError(f"{name}: {error}") from None
    if not is_uhex("\n".join(text.split()) + "\n"):  # a plain hex does not name its board
        del found["v1" if any(address in BEYOND_A_V1 for address, _ in found["v2"]) else "v2"]
    if not any(found.values()):
        raise UserError(f"{name} holds no program for a micro:bit: build or download it again")
    return {board: image for board, image in found.items() if image}


def read_files(image: Sequence[Record], board: str) -> dict[str, bytes]:
    """In the order in which they lie."""
    return _filesystem(image, board)[0]


def _filesystem(image: Sequence[Record], board: str) -> tuple[dict[str, bytes], DeviceInfo, range]:
    try:
        layout, area = _layout(image, board)
        return filesystem.read_files_from_hex(_memory(image, area), layout), layout, area
    except (FilesystemError, ValueError):
        raise NoRoom("the hex is not MicroPython, or its files are damaged") from None


@cache
@cached
def _own_layout(board: str) -> tuple[DeviceInfo, range]:
    return _layout(records(board), board)


def _layout(image: Sequence[Record], board: str) -> tuple[DeviceInfo, range]:
    """The runtime's account of itself, and the addresses of its filesystem."""
    layout = get_device_info_ih(_memory(image, LAYOUT[board]))
    start, end = filesystem.get_fs_start_address(layout), filesystem.get_fs_end_address(layout)
    return layout, range(start, end)


def with_files(
    image: Sequence[Record], board: str, files: Files, replacing: Container[str] = ()
) -> Sequence[Record]:
    """Any MicroPython hex for one board, with these files too.

    They replace any of the same names, and any that `replacing` names.
    The library's add_files() would parse and print the whole runtime again, which takes seconds.
    """
    if not files:
        return image
    old, layout, area = _filesystem(image, board)
    every = _in_order({name: data for name, data in old.items() if name not in replacing}, files)
    # Blackjack on a V1 has its text in the first chunks, ahead of any file.
    before, written = _memory(image, area), IntelHex()
    no_text = ChunkMarker.FILE_START, ChunkMarker.UNUSED, ChunkMarker.FREED
    text = next(n for n, address in enumerate(area[::CHUNK_SIZE]) if before[address] in no_text)
    written.frombytes(before.gets(area.start, text * CHUNK_SIZE), area.start)
    try:
        filesystem.add_files_to_hex(written, layout, every)
    except StorageFullError:
        raise NoRoom(
            f"the files need {text + chunks(every)} chunks of 128 bytes, and a {board.upper()} has "
            f"{all_chunks(board)}: make them smaller"
        ) from None
    except InvalidFileError as error:
        raise UserError(f"{error}: change it or leave it out") from None
    if _free_pages(every, text, board) >= PAGES_FOR_SAVES:
        # With the empty pages marked as used up, the runtime erases and fills one at a time.
        # Otherwise it starts at a random chunk, and a long save could keep two pages in use.
        first_empty = -(-(text + chunks(every)) // PAGE_CHUNKS[board]) * PAGE_CHUNKS[board]
        dead = bytes([ChunkMarker.FREED]).ljust(CHUNK_SIZE, b"\xff")
        address = area.start + first_empty * CHUNK_SIZE
        written.frombytes(dead * (all_chunks(board) - first_empty), address)
    elif files.keys() <= set(SAVE_FILES) and _free_pages(old, text, board) >= PAGES_FOR_SAVES:
        raise NoRoom("the save would leave too little room for the game to save safely")
    return [record for record in image if record[0] not in area] + _records(written)


def _in_order(old: Files, new: Files) -> dict[str, bytes]:
    """In a padded hex new files go first, where they keep no page from the saves.

    Only a bankroll for one of our own games goes last, as the game will replace it.
    """
    files = {**old, **new}
    if PADDING in old:
        is_ours = [name for name in old if name.endswith(".py")] == ["main.py"]
        last = BANKROLL_FILES if is_ours else ()
        first = {name: data for name, data in new.items() if name not in last}
        staying = first | _staying(old) | first
        spare = chunks({**_staying(old), PADDING: old[PADDING]}) - chunks(staying)
        del files[PADDING]
        files = staying | (padding(spare) or {PADDING: b"\0"}) | files
    # The library refuses an empty file. To Python, a blank line means the same.
    return {name: data or b"\n" * name.endswith(".py") for name, data in files.items()}


def _staying(files: Files) -> dict[str, bytes]:
    return {name: files[name] for name in takewhile(lambda name: name != PADDING, files)}


def _free_pages(files: Files, text_chunks: int, board: str) -> int:
    return (all_chunks(board) - text_chunks - chunks(_staying(files))) // PAGE_CHUNKS[board]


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
