"""What the editor offers as completions and as help, from microbit-stubs and our docstrings."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from bitjack.site.guides import DOCS
from bitjack.source.loader import module_paths


class Entry(TypedDict):
    signature: str  # empty unless it can be called
    doc: str
    scope: str  # where to look up what follows its dot; empty if nothing can


Scopes = dict[str, dict[str, Entry]]
BOARD_MODULES = ("microbit", "music", "radio", "speech", "neopixel", "log", "power")


def reference(stubs: Path) -> Scopes:
    """The names in each module and class. The scope "" has those that a program starts from."""
    scopes: Scopes = {"": {}}
    for path in (path for name in BOARD_MODULES for path in sorted((stubs / name).glob("*.py"))):
        name = path.parent.name if path.stem == "__init__" else path.stem
        _read(name, path, scopes)
    scopes["microbit"] |= {
        path.stem: scopes[""][path.stem] for path in (stubs / "microbit").glob("[!_]*.py")
    }
    scopes[""] |= scopes["microbit"]

    # The kit is what its page shows, and the modules are those that the page imports.
    page = (DOCS / "kit.md").read_text(encoding="utf-8")
    public = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    imports = re.findall(r"^(?:from (\w+) )?import (.*)", page, re.MULTILINE)
    paths = module_paths("core", "device", "kit")
    for module, names in imports:
        for name in paths.keys() & ([module] if module else names.split(", ")):
            _read(name, paths[name], scopes, public)
        if module in paths:
            scopes[""] |= {name: scopes[module][name] for name in names.split(", ")}
    return scopes


def _read(module: str, path: Path, scopes: Scopes, only: set[str] | None = None) -> None:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    scopes[""][module] = Entry(signature="", doc=_doc(tree), scope=module)
    scopes[module] = dict(_members(tree, only))
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = [scopes.get(ast.unparse(base), {}).items() for base in node.bases]
            scopes[node.name] = dict(sum(map(list, bases), [])) | dict(_members(node, only))


def _members(
    parent: ast.Module | ast.ClassDef, only: set[str] | None
) -> Iterator[tuple[str, Entry]]:
    for node in parent.body:
        match node:
            case ast.FunctionDef(name=name):
                entry = Entry(signature=_signature(node), doc=_doc(node), scope="")
            case ast.ClassDef(name=name):
                starts = [one for one in node.body if getattr(one, "name", "") == "__init__"]
                signature = _signature(starts[0]) if starts else ""
                entry = Entry(signature=signature, doc=_doc(node), scope=name)
            case ast.AnnAssign(target=ast.Name(id=name), annotation=kind):
                entry = Entry(signature="", doc="", scope=re.split(r"\W+", ast.unparse(kind))[-1])
            case ast.Assign(targets=[ast.Name(id=name)]):
                entry = Entry(signature="", doc="", scope="")
            case _:
                continue
        if not name.startswith("_") and (only is None or name in only):
            yield name, entry


def _signature(function: ast.stmt) -> str:
    """Without `self` or the types, which a beginner does not write."""
    assert isinstance(function, ast.FunctionDef)
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return "(" + re.sub(r"^self(, )?", "", ast.unparse(function.args)) + ")"


def _doc(node: ast.Module | ast.ClassDef | ast.FunctionDef) -> str:
    doc = re.sub(r"\*\*|`", "", ast.get_docstring(node) or "")
    doc = re.sub(r"(?<!\n)\n(?![\n:])\s*", " ", doc)  # the editor wraps the lines itself
    return re.sub(r":param (\w+):", r"\1:", doc).replace(":return:", "Returns:")
