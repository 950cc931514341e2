"""Find the data files that a user's own program names, among those beside it."""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_bytes
from bitjack.source.board_syntax import nodes_of
from bitjack.source.own_program import sources_in

LARGEST_DATA = 28_000  # bytes in one file: all that the roomier board can store
SHORTEST_CLUE = 3  # a computed name such as "level%d" counts only with this many fixed characters
LISTS_FILES = {"listdir", "ilistdir"}
USES_FILES = {"open", "size", "stat", *LISTS_FILES}

_BLANK = re.compile(r"%[-+ #\d.]*[a-z]|\{[^{}]*\}")
_ANYTHING = "\0"  # stands for a part of a name that is computed


def named_files(entry: Path, modules: Iterable[Path] = ()) -> dict[str, bytes]:
    """The files beside `entry` that it or its `modules` name, as "words.txt" or "level%d" % n."""
    nodes = [node for path in (entry, *modules) for node in _nodes(path)]
    if not any(getattr(node, "id", getattr(node, "attr", "")) in USES_FILES for node in nodes):
        return {}
    opened = [node for node in nodes if _opens(node) and isinstance(node, ast.Call)]
    outputs = {part for call in opened if "w" in _mode(call) for part in ast.walk(call)}
    needed = {_outline(call.args[0]) for call in opened if call not in outputs}
    outputs |= _names_of_outputs(nodes, outputs)
    outlines = {_outline(node) for node in nodes if node not in outputs}
    if any(getattr(node, "id", getattr(node, "attr", "")) in LISTS_FILES for node in nodes):
        outlines.update(*map(_tested_ends, nodes))
    patterns = [
        outline.split(_ANYTHING)
        for outline in outlines
        if _ANYTHING in outline and len(outline.replace(_ANYTHING, "")) >= SHORTEST_CLUE
    ]
    found = {}
    for path in sorted(entry.parent.iterdir()):
        may_fit = path.name[0] != "." and not path.name.endswith((".py", ".hex", ".map.json"))
        named = path.name in outlines or may_fit and any(_fits(path.name, p) for p in patterns)
        if named and path.is_file() and path.name != "main.py":
            size = path.stat().st_size
            if 0 < size <= LARGEST_DATA:  # a hex cannot hold an empty file
                found[path.name] = read_bytes(path, LARGEST_DATA)
            elif size and path.name in needed:
                raise UserError(
                    f"{path} is over {LARGEST_DATA:,} bytes, more than a micro:bit holds: "
                    "make it smaller"
                )
    return found


def _names_of_outputs(nodes: list[ast.AST], outputs: set[ast.AST]) -> set[ast.AST]:
    """The "log.csv" of `LOG = "log.csv"`, if LOG is used only to open a file for writing."""
    reads = [node for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load]
    elsewhere = {read.id for read in reads if read not in outputs}
    return {
        node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        and all(isinstance(name, ast.Name) and name.id not in elsewhere for name in node.targets)
    }


def files_written(modules: Iterable[Path]) -> int:
    """How many files they might write. A computed name counts as a pair that take turns."""
    nodes = [node for path in modules for node in _nodes(path)]
    calls = [node for node in nodes if isinstance(node, ast.Call) and _opens(node)]
    names = {_outline(call.args[0]) for call in calls if set(_mode(call)) - set("rbt")}
    if len(calls) < sum(isinstance(node, ast.Name) and node.id == "open" for node in nodes):
        names.add(_ANYTHING)
    return sum(1 + (_ANYTHING in name) for name in names)


def _nodes(path: Path) -> list[ast.AST]:
    return [node for source in sources_in(path) for node in nodes_of(source)]


def _opens(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="open"), args=[_, *_]):
            return True
    return False


def _mode(call: ast.Call) -> str:
    return "".join(map(_outline, [*call.args[1:], *(word.value for word in call.keywords)]))


def _outline(node: ast.AST, depth: int = 10) -> str:
    """The string that an expression gives, with _ANYTHING for each part that is computed."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.BinOp(left, ast.Add(), right) if depth:
            return _outline(left, depth - 1) + _outline(right, depth - 1)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            return _BLANK.sub(_ANYTHING, text)
        case ast.Call(func=ast.Attribute(ast.Constant(str(text)), "format")):
            return _BLANK.sub(_ANYTHING, text)
    return _ANYTHING


def _tested_ends(node: ast.AST) -> list[str]:
    """The outline of the names that `name.endswith(".txt")` picks out."""
    match node:
        case ast.Call(func=ast.Attribute(attr="startswith"), args=[start]):
            return [_outline(start) + _ANYTHING]
        case ast.Call(func=ast.Attribute(attr="endswith"), args=[end]):
            return [_ANYTHING + _outline(end)]
    return []


def _fits(name: str, parts: list[str]) -> bool:
    first, *middle, last = parts
    place = len(first)
    for part in middle:
        if (found := name.find(part, place)) < 0:
            return False
        place = found + len(part)
    return name.startswith(first) and name[place:].endswith(last)
