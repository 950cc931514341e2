"""A program of the user's own goes on a board as it is written, wherever it fits.

One that uses none of our modules always does. For a kit game on a V2, the kit alone is linked and
shrunk. It runs first, and leaves its modules in `sys.modules` for the game's imports to find.
"""

import ast
import re
from dataclasses import replace

from bitjack.build.compile import check, depth, tree
from bitjack.build.compile.emit import UNNAMED
from bitjack.build.compile.locations import Locations, Unlinkable
from bitjack.build.compile.optimise import checked
from bitjack.build.gather import Outside, Program
from bitjack.errors import UserError
from bitjack.source.art import Art
from bitjack.source.board_syntax import nodes_of

KIT_ENTRY = "<kit>"
FINDS_NAMES = {"getattr", "setattr", "hasattr", "delattr", *check.FINDS_VARIABLES}
# Elsewhere, the build puts a number in the place of each call.
NAMED_SOURCE = """
def named(name):
    return {names!r}.split().index(name)
"""
# The most code, by `parse_size`, that a board compiled as one file, measured on the runtimes.
MOST_CODE = {"v1": 1_100, "v2": 4_500}
SURE_TO_FIT = 3_700  # a V2, with either its own runtime or uflash's older one
BYTES_FOR_CODE = 14  # each so many bytes of heap in use make room for one unit less
CODE_IN_A_LINE = 9


class TooBig(UserError):
    """A warning, since it comes from an estimate."""


def faults(program: Program, board: str) -> list[UserError]:
    """What would stop the program on a board if it were put there as it is written."""
    assert program.own
    locations = Locations()
    try:
        for module in program.own.texts:
            body = locations.parse(program.modules[module], program.paths[module])
            check.syntax(body, locations, board)
        linked, errors = checked(program, board, locations)
        depth.check(linked.body, board, locations, launched=False)
    except Unlinkable:
        return []  # the checks cannot follow such a program
    except UserError as error:
        return [error]
    return [*errors, *locations.warnings]


def refuse_faults(game: Program) -> None:
    """For a kit game on a V2."""
    for fault in faults(game, "v2"):
        raise fault


def too_big(program: Program, board: str, most_code: int) -> list[UserError]:
    """Empty, unless the board may run out of memory as it compiles the user's files."""
    assert program.own
    sizes = sorted(parse_size(program.modules[module]) for module in program.own.texts)
    # One file is parsed at a time, and its bytecode is a fraction of its parse tree.
    excess = sizes[-1] + sum(sizes[:-1]) // 3 - most_code
    problem = (
        f"{program.paths[program.entry]} is probably too big for a {board.upper()}'s memory: "
        f"cut about {lines(excess)} lines"
    )
    return [TooBig(problem)] if excess > 0 else []


def parse_size(source: str) -> int:
    """A parse tree's size: 5 a function, 3 a statement, 1 an expression, and less for data."""
    nodes = [node for node in nodes_of(source) if isinstance(node, (ast.stmt, ast.expr))]
    items = [item for node in nodes for item in getattr(node, "elts", [])]
    statements = sum(isinstance(n, ast.stmt) + isinstance(n, ast.FunctionDef) for n in nodes)
    data = sum(isinstance(item, ast.Constant) for item in items)
    return len(nodes) + 2 * statements - data * 3 // 4


def room_beside(text_bytes: int) -> int:
    """How much code is sure to fit a V2 whose heap holds so much other text, compiled or not."""
    return SURE_TO_FIT - text_bytes // BYTES_FOR_CODE


def lines(code: int) -> int:
    """About how many lines have this `parse_size`."""
    return -(-code // CODE_IN_A_LINE)


def frames(game: Program) -> dict[tuple[str, int], str]:
    """For the source map: what a traceback may say of the game's own file, which has no name."""
    source, path = game.modules[game.entry], game.paths[game.entry]
    spans = [("<module>", 1, source.count("\n") + 1)]
    for node in nodes_of(source):
        if name := UNNAMED.get(type(node)) or getattr(node, "body", None) and tree.named(node):
            spans.append((name, node.lineno, node.end_lineno))  # type: ignore[attr-defined]
    return {
        (name, line): f'File "{path}", line {line}, in {name}'
        for name, first, last in spans
        for line in range(first, last + 1)
    }


def kit_of(game: Program) -> Program:
    """A program that sets up as much of our modules as the game could use."""
    assert game.own
    ours = {name: text for name, text in game.modules.items() if not game.is_own(name)}
    nodes = [node for name in game.own.texts for node in nodes_of(game.modules[name])]
    outside = _wanted_by(nodes, game, game.own.imports)
    if "leds" in ours and any("named" in text for text in game.own.texts.values()):
        outside = replace(outside, words=outside.words | {"named"})
        named = NAMED_SOURCE.format(names=" ".join(Art().leds.order))
        ours["leds"] = ours["leds"].replace("def named(", "def unused(") + named
    imported = sorted(game.own.imports)
    entry = f"import sys, {', '.join(imported)}\n"
    entry += "".join(f"sys.modules[{name!r}] = {name}\n" for name in imported)
    paths = {name: game.paths[name] for name in ours} | {KIT_ENTRY: "the kit"}
    return Program(KIT_ENTRY, ours | {KIT_ENTRY: entry}, game.data, paths, outside=outside)


def _wanted_by(nodes: list[ast.AST], game: Program, imports: frozenset[str]) -> Outside:
    """We go by spelling alone, so `hand.draw` counts as a use of everything called `draw`."""
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    words = {node.attr for node in attributes}
    written = {node.attr for node in attributes if not isinstance(node.ctx, ast.Load)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module in game.modules:
            words |= names if node.names[0].name == "*" else {alias.name for alias in node.names}
        elif isinstance(node, ast.ClassDef) and node.bases:  # it may override one of our methods
            inside = (part for member in node.body for part in ast.walk(member))
            words |= {getattr(part, "name", None) or getattr(part, "id", "") for part in inside}
    if names & FINDS_NAMES:  # any name might be spelled out in a string
        words |= set(re.findall(r"\w+", " ".join(game.modules.values())))
        written |= words if "setattr" in names else set()
    return Outside(imports, frozenset(words), frozenset(written))
