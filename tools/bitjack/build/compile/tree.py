"""Small tools for syntax trees, which every pass shares.

After linking, a name says what it is, so that no pass has to think about scopes:

    leds.show    a global of the module leds
    leds.        that module itself
    hand#12      a local; the number makes it unique in the whole program
    card#13?     a local or a global that might be read before it is set (see unbound.py)
    .shuffle     a member of a class, as its class body names it
    print        anything else is left alone
"""

import ast
import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Block = list[ast.stmt]

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
SMALL_INTS = 2**30  # any larger number is an object on the heap
LONGEST_INTERNED = 10  # bytes in a string literal

_NOT_CHILDREN = {"ctx", "op", "ops", "id", "attr", "name", "arg", "asname", "module", "level"}
_NOT_CHILDREN |= {"kind", "type_comment", "is_async", "simple", "conversion"}
_LEAVES = {ast.Name, ast.Constant}
_PLAIN_LISTS: dict[type, str] = {ast.Compare: "ops", ast.Global: "names", ast.Nonlocal: "names"}
_NAME_FIELDS: dict[type, str] = {ast.Name: "id", ast.arg: "arg", ast.alias: "asname"}
_NAME_FIELDS |= dict.fromkeys((ast.FunctionDef, ast.ClassDef, ast.ExceptHandler), "name")
_serial_numbers = count()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A build makes few cycles, so searching its many nodes for some only wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def is_local(name: str) -> bool:
    return "#" in name


def is_global(name: str) -> bool:
    return name.find(".") > 0 and name[-1] != "."


def is_variable(name: str) -> bool:
    """Whether the build may rename it, or do away with it."""
    return is_local(name) or is_global(name)


def may_be_unbound(name: str) -> bool:
    return name[-1] == "?"


def spelling(name: str) -> str:
    """The name as the source has it."""
    return name.removesuffix("?").partition("#")[0].rpartition(".")[2]


def module_of(name: str) -> str:
    return name.partition(".")[0]


def is_special(attribute: str) -> bool:
    """Whether it is spelled like `__len__`."""
    return attribute.startswith("__") and attribute.endswith("__")


def is_shared(node: ast.AST) -> bool:
    """Whether it is a constant whose copies are all one object on a board, as `is` could tell."""
    if type(node) is not ast.Constant:
        return False
    if isinstance(node.value, str):
        return len(node.value.encode(errors="replace")) <= LONGEST_INTERNED
    return node.value is None or isinstance(node.value, int) and abs(node.value) < SMALL_INTS


def is_same(atom: ast.expr, other: ast.expr) -> bool:
    """Whether an expression is the same name or constant as `atom`. True is not the same as 1."""
    if isinstance(atom, ast.Constant):
        return isinstance(other, ast.Constant) and repr(atom.value) == repr(other.value)
    return named(atom) == named(other)


def new_local(name: str) -> str:
    """A new, unique name. Its number is padded, so that names always sort in order of making."""
    return f"{spelling(name)}#{next(_serial_numbers):012}"


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr, origin: ast.AST) -> ast.stmt:
    return at(origin, ast.Assign([ast.Name(name, ast.Store())], value))


def at(origin: ast.AST, statement: ast.stmt) -> ast.stmt:
    """Give a new statement the source line of the one that it comes from."""
    statement.lineno = getattr(origin, "lineno", 0)
    return statement


def made_up(source: str, names: Mapping[str, str]) -> ast.stmt:
    """A statement that is in none of the source's files, with its `names` as the linker's."""
    (statement,) = ast.parse(source).body
    nodes = walk(statement)
    rename(nodes, names)
    for node in nodes:
        node.lineno = 0  # type: ignore[attr-defined]
    return statement


