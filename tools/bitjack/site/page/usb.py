"""A real board's save, handled as `bitjack flash` handles it, over the page's USB connection."""

from page_link import serial_read, serial_write
from pyodide.ffi import run_sync

from bitjack.board import saves
from bitjack.site.page.file_texts import Texts, from_texts, to_texts


class UsbLink:
    port = "the micro:bit"
    in_waiting = 0

    def write(self, data: bytes) -> None:
        serial_write(data.decode())

    def read(self, size: int) -> bytes:
        return str(run_sync(serial_read())).encode()


def read_save() -> Texts:
    return to_texts(saves.read_save(UsbLink()))


def which_save(found: Texts | str, copy: Texts) -> dict[str, object] | None:
    save = found if isinstance(found, str) else from_texts(found)
    if not (question := saves.which_save("This micro:bit", save, from_texts(copy))):
        return None
    answers = {label: to_texts(save) for label, save in question.answers.items()}
    return {"title": question.title, "words": f"{question.words}.", "answers": answers}
