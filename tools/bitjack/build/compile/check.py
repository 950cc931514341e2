"""Find, by file and line, what a board would only trip over later."""

import ast
from collections.abc import Iterator

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses
from bitjack.build.runtime import Runtime, runtime
from bitjack.errors import SourceError
from host_sim.shim.language.syntax import unknown_syntax

DEEPEST_TREE = 100  # far more than a board's parser survives; the passes recurse over it
CATCHES_MISSING = {"AttributeError", "BaseException", "Exception", "ImportError", "NameError"}
FINDS_VARIABLES = {"dir", "eval", "exec", "globals", "locals", "__import__"}
USE_A_V2 = ": avoid it, or build for a V2 alone"


def syntax(body: Block, locations: Locations, board: str) -> None:
    """Check one module as it is written, code that is never used included."""
    level: list[ast.AST] = list(body)
    for _ in range(DEEPEST_TREE):
        for node in level:
            if lacking := unknown_syntax(node):
                raise locations.error(node, f"a micro:bit has no {lacking}")
            if board == "v1" and type(node) is ast.AsyncFunctionDef:
                raise locations.error(node, f"a V1 has no async functions{USE_A_V2}")
        level = [child for node in level for child in tree.children(node)]
    if deep := [node for node in level if hasattr(node, "lineno")]:
        raise locations.error(deep[0], "this is nested too deeply for a micro:bit: split it up")


def can_shrink(body: Block, locations: Locations) -> None:
    """Raise Unlinkable if a module could tell that its variables have been renamed and joined."""
    nodes = tree.walk(*body)
    defined = tree.assigned_among(nodes)
    harmless = set[ast.AST]()
    for node in nodes:
        match node:
            case ast.Call(ast.Name("eval" | "exec"), [_, _, *_]) | ast.Call(ast.Name("dir"), [_]):
                harmless.add(node.func)  # it is told where to look
            case ast.Name(id=name) if name in FINDS_VARIABLES:
                if name not in defined and node not in harmless:
                    raise locations.unlinkable(node, f"uses {name}")
            case ast.Name(id="__name__", ctx=ast.Store()):
                raise locations.unlinkable(node, "sets __name__")
            case ast.Attribute(ast.Name("sys"), "modules" | "path" as name):
                raise locations.unlinkable(node, f"uses sys.{name}")
            case ast.Import(names=aliases) if {"builtins", "__main__"} & {a.name for a in aliases}:
                raise locations.unlinkable(node, "imports builtins or __main__")
            case ast.Attribute(attr="asm_thumb"):
                raise locations.unlinkable(node, "has assembler")
            case ast.AsyncFunctionDef():
                raise locations.unlinkable(node, "has async functions")
            case ast.ClassDef(body=members):
                _check_members(members, scopes.module_names(body), locations)


def _check_members(members: Block, outer: list[str], locations: Locations) -> None:
    """Until a class has set `size`, that name means the global. We must know when that is."""
    for member in members:
        if not isinstance(member, (ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef)):
            for name in sorted(set(scopes.bound([member])).intersection(outer)):
                raise locations.unlinkable(member, f"changes {name} both in a class and outside it")


def names(linked: Linked, locations: Locations) -> list[SourceError]:
    """The uses of names that the board lacks. Do this once dead code has gone.

    A program may try something to see whether it is there. What only a V2 has may also be inside
    an `if`, which may be choosing by the board: that goes among the warnings.
    """
    uses = Uses(linked.body)
    this, newer = _Lacks(uses, linked.runtime), _Lacks(uses, runtime("v2"))
    new_in_microbit = runtime("v2").modules["microbit"] - linked.runtime.modules["microbit"]
    kinds = {ast.Import, ast.ImportFrom, ast.Name, ast.NamedExpr, ast.BinOp}
    kinds |= set() if linked.reflective else {ast.Attribute}
    nodes = [node for node in uses.nodes if type(node) in kinds]
    lacks = {node: lacking for node in nodes if (lacking := this.find(node))}
    tried = set(_tried(linked.body)) if lacks else set()
    errors = []
    for node, lacking in lacks.items():
        only_v1 = tree.named(node) in new_in_microbit or not newer.find(node)
        problem = f"a {'V1' if only_v1 else 'micro:bit'} has no {lacking}"
        is_syntax = isinstance(node, (ast.NamedExpr, ast.BinOp))
        if node in tried and not is_syntax:
            if tree.is_global(name := tree.named(node) or ""):  # linked, it would be a NameError
                raise locations.unlinkable(node, f"looks for {name.rstrip('?')}, which is missing")
        elif only_v1 and not is_syntax and locations.is_own(node) and _in_an_if(node, linked.body):
            locations.warnings.append(
                locations.error(node, f"{problem}, so this fails if it is run")
            )
        else:
            errors.append(locations.error(node, problem + USE_A_V2 * only_v1))
    return errors


def _tried(body: Block) -> Iterator[ast.AST]:
    """What is inside a `try`, or in a module that is imported there (see link.py)."""
    functions = [step for step in body if isinstance(step, ast.FunctionDef)]
    deferred: dict[str | None, ast.FunctionDef] = {f.name: f for f in functions if "<" in f.name}
    for node in tree.statements(body):
        if isinstance(node, ast.Try):
            caught = [handler.type for handler in node.handlers]
            if None in caught or CATCHES_MISSING.intersection(tree.names(*filter(None, caught))):
                # A whole game inside `try` is not looking for a feature, and its slips still count.
                for tried in tree.walk(*node.body, skip=(ast.While, ast.FunctionDef)):
                    yield tried
                    if module := deferred.get(tree.named(tried)):
                        yield from tree.walk(*module.body, skip=(ast.While, ast.FunctionDef))


def _in_an_if(node: ast.AST, body: Block) -> bool:
    choices = [choice for choice in tree.statements(body) if isinstance(choice, ast.If)]
    return any(node in tree.walk(*choice.body, *choice.orelse) for choice in choices)


class _Lacks:
    def __init__(self, uses: Uses, built_in: Runtime) -> None:
        self.uses, self.runtime = uses, built_in
        self.attributes = set(built_in.names) | uses.attributes_written
        self.attributes.update(*built_in.modules.values())

    def find(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(id=name) if not tree.is_local(name):
                if not self.uses.writes[name] and name not in self.runtime.builtins:
                    return f"{name.rstrip('?')}, and the program does not define it"
            case (
                ast.Import(names=[ast.alias(name=module)]) | ast.ImportFrom(module=str(module))
            ) if module not in self.runtime.modules:
                return f"module {module}"
            case ast.ImportFrom(module=str(module), names=[ast.alias(name=name)]):
                return self._member(module, name)
            case ast.Attribute(value=value, attr=name) if tree.is_read(node):
                if module_name := self._module(value):
                    return self._member(module_name, name)
                if name not in self.attributes and not self.uses.writes[f".{name}"]:
                    return f"attribute or method .{name}"
            case ast.NamedExpr() if self.runtime.board == "v1":
                return ":= operator"
            case ast.BinOp(op=ast.MatMult()) if self.runtime.board == "v1":
                return "@ operator"
        return None

    def _member(self, module: str, name: str) -> str | None:
        return None if name in self.runtime.modules.get(module, [name]) else f"{module}.{name}"

    def _module(self, node: ast.expr) -> str | None:
        """The built-in module that an expression names, if it does."""
        match self.uses.writes[node.id] if isinstance(node, ast.Name) else []:
            case [ast.alias(name=name)] if name in self.runtime.modules:
                return name
        return None
