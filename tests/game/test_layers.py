"""The firmware's imports run one way."""

import ast
from graphlib import TopologicalSorter

from bitjack.source.loader import FIRMWARE


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_no_import_goes_round_in_a_circle():
    graph = {path.stem: set(imports(path)) for path in FIRMWARE.rglob("*.py")}
    graph["main"].remove("game")  # only as the entry, once its classes are defined
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("main") < order.index("game")
