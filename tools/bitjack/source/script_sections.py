"""The headings in a script that `build --script` made, and the user's own files between them."""

import ast
import re
from contextlib import suppress

STAMP = "# Made by bitjack for a micro:bit V2 ({:08x}).\n"
HEADING = "# ======== {} ========\n"
GAME_HEADING, MODULE_HEADING, KIT_HEADING = "Your game", "Your module {}", "The kit"
NAME_LINE = '__name__ = "{}"\n'  # 0.2.0 put a module's own text between two of these


def module_section(name: str, text: str) -> str:
    """A module is a string, so that it need not run until it is imported."""
    text = "\n" + text.removesuffix("\n") + "\n"
    quotes = next((quotes for quotes in ("'''", '"""') if quotes not in text), None)
    string = f"r{quotes}{text}{quotes}" if quotes else repr(text)
    return f'{HEADING.format(MODULE_HEADING.format(name))}_module("{name}", {string})\n\n'


def is_stamped(text: str) -> bool:
    """Whether `build --script` made it. It may have been edited since."""
    return STAMP.partition("(")[0] in text


def sections(script: str, entry: str) -> dict[str, str]:
    """The user's modules by name, with the game as `entry`. Empty unless this is such a script.

    Each starts with blank lines, so that its line numbers are the script's.
    """
    if not is_stamped(script):
        return {}
    heading = HEADING.format(f"(?:{GAME_HEADING}|{MODULE_HEADING.format(r'([^ ]+)')})")
    own = {}
    for found in re.finditer(f"(?ms)^{heading}(.*?)(?=^{heading}|\\Z)", script):
        module, text = found[1], found[2]
        above = "\n" * script.count("\n", 0, found.start(2))
        own[module or entry] = above + (_module_text(module, text) if module else text)
    return own


def _module_text(name: str, section: str) -> str:
    if section.startswith(f'_module("{name}", '):
        with suppress(SyntaxError, ValueError):  # an edit has broken it, which the build will say
            return str(ast.literal_eval(section.removeprefix("_module"))[1])
    section = section.replace(NAME_LINE.format(name), "\n", 1)
    return section.removesuffix(NAME_LINE.format("__main__")).removesuffix("\n")
