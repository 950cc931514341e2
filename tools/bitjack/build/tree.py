"""Small tools for syntax trees, which every pass shares.

After linking, a name says what it is, so that no pass has to think about scopes:

    leds.show    a global of the module leds
    leds.        that module itself
    hand#12      a local; the number makes it unique in the whole program
    .shuffle     a member of a class, as its class body names it
    print        anything else is left alone
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Block = list[ast.stmt]

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)

_NOT_CHILDREN = {"ctx", "op", "ops", "id", "attr", "name", "arg", "asname", "module", "level"}
_NOT_CHILDREN |= {"kind", "type_comment", "is_async", "simple", "conversion"}
_LEAVES = {ast.Name, ast.Constant}
_serial_numbers = count()


def is_local(name: str) -> bool:
    return "#" in name


def is_global(name: str) -> bool:
    return name.find(".") > 0 and name[-1] != "."


def is_variable(name: str) -> bool:
    """Whether the build may rename it, or do away with it."""
    return is_local(name) or is_global(name)


def spelling(name: str) -> str:
    """The name as the source has it."""
    return name.partition("#")[0].rpartition(".")[2]


def new_local(name: str) -> str:
    return f"{spelling(name)}#{next(_serial_numbers)}"


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr, place: ast.AST) -> ast.stmt:
    return at(place, ast.Assign([ast.Name(name, ast.Store())], value))


def at(place: ast.AST, statement: ast.stmt) -> ast.stmt:
    """Give a new statement the source line of the one that it comes from."""
    statement.lineno = getattr(place, "lineno", 0)
    return statement


def define(name: str, body: Block, place: ast.AST) -> ast.stmt:
    """A function without parameters."""
    function = ast.parse("def f(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name, function.body = name, body
    return at(place, function)


class _ChildFields(dict[type[ast.AST], tuple[str, ...]]):
    """The fields that hold each kind of node's children. Most of a build's time is spent here."""

    def __missing__(self, kind: type[ast.AST]) -> tuple[str, ...]:
        fields = () if kind in (ast.Constant, ast.Global, ast.Nonlocal) else kind._fields
        self[kind] = tuple(field for field in fields if field not in _NOT_CHILDREN)
        return self[kind]


_child_fields = _ChildFields()


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for field in _child_fields[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            found += filter(None, value)
        elif value is not None:
            found.append(value)
    return found


def walk(*roots: ast.AST, skip: tuple[type, ...] = ()) -> list[ast.AST]:
    """Every node, in source order. Nodes of the kinds in `skip` are listed but not entered."""
    found: list[ast.AST] = []
    _gather(roots, skip, found)
    return found


def _gather(nodes: Iterable[ast.AST | None], skip: tuple[type, ...], found: list[ast.AST]) -> None:
    for node in nodes:
        if node is not None:
            found.append(node)
            kind = type(node)
            if kind not in skip:
                for field in _child_fields[kind]:
                    value: Any = getattr(node, field, None)
                    if type(value) in _LEAVES:
                        found.append(value)  # half of all nodes, so spare them the call
                    elif value:
                        _gather(value if type(value) is list else (value,), skip, found)


def contains(
    roots: Iterable[ast.AST], kinds: type | tuple[type, ...], skip: tuple[type, ...] = ()
) -> bool:
    return any(isinstance(node, kinds) for node in walk(*roots, skip=skip))


def names(*roots: ast.AST) -> list[str]:
    """Every name that is read, written or defined, each time that it is."""
    return [name for node in walk(*roots) if (name := named(node))]


def named(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)):
        return node.name
    if isinstance(node, ast.arg):
        return node.arg
    return node.asname if isinstance(node, ast.alias) else None


def set_name(node: ast.AST, name: str) -> None:
    field = {ast.Name: "id", ast.arg: "arg", ast.alias: "asname"}.get(type(node), "name")
    setattr(node, field, name)


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def rewrite(node: ast.AST, change: Callable[[Any], Any]) -> Any:
    """Pass every node to `change`, children first, and put what it returns in the node's place.

    For a statement, it may return a list of any number of statements.
    """
    for field in _child_fields[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            setattr(node, field, rewrite_all(value, change))
        elif value is not None:
            setattr(node, field, rewrite(value, change))
    return change(node)


def rewrite_all(nodes: list[Node], change: Callable[[Any], Any]) -> list[Node]:
    changed: list[Node] = []
    for node in nodes:
        result = node and rewrite(node, change)
        changed += result if type(result) is list else [result]
    return changed


def replace(root: ast.AST, old: ast.AST, new: ast.AST) -> None:
    rewrite(root, lambda node: new if node is old else node)


def clone(node: Node) -> Node:
    copy = type(node).__new__(type(node))
    for field, value in vars(node).items():
        if field == "ops":  # Python shares these among all trees, and the minifier marks them
            value = list(value)
        elif type(value) is list:
            value = [clone(item) if isinstance(item, ast.AST) else item for item in value]
        elif isinstance(value, ast.AST) and field not in _NOT_CHILDREN:
            value = clone(value)
        setattr(copy, field, value)
    return copy


def inner_blocks(statement: ast.AST) -> list[Block]:
    """The blocks directly inside a statement. A pass may leave any of them empty."""
    if isinstance(statement, ast.Try):
        handlers = [handler.body for handler in statement.handlers]
        return [statement.body, *handlers, statement.orelse, statement.finalbody]
    if isinstance(statement, (ast.If, *LOOPS)):
        return [statement.body, statement.orelse]
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.With)):
        return [statement.body]
    return []


def blocks(block: Block) -> Iterator[Block]:
    """Every block within this one, innermost first, and then itself."""
    for statement in block:
        for inner in inner_blocks(statement):
            yield from blocks(inner)
    yield block


def jumps_away(block: Block) -> bool:
    """Whether control never runs off the end of the block."""
    match block[-1:]:
        case [ast.If(body=body, orelse=orelse)]:
            return jumps_away(body) and jumps_away(orelse)
        case [ast.While(test=ast.Constant(value=value), body=body)] if value:
            return not contains(body, ast.Break, skip=LOOPS)
        case [last]:
            return isinstance(last, JUMPS)
    return False
