"""FAIL.TXT in plain words. DAPLink writes a sentence there; a V2 also scrolls a number."""

AGAIN = "plug it straight into the computer, with another cable if you can, and flash again"
DAMAGED = f"the hex was damaged on the way: {AGAIN}"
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
    (529, ("file format is unknown", "incompatible", "not compatible"), WRONG_BOARD),
)


def explain(note: dict[str, str]) -> str:
    """`note` is FAIL.TXT's `error:` and `type:` lines."""
    said = note.get("error", "")[:200].rstrip(".")
    for number, phrases, meaning in FAILURES:
        if str(number) in said or any(phrase in said.lower() for phrase in phrases):
            return f'error {number}, {meaning} (FAIL.TXT says "{said}")'
    return f'FAIL.TXT says "{said}": {AGAIN}' if said else f"it left a FAIL.TXT: {AGAIN}"
