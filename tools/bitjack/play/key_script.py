"""The language of `--keys`, such as "B A AB", "1:B 2:A", "0.5s A 2s" or "SHAKE LIGHT=20"."""

import re
from typing import NamedTuple

from bitjack.errors import UserError
from host_sim.devices import CONTROLS, Control

LONGEST_S = 86_400
# What can be tapped, as PressQueue spells it.
TAPS = {"A": "A", "B": "B", "AB": "AB", "BA": "AB", "LOGO": "L"}
TAPS |= {"TOUCH0": "0", "TOUCH1": "1", "TOUCH2": "2"}

_WORDS = re.compile(r"""[^\s,=]*=(?:"[^"]*"|'[^']*')|[^\s,]+""")
_WORD = re.compile(r"(?:([0-9]{1,3}):)?([^=]*)(?:=(.*))?", re.DOTALL)
_SECONDS = re.compile(r"(?:[0-9]{0,9}\.)?[0-9]{1,9}S")
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class Wait(NamedTuple):
    """Time to let pass. A key that follows it needs no `ask`."""

    ms: float


class Setting(NamedTuple):
    control: Control
    value: int | str


Step = str | Wait | Setting


def parse_keys(text: str, boards: int) -> list[list[Step]]:
    """Each board's steps. A word with no board number goes to every board."""
    scripts: list[list[Step]] = [[] for _ in range(boards)]
    for word in _WORDS.findall(text):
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
    match = _WORD.fullmatch(word)
    assert match  # every part may be empty
    number, key, value = int(match[1]) if match[1] else None, match[2].upper(), match[3]
    if value is None and all(part in TAPS for part in key.split("+")):
        return number, "".join(sorted({tap for part in key.split("+") for tap in TAPS[part]}))
    if value is None and _SECONDS.fullmatch(key) and float(key[:-1]) <= LONGEST_S:
        return number, Wait(float(key[:-1]) * 1000)
    if control := CONTROLS.get(key.lower()):
        return number, Setting(control, _parse_value(control, value))
    raise UserError(
        f"there is no key {word[:20]!r}: write A, B, AB, LOGO, a wait such as 2s, or a control "
        "such as SHAKE or TILT_X=-500 (docs/no-board.md lists them), with spaces between them"
    )


def _parse_value(control: Control, value: str | None) -> int | str:
    name = control.name.upper()
    if control.kind == "action":
        if value is None:
            return 1
        raise UserError(f"--keys {name} takes no value: write it alone")
    if control.kind == "text":
        if value is None:
            raise UserError(f"--keys {name} needs its text: write {name}=Ada or {name}='Ada King'")
        return value[1:-1] if len(value) > 1 and value[0] == value[-1] in "'\"" else value
    if value and _NUMBER.fullmatch(value) and control.low <= int(value) <= control.high:
        return int(value)
    raise UserError(
        f"--keys {name} needs a whole number from {control.low} to {control.high}, "
        f"as in {name}={control.high}"
    )
