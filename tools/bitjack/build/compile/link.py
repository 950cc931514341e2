"""Join a program's modules into one namespace, so that the board imports nothing but built-ins.

`from cards import name` becomes the assignment `game.name = cards.name`, which later passes
remove. Each module's statements take the place of the first import that would have run them.
If a user's module does something, and is not sure to be imported, it becomes a function instead.
"""

import ast
import re

from bitjack.build.compile import check, scopes, tree
from bitjack.build.compile.effects import does_nothing, is_inert
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.module_objects import add_module_objects
from bitjack.build.compile.passes.propagate import Propagator
from bitjack.build.compile.strip import bare
from bitjack.build.compile.tree import Block
from bitjack.build.compile.unbound import find_unbound, mark_unbound
from bitjack.build.compile.uses import Imports, Linked, Uses
from bitjack.build.gather import Program
from bitjack.build.runtime import Runtime

# With any of these, a program may reach an attribute through a string, or see that one is missing.
FINDS_ATTRIBUTES = {"delattr", "dir", "getattr", "hasattr", "namedtuple", "setattr", "__dict__"}
FINDS_ATTRIBUTES |= {"__getattr__", "__setattr__", "AttributeError", "NameError"}
IMPORT = "<import>"  # the function that a deferred module becomes


class Needs(ast.stmt):
    """Stands where an import was: the module must have run before the code after it does."""

    module: str


def link(program: Program, runtime: Runtime, locations: Locations) -> Linked:
    linker = _Linker(program, runtime, locations)
    linker.read(program.entry)
    linker.settle_constants()
    imports = {
        module: Imports(_needed_at_start(body), _needed(body))
        for module, body in linker.wanted(program.entry, {}).items()
    }
    body = linker.splice(program.entry)
    nodes = tree.walk(*body)
    words, makes_classes = _words(nodes), _makes_classes(nodes)
    reflective = makes_classes or not FINDS_ATTRIBUTES.isdisjoint(words)
    special = {word for word in words if tree.is_special(word)} - {"__init__", "__name__"}
    has_hooks = bool(program.outside or special or words & {"property", "setattr"} or makes_classes)
    linked = Linked(body, runtime, reflective, has_hooks, program.outside, imports)
    add_module_objects(linked)
    _fall_back_on_builtins(linked)
    _share_imports(linked.body)
    return linked


def _needed(block: Block) -> list[str]:
    return [node.module for node in tree.statements(block) if isinstance(node, Needs)]


def _needed_at_start(body: Block) -> list[str]:
    return _needed([step for step in body if not isinstance(step, (ast.FunctionDef, ast.ClassDef))])


def _words(nodes: list[ast.AST]) -> set[str]:
    words = {*tree.names_among(nodes), *(n.attr for n in nodes if type(n) is ast.Attribute)}
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return {word.lstrip(".") for word in words} | imported


def _makes_classes(nodes: list[ast.AST]) -> bool:
    """As `type("Card", (), members)` does."""
    calls = (node for node in nodes if type(node) is ast.Call)
    return any(tree.named(call.func) == "type" and call.args[1:] for call in calls)


