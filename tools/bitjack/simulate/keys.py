"""The language of `--keys`, such as "B A AB", "1:B 2:A" or "0.5s A 2s"."""

import re
from typing import NamedTuple

from bitjack.errors import UserError

LONGEST_S = 86_400
BUTTONS = {"A": "A", "B": "B", "AB": "AB", "BA": "AB", "A+B": "AB", "B+A": "AB", "LOGO": "L"}

_WORD = re.compile(r"(?:([0-9]{1,3}):)?(?:([0-9]{1,9}(?:\.[0-9]{1,9})?)S|(.+))")


class Wait(NamedTuple):
    """Time to let pass. A key that follows it needs no `ask`."""

    ms: float


Step = str | Wait


def parse_keys(text: str, boards: int) -> list[list[Step]]:
    """Each board's steps. A word with no board number goes to every board."""
    scripts: list[list[Step]] = [[] for _ in range(boards)]
    for word in text.replace(",", " ").split():
        number, step = _parse_word(word)
        if number is not None and not 1 <= number <= boards:
            raise UserError(
                f"--keys {word} names a board that is not there: they are numbered from 1, "
                f"and --boards is {boards}"
            )
        for script in scripts if number is None else [scripts[number - 1]]:
            script.append(step)
    return scripts


def _parse_word(word: str) -> tuple[int | None, Step]:
    match = _WORD.fullmatch(word.upper())
    board, seconds, key = match.groups() if match else (None, None, None)
    number = int(board) if board else None
    if key in BUTTONS:
        return number, BUTTONS[key]
    if seconds and float(seconds) <= LONGEST_S:
        return number, Wait(float(seconds) * 1000)
    raise UserError(
        f"there is no key {word[:20]!r}: write A, B, AB, LOGO or a wait such as 2s, "
        "with spaces between them"
    )
