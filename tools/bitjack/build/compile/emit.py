"""Print the steps as pieces of source text, each small enough for the board to compile."""

import ast
from dataclasses import dataclass, field
from math import ceil

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.layout import parser_stack
from bitjack.build.compile.printer import LinePrinter, Printer
from bitjack.build.compile.tree import Block

# Loaded code fills the heap, so each piece must be shorter than the one before. Here are the first
# piece's length, and how many characters must be loaded to make later pieces one character shorter.
PIECE_SIZES = {
    "v1": (1100, 9),
    "v2": (3000, 12),
    "tight": (2200, 10),
    "part": (280, 16),
}
SMALLEST_PIECE = 200
LONG_PIECE = 1100  # characters; its parse tree may take half of a V1's heap
STACK_FOR_A_LEVEL = 130  # of plain brackets, in the units of `parser_stack`
TINY = 40  # characters; in a part, a step shorter than this always joins the piece before it
# What a traceback calls each kind of function that has no name.
UNNAMED: dict[type, str] = {
    ast.Lambda: "<lambda>",
    ast.ListComp: "<listcomp>",
    ast.SetComp: "<setcomp>",
    ast.DictComp: "<dictcomp>",
    ast.GeneratorExp: "<genexpr>",
}


@dataclass
class Piece:
    text: str = ""
    # The source's lines (see locations.py) for each function and line that a traceback may name.
    origins: dict[tuple[str, int], list[int]] = field(default_factory=dict)


def declare_globals(steps: Block) -> None:
    """Add the `global` statements. Do it before renaming, which hides which names are globals."""
    for node in tree.statements(steps):
        if isinstance(node, ast.FunctionDef):
            assigned = list(dict.fromkeys(filter(tree.is_global, scopes.bound(node.body))))
            node.body[:0] = [ast.Global(assigned)] if assigned else []


def _printable(node: ast.AST) -> ast.AST | Block:
    """Restore syntax that the passes leave out, such as `pass`, and drop `a = a` and `a as a`."""
    match node:
        case ast.Name():  # most nodes are, so this saves time
            return node
        case ast.Constant(value=int(number)) if number < 0:
            return ast.UnaryOp(ast.USub(), ast.Constant(-number))
        case ast.alias(name=name, asname=new) if name == new:
            node.asname = None
        case ast.Try(handlers=[], finalbody=[]):
            node.finalbody.append(ast.Pass())
        case ast.FunctionDef():
            for block in tree.blocks(node.body):
                block[:] = [s for s in block if not _copies_itself(s)] or block[:1]
    if getattr(node, "body", None) == []:
        node.body.append(ast.Pass())  # type: ignore[attr-defined]
    return node


def _copies_itself(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
            return name == other
    return False


def _joined_imports(steps: Block) -> Block:
    joined: Block = []
    for step in steps:
        match joined[-1:], step:
            case [ast.ImportFrom() as last], ast.ImportFrom() if last.module == step.module:
                last.names += step.names
            case _:
                joined.append(step)
    return joined


def pieces(steps: Block, kind: str, by_line: bool = False) -> list[Piece]:
    """Whole statements, as many to a piece as the board can compile with the heap it has left."""
    first_piece, loaded_for_each = PIECE_SIZES[kind]
    batches: list[Block] = []
    room = loaded = 0
    for step in _joined_imports(tree.rewrite_all(steps, _printable)):
        length = len(_text([step])) + 1
        if length > room and not (batches and kind == "part" and length < TINY):
            batches.append([])
            room = max(SMALLEST_PIECE, first_piece - loaded // loaded_for_each)
        batches[-1].append(step)
        room -= length
        loaded += length
    return [_piece(batch, by_line, kind == "v1") for batch in batches]


def _text(block: Block) -> str:
    text: str = Printer()(ast.Module(block, []))
    return text


def _piece(block: Block, by_line: bool, is_for_a_v1: bool) -> Piece:
    piece = Piece(LinePrinter()(ast.Module(block, [])) if by_line else _text(block))
    if is_for_a_v1 and len(piece.text) > LONG_PIECE:
        piece.text = _deep_line(block) + piece.text
    _note_origins(piece, block, ast.parse(piece.text).body[-len(block) :], "<module>")
    return piece


def _deep_line(block: Block) -> str:
    """`((((0))))` does nothing, but it makes the parser grow its stack while the heap is empty.

    To grow later, the stack would have to be copied to a gap that the parse tree may have filled.
    """
    levels = ceil(max(map(parser_stack, block)) / STACK_FOR_A_LEVEL)
    return f"{'(' * levels}0{')' * levels}\n"


def _note_origins(piece: Piece, ours: Block, printed: Block, function: str) -> None:
    """The text parses back to the same statements, now with their printed line numbers."""
    for source, twin in zip(ours, printed, strict=True):
        inside = twin.name if isinstance(twin, (ast.FunctionDef, ast.ClassDef)) else function
        origin = getattr(source, "lineno", 0)
        if origin and not isinstance(twin, ast.FunctionDef):
            parts = tree.own_parts(twin)
            unnamed = [UNNAMED[type(node)] for node in tree.walk(*parts) if type(node) in UNNAMED]
            for name in [function, *unnamed]:
                piece.origins.setdefault((name, twin.lineno), []).append(origin)
        for blocks in zip(tree.inner_blocks(source), tree.inner_blocks(twin), strict=True):
            _note_origins(piece, *blocks, inside)
