"""Join a program's modules into one namespace, so that the board imports nothing but built-ins.

`from cards import name` becomes the assignment `game.name = cards.name`, which later passes
remove. Each module's statements take the place of the first import that would have run them.
"""

import ast

from bitjack.build import check, scopes, tree
from bitjack.build.census import Census, Linked
from bitjack.build.passes.propagate import Propagator
from bitjack.build.places import Places
from bitjack.build.runtime import Runtime
from bitjack.build.strip import strip
from bitjack.build.tree import Block
from bitjack.game.sources import Program

# A module that uses any of these may reach its variables by their names, so it keeps them.
FINDS_VARIABLES = {"dir", "eval", "exec", "globals", "locals", "NameError"}
FINDS_ATTRIBUTES = {"delattr", "getattr", "hasattr", "namedtuple", "setattr", "__getattr__"}
FINDS_ATTRIBUTES |= {"__dict__", "__setattr__", "AttributeError"}


class Needs(ast.stmt):
    """Marks the place by which a module of the program's own must have run."""

    module: str


def link(program: Program, runtime: Runtime, places: Places) -> Linked:
    linker = _Linker(program, runtime, places)
    linker.read(program.entry)
    linker.settle_constants()
    body = linker.splice(program.entry)
    reflective = bool(linker.verbatim) or not FINDS_ATTRIBUTES.isdisjoint(_words(body))
    _share_imports(body)
    return Linked(linker.add_module_objects(body, reflective), reflective)


def _words(body: Block) -> set[str]:
    nodes = tree.walk(*body)
    words = {tree.named(node) or getattr(node, "attr", "") for node in nodes}
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return {word.lstrip(".") for word in words} | imported


