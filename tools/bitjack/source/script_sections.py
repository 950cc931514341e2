"""The headings in a script that `build --script` made, and the user's own files between them."""

import re
from typing import NamedTuple

STAMP = "# Made by bitjack for a micro:bit V2 ({:08x}).\n"
HEADING = "# ======== {} ========\n"
NAME_LINE = '__name__ = "{}"\n'  # keeps a module's `if __name__ == "__main__":` false
GAME_HEADING, MODULE_HEADING, KIT_HEADING = "Your game", "Your module {}", "The kit"


class Section(NamedTuple):
    text: str
    lines_above: int


def sections(script: str, entry: str) -> dict[str, Section]:
    """The user's modules by name, with the game as `entry`. Empty unless this is such a script."""
    if STAMP.partition("(")[0] not in script:
        return {}
    heading = HEADING.format(f"(?:{GAME_HEADING}|{MODULE_HEADING.format(r'([^ ]+)')})")
    own = {}
    for found in re.finditer(f"(?ms)^{heading}(.*?)(?=^{heading}|\\Z)", script):
        module, text = found[1], found[2]
        above = script.count("\n", 0, found.start(2))
        if module:
            text = text.removeprefix(NAME_LINE.format(module))
            text = text.removesuffix(NAME_LINE.format("__main__")).removesuffix("\n")
        own[module or entry] = Section(text, above + bool(module))
    return own
