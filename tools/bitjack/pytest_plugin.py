"""Lets a game's rules import `main` and `cards` under pytest, as they do on a board.

pytest loads this by itself wherever bitjack is installed, so it must leave other projects alone:
their own modules of those names come first.
"""

import re
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from bitjack.source.script_sections import is_stamped

SHARED = ("main", "cards")  # the kit's other modules need a board: bitjack.testing has one
_USES_THE_KIT = re.compile(rb"(?m)^(from main import Deck|from kit|import (\w+, *)*kit)\b")


class KitFinder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in SHARED:
            return None
        found = PathFinder.find_spec(name)
        if found and found.origin and not (name == "main" and _is_a_game(Path(found.origin))):
            return None
        return ModuleSpec(name, self)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        from bitjack.source.loader import load

        module: ModuleType = load(spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        """load() has run it."""


def _is_a_game(main: Path) -> bool:
    """A game may itself be called main.py. Its rules still mean ours by `from main import Deck`."""
    source = main.read_bytes()
    if is_stamped(source.decode("latin-1")):  # a script has the kit inside it
        return True
    return bool(_USES_THE_KIT.search(source)) and not re.search(rb"(?m)^class Deck\b", source)


sys.meta_path.insert(0, KitFinder())
