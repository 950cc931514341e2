"""Refuse, by file and line, what a board would only trip over later."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from bitjack.build.compile import tree
from bitjack.build.compile.locations import Locations, Unlinkable
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses
from bitjack.build.gather import Program
from bitjack.build.runtime import Runtime, runtime

DEEPEST_TREE = 100  # far more than a board's parser survives; the passes recurse over it

# No pass understands these, so they are refused even in code that is never used.
UNKNOWN_SYNTAX = {
    "AsyncFunctionDef": "async functions, unless it is a V2: use --board v2",
    "JoinedStr": 'f-strings: write "%d" % number',
    "Match": "match statement: use if and elif",
    "TemplateStr": "t-strings",
    "TryStar": "except*",
    "TypeAlias": "type statement",
    "TypeVar": "type parameters",
}
CATCHES_MISSING = {"AttributeError", "BaseException", "Exception", "ImportError", "NameError"}
ASKS_WHERE_IT_IS = {"implementation", "platform", "uname", "version_info"}
IMPORTS = (ast.Import, ast.ImportFrom)


def shape(body: Block, locations: Locations, board: str = "v1") -> None:
    """Check one module, as it is written."""
    level: list[ast.AST] = list(body)
    unlinkable = None
    for _ in range(DEEPEST_TREE):
        for node in level:
            if type(node) is ast.Name:
                if node.id == "__import__":
                    problem = "__import__ needs files, which a build joins: use an import statement"
                    unlinkable = locations.unlinkable(node, problem)
            elif type(node) is ast.Call and _writes_a_module(node, body):
                unlinkable = locations.unlinkable(node, "this writes a module that it imports")
            elif type(node) is ast.AsyncFunctionDef and board == "v2":
                unlinkable = locations.unlinkable(node, "the build cannot shrink async functions")
            elif lacking := unknown_syntax(node):
                raise locations.refuse(node, f"a micro:bit has no {lacking}")
        level = [child for node in level for child in tree.children(node)]
    if deep := [node for node in level if hasattr(node, "lineno")]:
        raise locations.refuse(deep[0], "this is nested too deeply for a micro:bit: split it up")
    if unlinkable:
        raise unlinkable


def _writes_a_module(call: ast.Call, body: Block) -> bool:
    match call:
        case ast.Call(ast.Name("open"), [ast.Constant(str(file)), ast.Constant("w" | "wb" | "wt")]):
            for node in tree.statements(body) if file.endswith(".py") else ():
                aliases = node.names if isinstance(node, ast.Import) else []
                if file[:-3] in (getattr(node, "module", None), *(a.name for a in aliases)):
                    return True
    return False


def as_written(program: Program, board: str, why: Unlinkable) -> dict[str, bytes]:
    """The files of a program that cannot be linked, as an editor would put them on a board."""
    if not program.own or program.own.uses_kit:  # ours are too big for a board until they are built
        raise why
    files = dict(program.own.data)
    for module in program.own.modules:
        source, locations = program.modules[module], Locations()
        with suppress(Unlinkable):
            shape(locations.parse(source, program.paths[module]), locations, board)
        files["main.py" if module == program.entry else f"{module}.py"] = source.encode()
    return files


def unknown_syntax(node: ast.AST) -> str | None:
    """What "a micro:bit has no", if this node is such a thing."""
    match node:
        case ast.ImportFrom(level=1 | 2 | 3):
            return "packages, and so no relative imports"
        case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments) if arguments.posonlyargs:
            return "positional-only parameters: remove the /"
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            if not isinstance(getattr(node, "ctx", None), ast.Store) and _starred(parts):
                return "* inside a list or a tuple: join them with +"
        case ast.Dict(keys=keys) if None in keys:
            return "** inside a dict: use update()"
        case ast.Call(args=arguments, keywords=keywords):
            if _starred(arguments[:-1]) or sum(word.arg is None for word in keywords) > 1:
                return "* or ** before other arguments: put it last"
        case ast.Subscript(slice=ast.Slice(step=ast.expr() as step), value=ast.Constant()):
            if getattr(step, "value", None) != 1:
                return "steps in slices of text"
    return UNKNOWN_SYNTAX.get(type(node).__name__)


def _starred(parts: list[ast.expr]) -> bool:
    return any(isinstance(part, ast.Starred) for part in parts)


def on_board(linked: Linked, board: str, locations: Locations) -> None:
    """Check what is left of a program for one board, once its dead code has gone.

    A program may be written for several kinds of computer, and choose between them as it runs.
    Then only what it is sure to reach is refused, and the rest gets a warning.
    """
    uses = Uses(linked.body)
    this, newer = _Lacks(uses, runtime(board), board), _Lacks(uses, runtime("v2"), "v2")
    kinds = {*IMPORTS, ast.alias, ast.NamedExpr, ast.BinOp}
    kinds |= set() if linked.reflective else {ast.Attribute, ast.Name}
    nodes = [node for node in tree.walk(*linked.body) if type(node) in kinds]
    lacks = {node: lacking for node in nodes if (lacking := this.find(node))}
    if not lacks:
        return
    guarded, certain = set(_guarded(linked.body)), set(_certain(linked.body))
    chooses = not ASKS_WHERE_IT_IS.isdisjoint(uses.attributes_read | _imported(nodes)) or any(
        node in guarded or isinstance(node, IMPORTS) for node in lacks
    )
    for node, lacking in lacks.items():
        only_v1 = board == "v1" and not newer.find(node)
        problem = f"a {'V1' if only_v1 else 'micro:bit'} has no {lacking}"
        is_syntax = isinstance(node, (ast.NamedExpr, ast.BinOp))
        if node in guarded and not is_syntax:
            continue
        if is_syntax or not chooses or node in certain or locations.in_firmware(node):
            raise locations.refuse(node, problem + ": avoid it, or use --board v2" * only_v1)
        locations.warnings.append(
            f"{locations.describe(node)}: {problem}, so this fails if it is run"
        )


def _imported(nodes: list[ast.AST]) -> set[str]:
    return {node.name for node in nodes if isinstance(node, ast.alias)}


def _guarded(body: Block) -> Iterator[ast.AST]:
    """What the program is ready to see fail, as it may when it looks for a feature."""
    for node in tree.statements(body):
        if isinstance(node, ast.Try):
            caught = [handler.type for handler in node.handlers]
            if None in caught or CATCHES_MISSING.intersection(tree.names(*filter(None, caught))):
                # A whole game inside `try` is not looking for a feature, and its slips still count.
                yield from tree.walk(*node.body, skip=(ast.While, ast.FunctionDef))


def _certain(body: Block) -> Iterator[ast.AST]:
    """What runs whatever the program finds, if it gets so far."""
    for statement in body:
        if isinstance(statement, ast.While) and isinstance(statement.test, ast.Constant):
            yield from _certain(statement.body)
            return
        if tree.contains([statement], tree.JUMPS, skip=tree.SCOPES + tree.LOOPS):
            return
        if not hasattr(statement, "body"):
            yield from tree.walk(statement, skip=(ast.BoolOp, ast.IfExp, *tree.SCOPES))


class _Lacks:
    def __init__(self, uses: Uses, built_in: Runtime, board: str) -> None:
        self.uses, self.runtime, self.board = uses, built_in, board
        self.attributes = set(built_in.names) | uses.attributes_written
        self.attributes.update(*built_in.modules.values())

    def find(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(id=name):
                known = self.uses.writes[name] or self.uses.updates[name]
                if not known and name not in self.runtime.builtins:
                    return f"{name.partition('#')[0]}, and the program does not define it"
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
            case ast.NamedExpr() if self.board == "v1":
                return ":= operator"
            case ast.BinOp(op=ast.MatMult()) if self.board == "v1":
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
