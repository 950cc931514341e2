"""What the page offers before Python has loaded: the form's choices, and programs to edit."""

import ast
import hashlib
import json
from pathlib import Path

from bitjack.build.gather import EXAMPLES, examples
from bitjack.files import read_text
from bitjack.site.page import choices
from bitjack.site.reference import reference
from bitjack.site.toolchain import SOURCE
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE, shown
from host_sim import colours
from host_sim.terminal.controls import KEYS, TOUCH_KEYS


def facts() -> dict[str, object]:
    return {
        "usual": choices.change({}),
        "summaries": summaries(),
        "controlKeys": KEYS | TOUCH_KEYS,
        "ledColours": [colours.led_colour(brightness) for brightness in range(10)],
        "oledColours": [colours.OLED_DARK, colours.OLED_LIT],
    }


def summaries() -> dict[str, str]:
    return {
        "blackjack": "Get closer to 21 than the dealer, without going over.",
        "radio": "Blackjack for two to four friends, each with a micro:bit V2.",
        **{name: _summary(path) for name, path in examples().items()},
    }


def sources(stubs: Path) -> dict[str, object]:
    """What the editor starts from."""
    paths = [path for path in FIRMWARE.rglob("*.py") if path.parent != EXAMPLES]
    paths += FIRMWARE.glob("art/*.txt")
    game = {shown(path): read_text(path, LARGEST_SOURCE) for path in sorted(paths)}
    programs = [*sorted(SOURCE.glob("starters/*.py")), *examples().values()]
    return {
        "examples": {path.name: _with_its_modules(path) for path in programs},
        "game": game,
        "fingerprint": hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()[:16],
        "reference": reference(stubs),
    }


def _with_its_modules(main: Path) -> dict[str, str]:
    paths = [main, *main.parent.glob(f"{main.stem}_*.py")]
    return {path.name: read_text(path, LARGEST_SOURCE) for path in paths}


def _summary(path: Path) -> str:
    return (ast.get_docstring(ast.parse(read_text(path, LARGEST_SOURCE))) or "").split("\n\n")[0]
