"""Find the modules that belong to a user's own program, as a board would find them."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.board_syntax import for_computer, nodes_of, parse
from bitjack.source.loader import LARGEST_SOURCE
from bitjack.source.script_sections import sections

# An import of one of these finds the board's own module, even if there is a file of that name.
# `time` is not among them: it is a second name for `utime`, and a time.py would take its place.
_ON_BOTH = """antigravity audio builtins gc love machine math microbit micropython music os radio
    speech this ucollections ustruct utime"""
BUILT_IN = {
    "v1": f"{_ON_BOTH} array neopixel random sys".split(),
    "v2": f"{_ON_BOTH} log power uarray uerrno urandom usys".split(),
}

_IMPORT = re.compile(r"(?:^|[:;])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t]+))", re.MULTILINE)
_NEVER_WHEN_IMPORTED = ("TYPE_CHECKING", "__name__ == '__main__'")


def own_modules(
    entry: Path, built_in: Collection[str] = (), limit: int = LARGEST_SOURCE
) -> dict[str, Path]:
    """The files beside `entry` that it imports, directly or through each other."""
    found: dict[str, Path] = {}
    waiting = [entry]
    while waiting:
        importer = waiting.pop()
        for name in imported_by(importer, limit):
            path = entry.with_name(f"{name[:100]}.py")
            is_new = name not in found and name not in built_in
            if is_new and path.is_file() and not path.samefile(entry):
                if name == "main" and _means_our_main(importer, path, limit):
                    continue
                found[name] = path
                waiting.append(path)
    return found


def _means_our_main(importer: Path, main: Path, limit: int) -> bool:
    """Whether `from main import Deck` means our main.py, although there is one beside the game.

    That one is usually another program, or the game's own script, and defines no Deck or Table.
    """
    wanted = re.search(r"\b(Deck|Table)\b", read_text(importer, limit))
    return bool(wanted) and not re.search(
        r"(?m)^class (Deck|Table)\b", "\n".join(sources_in(main, limit))
    )


def kit_modules(entry: Path, own: Mapping[str, Path], ours: Mapping[str, Path]) -> set[str]:
    """Our modules that a game imports, directly or not.

    The game's own modules may share names with ours, except with those that it needs in this way.
    """
    wanted = {name for path in (entry, *own.values()) for name in imported_by(path)}
    needed = (wanted - own.keys()) & ours.keys()
    waiting = sorted(needed)
    while waiting:
        importer = waiting.pop()
        for name in _imported_by_ours(ours[importer]):
            if name in own and name in ours:
                raise UserError(
                    f"{own[name]} has the name of one of bitjack's modules, "
                    f"which `{importer}` needs: rename it"
                )
            if name in ours and name not in needed:
                needed.add(name)
                waiting.append(name)
    return needed


def sources_in(path: Path, limit: int = LARGEST_SOURCE) -> list[str]:
    """A file's source; or for a script of ours, that of the game and of each module in it."""
    text = read_text(path, limit)
    return [for_computer(source) for source in sections(text, "").values() or [text]]


def imported_by(path: Path, limit: int = LARGEST_SOURCE) -> Iterator[str]:
    for source in sources_in(path, limit):
        if nodes := nodes_of(source):
            yield from _imports(nodes)
        else:  # a board may still take it, so go by the look of its lines
            names = ",".join(one or several for one, several in _IMPORT.findall(source))
            yield from (words[0] for name in names.split(",") if (words := name.split()))


def _imported_by_ours(path: Path) -> Iterator[str]:
    for statement in parse(path).body:
        if not (
            isinstance(statement, ast.If) and ast.unparse(statement.test) in _NEVER_WHEN_IMPORTED
        ):
            yield from _imports(list(ast.walk(statement)))


def _imports(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
        elif isinstance(node, ast.Name) and node.id == "__import__":  # any word may name a module
            words = (str(other.value) for other in nodes if isinstance(other, ast.Constant))
            yield from filter(str.isidentifier, words)