class _Linker:
    def __init__(self, program: Program, runtime: Runtime, places: Places) -> None:
        self.program, self.runtime, self.places = program, runtime, places
        self.bodies: dict[str, Block] = {}
        self.exports: dict[str, list[str]] = {}
        self.verbatim: str | None = None  # the one module whose names stay as they are
        self.ends: dict[str, ast.stmt] = {}  # marks the end of each module that is spliced in

    def read(self, module: str) -> None:
        if module in self.bodies:
            return
        self.bodies[module] = []
        body = self.places.parse(self.program.modules[module], self.program.paths[module])
        check.shape(body, self.places)
        body = tree.rewrite_all(strip(body), lambda node: self._plain(node, module))
        body = self._expand_stars(body)
        self.exports[module] = scopes.module_names(body)
        if FINDS_VARIABLES.intersection(tree.names(*body)) - set(self.exports[module]):
            if self.verbatim:
                raise self.places.refuse(body[0], "only one module may use eval, exec or globals")
            self.verbatim = module
        else:
            scopes.resolve(module, body)
        self.bodies[module] = tree.rewrite_statements(body, self._assignments)

    def _plain(self, node: ast.AST, module: str) -> ast.AST | Block:
        """Give every import a name to bind, and settle what depends on the module."""
        match node:
            case ast.Name(id="__name__"):
                return ast.Constant("__main__" if module == self.program.entry else module)
            case ast.Call(func=ast.Name(id="const"), args=[value]):
                if "import const" in self.program.modules[module]:
                    return value
            case ast.alias(name=name) if name != "*":
                node.asname = node.asname or name
        return node

    def _expand_stars(self, body: Block) -> Block:
        """`from x import *` brings in just the names that are used: each costs memory."""
        used = set(tree.names(*body))
        for node in tree.statements(body):
            match node:
                case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                    offered = set(self.runtime.modules.get(module, ()))
                    if module in self.program.modules:
                        self.read(module)
                        offered = set(self.exports.get(module, ()))
                    elif not offered:
                        continue  # no such module, which the check will say
                    wanted = offered & used if used.isdisjoint(FINDS_VARIABLES) else offered
                    node.names = [ast.alias(n, n) for n in sorted(wanted) if n[0] != "_"]
        return body

    def _assignments(self, node: ast.AST) -> ast.AST | Block:
        """One statement for each imported name; and for our own modules, no import at all."""
        match node:
            case ast.Try(body=[Needs(), ast.Assign()]):  # once linked, this import cannot fail
                return node.body + node.orelse + node.finalbody
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            return node
        result: Block = []
        source = getattr(node, "module", None)
        if source in self.program.modules:
            result.append(self._needs(source, node))
        for alias in node.names:
            if source in self.program.modules:
                value = tree.load(self._member(source, alias.name))
                result.append(tree.assign(str(alias.asname), value, node))
            elif source:
                result.append(tree.at(node, ast.ImportFrom(source, [alias], 0)))
            elif alias.name in self.program.modules:
                result.append(self._needs(alias.name, node))
                result.append(tree.assign(str(alias.asname), tree.load(f"{alias.name}."), node))
            else:
                result.append(tree.at(node, ast.Import([alias])))
        return result

    def _needs(self, module: str, place: ast.stmt) -> ast.stmt:
        self.read(module)
        marker = Needs()
        marker.module = module
        return tree.at(place, marker)

    def _member(self, module: str, name: str) -> str:
        return name if module == self.verbatim else f"{module}.{name}"

    def settle_constants(self) -> None:
        """Resolve `module.name`, and fold settings: `if FULL:` decides what is imported at all."""
        reads = None
        while True:
            wanted = self._wanted(self.program.entry, {})
            census = Census([statement for body in wanted.values() for statement in body])
            if reads == (reads := {name: len(found) for name, found in census.reads.items()}):
                return
            # `oled.address = 0` is a write that the census cannot see until it is resolved.
            propagator = Propagator(census, unsure=census.attributes_written)
            for module, body in wanted.items():
                self.bodies[module] = propagator.apply(body, then=self._resolve_member)

    def _wanted(self, module: str, found: dict[str, Block]) -> dict[str, Block]:
        if module not in found:
            found[module] = self.bodies[module]
            for node in tree.statements(found[module]):
                if isinstance(node, Needs):
                    self._wanted(node.module, found)
        return found

    def _resolve_member(self, node: ast.AST) -> ast.AST:
        if type(node) is ast.Attribute and (module := tree.named(node.value) or "")[-1:] == ".":
            member = ast.Name(self._member(module[:-1], node.attr), node.ctx)
            member.lineno = node.lineno
            return member
        return node

    def splice(self, module: str) -> Block:
        if module in self.ends:
            return []
        self.ends[module] = ast.Pass()
        result: Block = []
        later: list[str] = []  # imported inside functions, so not needed until one may be called
        defined: set[str] = set()
        for statement in self.bodies[module]:
            needed = [node.module for node in tree.statements([statement]) if type(node) is Needs]
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                defined.add(statement.name)
                later, needed = later + needed, []
            elif not defined.isdisjoint(tree.names(statement)):
                later, needed = [], later + needed
            result += [spliced for name in needed for spliced in self.splice(name)]
            result += tree.rewrite_statements([statement], lambda n: [] if type(n) is Needs else n)
        result += [spliced for name in later for spliced in self.splice(name)]
        return [*result, self.ends[module]]

    def add_module_objects(self, body: Block, reflective: bool) -> Block:
        """Where a module is passed around as a value, a class of its members stands in for it."""
        census = Census(body)

        def unused(node: ast.AST) -> ast.AST | Block:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=module)):
                    if module[-1] == "." and tree.is_variable(name) and not census.reads[name]:
                        return []
            return node

        body = tree.rewrite_statements(body, unused)
        census = Census(body)
        for module, end in self.ends.items():
            place = body.index(end)
            wanted = census.reads[f"{module}."]
            body[place : place + 1] = [self._object(module, census, reflective)] if wanted else []
            for read in wanted:
                read.id = f"{module}.<module>"
        return body

    def _object(self, module: str, census: Census, reflective: bool) -> ast.stmt:
        stand_in = ast.parse("class C: pass").body[0]
        assert isinstance(stand_in, ast.ClassDef)
        place = census.reads[f"{module}."][0]
        stand_in.name, stand_in.body = f"{module}.<module>", []
        for name in dict.fromkeys(self.exports[module]):
            member = self._member(module, name)
            used = name in census.attributes_read
            if used and len(census.writes[member]) > 1:
                raise self.places.refuse(
                    place, f"{module}.{name} changes, so use the module {module} by its own name"
                )
            if census.is_stable(member) and (used or reflective):
                stand_in.body.append(tree.assign(f".{name}", tree.load(member), place))
        return tree.at(place, stand_in)


def _share_imports(body: Block) -> None:
    """Five modules may import `sleep`; one import, and one name for it, is enough."""
    census = Census(body)
    first: dict[tuple[str | None, str], str] = {}
    for place, statement in enumerate(body):
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            alias = statement.names[0]
            key, name = (getattr(statement, "module", None), alias.name), str(alias.asname)
            if key in first:
                body[place] = tree.assign(name, tree.load(first[key]), statement)
            elif tree.is_global(name) and census.is_stable(name):
                first[key] = name