class _Linker:
    def __init__(self, program: Program, runtime: Runtime, locations: Locations) -> None:
        self.program, self.runtime, self.locations = program, runtime, locations
        self.bodies: dict[str, Block] = {}
        self.exports: dict[str, list[str]] = {}
        self.unbound: set[str] = set()  # of the user's variables, judging each module alone
        self.joined: set[str] = set()
        self.deferred: set[str] = set()  # the modules that have become functions
        own = [text for name, text in program.modules.items() if program.is_own(name)]
        self.own_words = set(re.findall(r"\w+", " ".join(own)))

    def read(self, module: str) -> None:
        if module in self.bodies:
            return
        self.bodies[module] = []
        source, path = self.program.modules[module], self.program.paths[module]
        body = self.locations.parse(source, path, self.program.is_own(module))
        check.syntax(body, self.locations, self.runtime.board)
        if not (self.program.outside and module == self.program.entry):
            check.can_shrink(body, self.locations)
        body = tree.rewrite_all(body, lambda node: self._plain(bare(node), module))
        body = self._expand_stars(body, module)
        self.exports[module] = scopes.module_names(body)
        scopes.resolve(module, body)
        self.bodies[module] = tree.rewrite_statements(body, self._assignments)
        if self.program.is_own(module):
            self.unbound |= find_unbound(self.bodies[module]).intersection(
                f"{module}.{name}" for name in self.exports[module]
            )

    def _plain(self, node: ast.AST | Block, module: str) -> ast.AST | Block:
        """Give every import a name to bind, and settle what depends on the module."""
        if type(node) is ast.Name and node.id == "__name__":
            return ast.Constant("__main__" if module == self.program.entry else module)
        if type(node) is ast.Call and tree.named(node.func) == "const" and len(node.args) == 1:
            if "def const(" not in self.program.modules[module]:  # a V2 needs no import
                return node.args[0]
        elif type(node) is ast.alias and node.name != "*":
            node.asname = node.asname or node.name
        return node

    def _expand_stars(self, body: Block, importer: str) -> Block:
        """`from x import *` brings in just the names that are used: each costs memory."""
        stars = [node for node in tree.statements(body) if _is_star(node)]
        used = set(tree.names(*body) if stars else ())
        if self.program.is_own(importer) and importer != self.program.entry:
            used |= self.own_words  # another module may take them from this one

        def expand(node: ast.stmt) -> ast.stmt | Block:
            if not isinstance(node, ast.ImportFrom) or node not in stars:
                return node
            module, perhaps = node.module or "", set[str]()
            offered = set(self.runtime.modules.get(module, ()))
            if module in self.program.modules:
                self.read(module)
                if module not in self.exports:
                    raise self.locations.unlinkable(node, "uses import * in a circle of imports")
                offered = set(self.exports[module])
                perhaps = self._perhaps_set(module)
            wanted = sorted(name for name in offered & used if name[0] != "_")
            if module not in self.runtime.modules and module not in self.program.modules:
                wanted = ["anything"]  # it fails all the same, and may now be inside a function
            node.names = [ast.alias(name, name) for name in wanted if name not in perhaps]
            return [node, *(_if_it_is_set(node, name) for name in wanted if name in perhaps)]

        return tree.rewrite_statements(body, expand)

    def _perhaps_set(self, module: str) -> set[str]:
        """The names that a module may lack once it has run, such as a loop's."""
        reads = [tree.load(f"{module}.{name}") for name in self.exports[module]]
        ending: Block = [ast.Expr(read) for read in reads]
        unbound = find_unbound(self.bodies[module] + ending)
        return {tree.spelling(read.id) for read in reads if read.id in unbound}

    def _assignments(self, node: ast.AST) -> ast.AST | Block:
        """One statement for each imported name; and for our own modules, no import at all."""
        match node:
            case ast.Try(body=[Needs(module=module), ast.Assign(value=ast.Name(id=name))]):
                if name == f"{module}." and not self._acts(module):  # linked, it cannot fail
                    return node.body + node.orelse + node.finalbody
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            return node
        result: Block = []
        source = getattr(node, "module", None)
        if source in self.program.modules:
            result.append(self._needs(source, node))
        for alias in node.names:
            if source in self.program.modules:
                value = ast.Name(f"{source}.{alias.name}", ast.Load(), lineno=node.lineno)
                result.append(tree.assign(str(alias.asname), value, node))
            elif source:
                result.append(tree.at(node, ast.ImportFrom(source, [alias], 0)))
            elif alias.name in self.program.modules:
                result.append(self._needs(alias.name, node))
                result.append(tree.assign(str(alias.asname), tree.load(f"{alias.name}."), node))
            else:
                result.append(tree.at(node, ast.Import([alias])))
        return result

    def _needs(self, module: str, origin: ast.stmt) -> ast.stmt:
        self.read(module)
        marker = Needs()
        marker.module = module
        return tree.at(origin, marker)

    def settle_constants(self) -> None:
        """Resolve each `module.name`, and fold the settings, until nothing more changes.

        This comes before modules are joined, since `if FULL:` decides which are imported at all.
        """
        settled: set[str] | None = None
        while True:
            wanted = self.wanted(self.program.entry, {})
            uses = Uses([statement for body in wanted.values() for statement in body])
            propagator = Propagator(
                uses, [n for n in list(uses.values) if self._is_settled(n, uses)]
            )
            # A name that has been replaced is read again if it is reached as `module.name`.
            news = {name for name in propagator.replacements if uses.reads[name]}
            news |= propagator.known.keys() - (settled or set())
            if settled is not None and not news:
                return
            for module, body in wanted.items():
                names = (tree.names_among(uses.nodes_in[statement]) for statement in body)
                if settled is None or not all(map(news.isdisjoint, names)):
                    self.bodies[module] = propagator.apply(body, then=_resolve_member)
            settled = news.union(settled or ())

    def _is_settled(self, name: str, uses: Uses) -> bool:
        """Whether a variable stands for a module, or for a setting that nothing changes."""
        value = uses.only_value(name)
        if value is None or name in self.unbound:
            return False
        if isinstance(value, ast.Name) and value.id[-1] == ".":
            return True
        written = self.program.outside.written if self.program.outside else ()
        if tree.spelling(name) in uses.attributes_written or tree.spelling(name) in written:
            return False  # `settings.MUTE = True` is not among its writes until it is resolved
        return (
            isinstance(value, ast.Name)
            or not self.program.is_own("settings")
            and name.startswith("settings.")
        )

    def wanted(self, module: str, found: dict[str, Block]) -> dict[str, Block]:
        if module not in found:
            found[module] = self.bodies[module]
            for name in _needed(found[module]):
                self.wanted(name, found)
        return found

    def _acts(self, module: str, seen: frozenset[str] = frozenset()) -> bool:
        """Whether it is a module of the user's that does more than to define things."""
        if not self.program.is_own(module) or module in seen:
            return False
        return not all(self._only_defines(s, seen | {module}) for s in self.bodies[module])

    def _only_defines(self, statement: ast.stmt, seen: frozenset[str]) -> bool:
        match statement:
            case Needs(module=module):
                return not self._acts(module, seen)
            case ast.Import() | ast.ImportFrom():
                return does_nothing(statement, self.runtime)
            case ast.FunctionDef(decorator_list=[], args=arguments):
                return all(map(self._is_fixed, tree.defaults(arguments)))
            case ast.ClassDef(decorator_list=[], body=members):
                return all(self._only_defines(member, seen) for member in members)
            case ast.Assign(targets=[ast.Name()], value=value):
                return self._is_fixed(value)
        return False

    def _is_fixed(self, value: ast.expr) -> bool:
        """Whether it comes out the same at any time. A variable of the user's may have changed."""
        modules = [tree.module_of(name) for name in tree.names(value) if tree.is_global(name)]
        return is_inert(value) and not any(map(self.program.is_own, modules))

    def splice(self, module: str) -> Block:
        if module in self.joined:
            return []
        self.joined.add(module)
        result: Block = []
        later: list[str] = []  # imported inside functions, so not needed until one may be called
        defined: set[str] = set()
        for statement in self.bodies[module]:
            needed = _needed([statement])
            if not isinstance(statement, Needs):
                result += [
                    step for name in needed if self._acts(name) for step in self._defer(name)
                ]
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                defined.add(statement.name)
                later, needed = later + needed, []
            elif not defined.isdisjoint(tree.names(statement)):
                later, needed = [], later + needed
            result += [spliced for name in needed for spliced in self.splice(name)]
            result += tree.rewrite_statements([statement], self._import)
        return result + [spliced for name in later for spliced in self.splice(name)]

    def _defer(self, module: str) -> Block:
        """Define a function that runs the module, the first time that it is called."""
        if module in self.joined:
            return []
        self.joined.add(module)
        self.deferred.add(module)
        body, started = self.bodies[module], f"{module}.<started>"
        before = [
            step
            for name in _needed(body)
            for step in (self._defer if self._acts(name) else self.splice)(name)
        ]
        origin = body[0]
        steps = [tree.at(origin, ast.If(tree.load(started), [tree.at(origin, ast.Return())], []))]
        steps.append(tree.assign(started, ast.Constant(1), origin))
        steps += tree.rewrite_statements(body, self._import)
        function = tree.define(f"{module}.{IMPORT}", steps, origin)
        return [*before, tree.assign(started, ast.Constant(0), origin), function]

    def _import(self, node: ast.stmt) -> ast.stmt | Block:
        if not isinstance(node, Needs):
            return node
        call = ast.Call(tree.load(f"{node.module}.{IMPORT}"), [], [])
        return tree.at(node, ast.Expr(call)) if node.module in self.deferred else []


