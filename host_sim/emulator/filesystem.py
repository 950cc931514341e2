"""Reading MicroPython's files out of a board's flash."""

import struct

from host_sim.emulator.memory import FlashImage
from host_sim.emulator.models import V1, Model

CHUNK_SIZE = 128
# A chunk's first byte is one of these, or the number of the chunk before it. Its last byte is the
# number of the next, counting from 1.
UNUSED = 0xFF
FILE_START = 0xFE
SPARE_PAGE = 0xFD

V1_RUNTIME_PAGES = 0xCE  # where in the UICR a V1 runtime says how long it is
V1_FILES_END = 0x3FC00
V2_FILES = range(0x6D000, 0x73000)


def file_area(image: FlashImage, model: Model) -> range:
    """Return the addresses that hold files, with the spare page at one end or the other."""
    if model is V1:
        (runtime_pages,) = struct.unpack_from("<H", image.uicr, V1_RUNTIME_PAGES)
        return range(runtime_pages * model.page_size, V1_FILES_END)
    return V2_FILES


def read_files(image: FlashImage, model: Model) -> dict[str, bytes]:
    """Return each file as the runtime would read it, even one that a power cut spoiled."""
    area = file_area(image, model)
    pages = image.flash[area.start : area.stop]
    # A sweep moves every chunk by one page, and the spare page to the other end.
    swept = pages[:1] == bytes([SPARE_PAGE])
    pages = pages[model.page_size :] if swept else pages[: -model.page_size]
    chunks = [pages[start : start + CHUNK_SIZE] for start in range(0, len(pages), CHUNK_SIZE)]
    files: dict[str, bytes] = {}
    for chunk in chunks:
        if chunk[0] == FILE_START:
            files.setdefault(*_read_file(chunk, chunks))
    return files


def _read_file(chunk: bytes, chunks: list[bytes]) -> tuple[str, bytes]:
    _, last_length, name_length = chunk[:3]
    name = chunk[3 : 3 + name_length].decode(errors="replace")
    content = bytearray()
    for _ in chunks:  # a bound, in case damaged chunks form a ring
        if not 1 <= chunk[-1] <= len(chunks):
            break
        content += chunk[1:-1]
        chunk = chunks[chunk[-1] - 1]
    if last_length != UNUSED:  # which it stays until the file is closed
        content += chunk[1 : 1 + last_length]
    return name, bytes(content[2 + name_length :])