def define(name: str, body: Block, origin: ast.AST) -> ast.stmt:
    """A function without parameters."""
    function = ast.parse("def f(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name, function.body = name, body
    return at(origin, function)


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


def own_parts(statement: ast.AST) -> list[ast.AST]:
    """A statement's children, without the statements inside it."""
    if isinstance(statement, ast.Try):
        return [handler.type for handler in statement.handlers if handler.type]
    if hasattr(statement, "body"):
        return [part for part in children(statement) if not isinstance(part, ast.stmt)]
    return children(statement)


def walk(*roots: ast.AST, skip: tuple[type, ...] = ()) -> list[ast.AST]:
    """Every node, in source order. Nodes of the kinds in `skip` are listed but not entered."""
    found: list[ast.AST] = []
    for root in roots:
        _gather(root, skip, found)
    return found


def _gather(node: ast.AST, skip: tuple[type, ...], found: list[ast.AST]) -> None:
    found.append(node)
    if skip and type(node) in skip:
        return
    for field in _child_fields[type(node)]:
        value: Any = getattr(node, field, None)
        if type(value) is list:
            for item in value:
                if type(item) in _LEAVES:
                    found.append(item)
                elif item is not None:
                    _gather(item, skip, found)
        elif type(value) in _LEAVES:
            found.append(value)  # half of all nodes, so spare them the call
        elif value is not None:
            _gather(value, skip, found)


def contains(roots: Iterable[ast.AST], kinds: Iterable[type], skip: tuple[type, ...] = ()) -> bool:
    return not set(map(type, walk(*roots, skip=skip))).isdisjoint(kinds)


def names(*roots: ast.AST) -> list[str]:
    """Every name that is read, written or defined, each time that it is."""
    return names_among(walk(*roots))


def names_among(nodes: list[ast.AST]) -> list[str]:
    naming = [node for node in nodes if type(node) in _NAME_FIELDS]
    return [name for node in naming if (name := getattr(node, _NAME_FIELDS[type(node)]))]


def assigned_among(nodes: list[ast.AST]) -> list[str]:
    """The names that these nodes assign, define, import or delete."""
    return names_among([n for n in nodes if type(n) is not ast.Name or type(n.ctx) is not ast.Load])


def named(node: ast.AST) -> str | None:
    field = _NAME_FIELDS.get(type(node))
    return field and getattr(node, field)


def set_name(node: ast.AST, name: str) -> None:
    setattr(node, _NAME_FIELDS[type(node)], name)


def rename(nodes: list[ast.AST], new: Mapping[str, str]) -> None:
    for node in nodes if new else ():
        if (field := _NAME_FIELDS.get(type(node))) and (name := getattr(node, field)) in new:
            setattr(node, field, new[name])
        elif type(node) is ast.Nonlocal or type(node) is ast.Global:
            node.names = [new.get(name, name) for name in node.names]


def defaults(signature: ast.arguments) -> list[ast.expr]:
    return [*signature.defaults, *filter(None, signature.kw_defaults)]


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def rewrite(node: ast.AST, change: Callable[[Any], Any]) -> Any:
    """Pass every node to `change`, children first, and put what it returns in the node's place.

    For a statement, it may return a list of any number of statements.
    """
    for field in _child_fields[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            if value:
                setattr(node, field, rewrite_all(value, change))
        elif value is not None:
            new = change(value) if type(value) in _LEAVES else rewrite(value, change)
            if new is not value:
                setattr(node, field, new)
    return change(node)


def rewrite_all(nodes: list[Node], change: Callable[[Any], Any]) -> list[Node]:
    changed: list[Node] = []
    for node in nodes:
        result = change(node) if type(node) in _LEAVES else node and rewrite(node, change)
        if type(result) is list:
            changed += result
        else:
            changed.append(result)
    return changed


def statements(block: Block) -> Block:
    """Every statement, in source order. Much quicker than a walk."""
    found: Block = []
    for statement in block:
        found.append(statement)
        if hasattr(statement, "body"):
            for inner in inner_blocks(statement):
                found += statements(inner)
    return found


def rewrite_statements(block: Block, change: Callable[[Any], Any]) -> Block:
    """As `rewrite_all`, but much quicker, since `change` is given only the statements."""
    changed: Block = []
    for statement in block:
        if hasattr(statement, "body"):
            for inner in inner_blocks(statement):
                inner[:] = rewrite_statements(inner, change)
        result = change(statement)
        changed += result if type(result) is list else [result]
    return changed


def replace(root: ast.AST, old: ast.AST, new: ast.AST) -> None:
    rewrite(root, lambda node: new if node is old else node)


def clone(node: Node) -> Node:
    kind = type(node)
    copy = kind.__new__(kind)
    fields = copy.__dict__ = node.__dict__.copy()
    for field in _child_fields[kind]:
        value = fields.get(field)
        if type(value) is list:
            fields[field] = [item and clone(item) for item in value]
        elif value is not None:
            fields[field] = clone(value)
    if kind in _PLAIN_LISTS:  # lists that hold no children, but that a pass may change
        fields[_PLAIN_LISTS[kind]] = list(fields[_PLAIN_LISTS[kind]])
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
        if hasattr(statement, "body"):
            for inner in inner_blocks(statement):
                yield from blocks(inner)
    yield block


def jumps_away(block: Block) -> bool:
    """Whether control never runs off the end of the block."""
    match block[-1:]:
        case [ast.If(body=body, orelse=orelse)]:
            return jumps_away(body) and jumps_away(orelse)
        case [ast.While(test=ast.Constant(value=value), body=body)] if value:
            return not contains(body, [ast.Break], skip=LOOPS)
        case [last]:
            return isinstance(last, JUMPS)
    return False
