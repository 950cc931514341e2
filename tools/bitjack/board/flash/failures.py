"""FAIL.TXT in plain words. DAPLink writes a sentence there; a V2 also scrolls a number."""

from bitjack.board.drives import FIRST_LINE

AGAIN = "plug it straight into the computer, with another cable if you can, and flash again"
DAMAGED = "the hex was damaged, or its parts arrived out of order: flash again"
REPLUG = "plug it in again without touching its reset button"
WRONG_BOARD = "the hex does not suit this kind of micro:bit: flash again without --board"
OLD_FIRMWARE = "update its firmware, as microbit.org/get-started/user-guide/firmware describes"

# The number, words that pick out DAPLink's sentence, and what to tell the user.
FAILURES = (
    (504, ("timed out", "timeout"), f"the copy stalled before the end: {AGAIN}"),
    (503, ("during the transfer",), f"the copy was interrupted: {AGAIN}"),
    (506, ("out of order",), f"the computer sent the file out of order: {OLD_FIRMWARE}"),
    (521, ("checksum",), DAMAGED),
    (522, ("cannot be decoded", "parser"), DAMAGED),
    (524, ("maintenance",), f"the hex does not suit the board's mode: {REPLUG}"),
    (528, ("file format is unknown",), DAMAGED),
    (529, ("incompatible", "not compatible"), WRONG_BOARD),
)
WORTH_RETRYING = (503, 504, 506, 521)  # the copy went wrong, and not the hex


def number(note: dict[str, str]) -> int | None:
    said = _sentence(note).lower()
    for code, phrases, _ in FAILURES:
        if str(code) in said or any(phrase in said for phrase in phrases):
            return code
    return None


def explain(note: dict[str, str]) -> str:
    said, found = _sentence(note), number(note)
    for code, _, meaning in FAILURES:
        if code == found:
            return f'error {code}, {meaning} (FAIL.TXT says "{said}")'
    return f'FAIL.TXT says "{said}": {AGAIN}' if said else f"it left a FAIL.TXT: {AGAIN}"


def _sentence(note: dict[str, str]) -> str:
    """DAPLink 0234 and 0241 write it bare, where later ones put `error:` in front."""
    return note.get("error", note.get(FIRST_LINE, ""))[:200].rstrip(".")