def _is_star(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _if_it_is_set(star: ast.ImportFrom, name: str) -> ast.stmt:
    take = tree.at(star, ast.ImportFrom(star.module, [ast.alias(name, name)], 0))
    return tree.at(star, ast.Try([take], [ast.ExceptHandler(None, None, [])], [], []))


def _resolve_member(node: ast.AST) -> ast.AST:
    if type(node) is ast.Attribute and (module := tree.named(node.value) or "")[-1:] == ".":
        if node.attr == "__name__":
            return ast.Constant(module[:-1])
        return ast.Name(module + node.attr, node.ctx, lineno=node.lineno)
    return node


def _fall_back_on_builtins(linked: Linked) -> None:
    """Until `sum = sum(cards)` has set a module's own `sum`, that name means the built-in."""
    for name in sorted(mark_unbound(linked.body)):
        if tree.is_global(name) and tree.spelling(name) in linked.runtime.builtins:
            linked.body.insert(0, tree.assign(name, tree.load(tree.spelling(name)), linked.body[0]))


def _share_imports(body: Block) -> None:
    """Five modules may import `sleep`; one import, and one name for it, is enough."""
    uses = Uses(body)
    first: dict[tuple[str | None, str], str] = {}
    for index, statement in enumerate(body):
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            alias = statement.names[0]
            key, name = (getattr(statement, "module", None), alias.name), str(alias.asname)
            if key in first:
                body[index] = tree.assign(name, tree.load(first[key]), statement)
            elif tree.is_global(name) and uses.is_stable(name):
                first[key] = name
