"""A real board's save, handled as `bitjack flash` handles it, over the page's USB connection."""

from page_link import serial_read, serial_write
from pyodide.ffi import run_sync

from bitjack.board import saves
from bitjack.errors import UserError
from bitjack.site.page.file_texts import Texts, from_texts, to_texts
from bitjack.source.save_files import BANKROLL_FILES

BOARD = "This micro:bit"


class UsbLink:
    port = "the micro:bit"
    in_waiting = 0

    def write(self, data: bytes) -> None:
        serial_write(data.decode())

    def read(self, size: int) -> bytes:
        return str(run_sync(serial_read())).encode()


def read_save(restart: bool) -> Texts:
    return to_texts(saves.read_save(UsbLink(), restart=restart))


def which_save(found: Texts | str, copy: Texts, fresh: bool, bank: int) -> dict[str, object] | None:
    """`bank` is the starting chips if they were chosen, and otherwise 0."""
    save = _save_or_reason(found)
    question = saves.which_save(BOARD, save, from_texts(copy))
    if isinstance(save, dict) and (fresh and save or bank and save.keys() & BANKROLL_FILES):
        words = f"{BOARD} has {saves.describe(save)}"
        title, words, answers = question or ("Erase its save?", words, {"Keep the board's": save})
        words += f". It gets {bank:,} chips only if it starts afresh" if bank else ""
        question = saves.Question(title, words, answers | {"Start afresh": {}})
    if not question:
        return None
    texts = {label: to_texts(save) for label, save in question.answers.items()}
    return {"title": question.title, "words": f"{question.words}.", "answers": texts}


def confirm(sent: Texts, found: Texts | str) -> str:
    """Describes the save that was read back. The game may have written it again as it started."""
    wanted, save = saves.describe(from_texts(sent)), _save_or_reason(found)
    if isinstance(save, str):
        raise UserError(f"The game was sent, but its save could not be checked: {save}.")
    if not save or saves.describe(save) != wanted:
        raise UserError(f"The game was sent, but the board does not have its {wanted}.")
    return wanted


def _save_or_reason(found: Texts | str) -> saves.Save | str:
    return found if isinstance(found, str) else from_texts(found)
