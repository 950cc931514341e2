"""Give the program an object for each module that it passes around as a value.

The object has those of the module's variables that are named as attributes anywhere. One that is
set only once is copied to it. One that changes is kept nowhere else, so that every reader agrees.
"""

import ast

from bitjack.build.compile import tree
from bitjack.build.compile.strip import bare
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

BLANK_MODULE = "~"  # an empty file, since only an import can make a true module
# `from kit import *` crashes a board unless `kit` is a true module.
NEW_MODULE = f"""def new():
    __import__("{BLANK_MODULE}")
    return __import__("sys").modules.pop("{BLANK_MODULE}")"""


def add_module_objects(linked: Linked) -> None:
    uses, outside = Uses(linked.body), linked.outside
    passed = _passed_around(uses)
    written, named = set(uses.attributes_written), set(uses.attributes)
    if outside:
        if len(passed) == len(outside.modules):  # each is handed over, and passed nowhere else
            written, named = set(), set()
        written, named = written | outside.written, named | outside.words
    members = [name for name, at in uses.writes.items() if at and tree.is_global(name)]
    members = [name for name in members if linked.reflective or tree.spelling(name) in named]
    modules, exposed = list(dict.fromkeys(passed)), set()
    for module in modules:  # which grows, since a module's variable may hold another module
        for name in members:
            if tree.module_of(name) == module and "<" not in name:
                exposed.add(name)
                held = [tree.named(value) or "" for value in uses.values[name]]
                modules += [m[:-1] for m in held if m.endswith(".") and m[:-1] not in modules]
    changing = {name for name in exposed if tree.spelling(name) in written or _changes(name, uses)}

    def attribute(name: str, context: ast.expr_context) -> ast.expr:
        holder = tree.load(f"{tree.module_of(name)}.<module>")
        return ast.Attribute(holder, tree.spelling(name), context, lineno=0)

    def redirect(node: ast.AST) -> ast.AST | Block:
        match node:
            case ast.Name(id=name) if name in changing:
                return attribute(name, node.ctx)
            case ast.Name(id=name) if name[:-1] in modules:
                return tree.load(f"{name}<module>")
            case ast.Assign(value=ast.Name(id=module)) if module[-1] == ".":
                return []  # nothing reads it
            case ast.Assign(targets=binders) | ast.Import(binders) | ast.ImportFrom(names=binders):
                names = [tree.named(binder) or "" for binder in binders]
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names = [name]
            case _:
                return node
        copies = [
            ast.Assign([attribute(n, ast.Store())], tree.load(n)) for n in names if n in exposed
        ]
        return [node, *(tree.at(node, copy) for copy in copies)]

    objects = [_step("M = new()" if outside else "class M: pass", module) for module in modules]
    objects[:0] = [_step(NEW_MODULE, "")] if outside else []
    rewrite = tree.rewrite_all if modules else tree.rewrite_statements  # which is quicker
    linked.body = objects + rewrite(linked.body, redirect)


def _passed_around(uses: Uses) -> list[str]:
    """The module, each time that one is used as a value. Being given an unused name is no use."""
    idle = {
        node.value
        for node in uses.assignments
        if isinstance(node, ast.Assign) and len(node.targets) == 1
        if tree.is_variable(name := tree.named(node.targets[0]) or "") and not uses.reads[name]
    }
    reads = [read for name, found in uses.reads.items() if name[-1] == "." for read in found]
    return [read.id[:-1] for read in reads if read not in idle]


def _changes(name: str, uses: Uses) -> bool:
    """False for a variable with one assignment, definition or import."""
    writes = uses.writes[name]
    return len(writes) > 1 or isinstance(writes[0], ast.Name) and not uses.values[name]


def _step(source: str, module: str) -> ast.stmt:
    step = tree.made_up(source, {"M": f"{module}.<module>", "new": "<launcher>.new_module"})
    return tree.rewrite_statements([step], bare)[0]
