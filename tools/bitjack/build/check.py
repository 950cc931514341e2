"""Refuse, by file and line, what a board would only trip over later."""

import ast

from bitjack.build import tree
from bitjack.build.census import Census, Linked
from bitjack.build.places import Places
from bitjack.build.runtime import Runtime, runtime
from bitjack.build.tree import Block

DEEPEST_TREE = 100  # far more than a board's parser survives; the passes recurse over it

# No pass understands these, so they are refused even in code that is never used.
UNKNOWN_SYNTAX = {
    "AsyncFunctionDef": "async functions",
    "JoinedStr": 'f-strings: write "%d" % number',
    "Match": "match statement: use if and elif",
    "TemplateStr": "t-strings",
    "TryStar": "except*",
    "TypeAlias": "type statement",
    "TypeVar": "type parameters",
}
CATCHES_MISSING = {"AttributeError", "BaseException", "Exception", "ImportError", "NameError"}


def shape(body: Block, places: Places) -> None:
    """Check one module, as it is written."""
    level: list[ast.AST] = list(body)
    for _ in range(DEEPEST_TREE):
        for node in level:
            if lacking := _unknown(node):
                raise places.refuse(node, f"a micro:bit has no {lacking}")
        level = [child for node in level for child in tree.children(node)]
    if deep := [node for node in level if hasattr(node, "lineno")]:
        raise places.refuse(deep[0], "this is nested too deeply for a micro:bit: split it up")


def _unknown(node: ast.AST) -> str | None:
    match node:
        case ast.ImportFrom(level=1 | 2 | 3):
            return "packages, and so no relative imports"
        case ast.Name(id="__import__"):
            return "files to give __import__ after a build: use an import statement"
        case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments) if arguments.posonlyargs:
            return "positional-only parameters: remove the /"
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            if not isinstance(getattr(node, "ctx", None), ast.Store) and _starred(parts):
                return "* inside a list or a tuple: join them with +"
        case ast.Dict(keys=keys) if None in keys:
            return "** inside a dict: use update()"
        case ast.Call(args=arguments, keywords=keywords):
            if _starred(arguments[:-1]) or any(word.arg is None for word in keywords[:-1]):
                return "* or ** before other arguments: put it last"
        case ast.Subscript(slice=ast.Slice(step=ast.expr()), value=ast.Constant()):
            return "steps in slices of text"
    return UNKNOWN_SYNTAX.get(type(node).__name__)


def _starred(parts: list[ast.expr]) -> bool:
    return any(isinstance(part, ast.Starred) for part in parts)


def on_board(linked: Linked, board: str, places: Places) -> None:
    """Check what is left of a program for one board, once its dead code has gone."""
    census = Census(linked.body)
    this, newer = _Lacks(census, runtime(board), board), _Lacks(census, runtime("v2"), "v2")
    excused = _guarded(linked.body)
    for node in tree.walk(*linked.body):
        if node in excused or (linked.reflective and isinstance(node, (ast.Attribute, ast.Name))):
            continue
        if lacking := this.find(node):
            if board == "v1" and not newer.find(node):
                raise places.refuse(node, f"a V1 has no {lacking}: avoid it, or use --board v2")
            raise places.refuse(node, f"a micro:bit has no {lacking}")


def _guarded(body: Block) -> set[ast.AST]:
    """Imports that the program is ready to see fail, as it may when it looks for a feature."""
    found: set[ast.AST] = set()
    for node in tree.walk(*body, skip=(ast.expr,)):
        if isinstance(node, ast.Try):
            caught = [handler.type for handler in node.handlers]
            if None in caught or CATCHES_MISSING.intersection(tree.names(*filter(None, caught))):
                found.update(s for s in node.body if isinstance(s, (ast.Import, ast.ImportFrom)))
    return found


class _Lacks:
    def __init__(self, census: Census, built_in: Runtime, board: str) -> None:
        self.census, self.runtime, self.board = census, built_in, board
        self.attributes = set(built_in.names) | census.attributes_written
        self.attributes.update(*built_in.modules.values())

    def find(self, node: ast.AST) -> str | None:
        match node:
            case (
                ast.Import(names=[ast.alias(name=module)]) | ast.ImportFrom(module=str(module))
            ) if module not in self.runtime.modules:
                return f"module {module}"
            case ast.ImportFrom(module=str(module), names=[ast.alias(name=name)]):
                return self._member(module, name)
            case ast.Attribute(value=value, attr=name) if tree.is_read(node):
                if module_name := self._module(value):
                    return self._member(module_name, name)
                if name not in self.attributes and not self.census.writes[f".{name}"]:
                    return f"attribute or method .{name}"
            case ast.Name(id=name) if (
                not self.census.writes[name] and not self.census.updates[name]
            ):
                if name not in self.runtime.builtins:
                    return f"{name.partition('#')[0]}, and the program does not define it"
            case ast.NamedExpr() if self.board == "v1":
                return ":= operator"
            case ast.BinOp(op=ast.MatMult()) if self.board == "v1":
                return "@ operator"
        return None

    def _member(self, module: str, name: str) -> str | None:
        return None if name in self.runtime.modules.get(module, [name]) else f"{module}.{name}"

    def _module(self, node: ast.expr) -> str | None:
        """The built-in module that an expression names, if it does."""
        match self.census.writes[node.id] if isinstance(node, ast.Name) else []:
            case [ast.alias(name=name)] if name in self.runtime.modules:
                return name
        return None
