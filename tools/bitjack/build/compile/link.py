"""Join a program's modules into one namespace, so that the board imports nothing but built-ins.

`from cards import name` becomes the assignment `game.name = cards.name`, which later passes
remove. Each module's statements take the place of the first import that would have run them.
If a user's module does something, and is not sure to be imported, it becomes a function instead.
"""

import ast
import re

from bitjack.build.compile import check, scopes, tree
from bitjack.build.compile.effects import is_inert
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.passes.propagate import Propagator
from bitjack.build.compile.strip import strip
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses
from bitjack.build.gather import Program
from bitjack.build.runtime import Runtime

# A module that uses any of these may reach its variables by their names, so it keeps them.
FINDS_VARIABLES = {"dir", "eval", "exec", "globals", "locals", "NameError"}
FINDS_ATTRIBUTES = {"delattr", "getattr", "hasattr", "namedtuple", "setattr", "__getattr__"}
FINDS_ATTRIBUTES |= {"__dict__", "__setattr__", "AttributeError"}
IMPORT = "<import>"  # the function that a deferred module becomes
ACT_WHEN_IMPORTED = {"antigravity", "love", "radio", "this"}
ASSEMBLE = "scope = {{}}\nexec({source!r}, scope)\n{name} = scope[{name!r}]"


class Needs(ast.stmt):
    """Stands where an import was: the module must have run before the code after it does."""

    module: str


def link(program: Program, runtime: Runtime, locations: Locations) -> Linked:
    linker = _Linker(program, runtime, locations)
    linker.read(program.entry)
    linker.settle_constants()
    body = linker.splice(program.entry)
    reflective = bool(linker.verbatim) or not FINDS_ATTRIBUTES.isdisjoint(_words(body))
    _share_imports(body)
    return Linked(linker.add_module_objects(body, reflective), reflective)


def _needed(block: Block) -> list[str]:
    return [node.module for node in tree.statements(block) if isinstance(node, Needs)]


def _words(body: Block) -> set[str]:
    nodes = tree.walk(*body)
    words = {tree.named(node) or getattr(node, "attr", "") for node in nodes}
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return {word.lstrip(".") for word in words} | imported


def _finders(body: Block) -> set[str]:
    """Those of FINDS_VARIABLES that a module uses. `exec(text, {})` cannot see its variables."""
    nodes = tree.walk(*body)
    apart = {node.func for node in nodes if isinstance(node, ast.Call) and node.args[1:]}
    return FINDS_VARIABLES.intersection(tree.named(node) for node in nodes if node not in apart)


def _with_globals(body: Block, defined: list[str]) -> Block:
    """Left to themselves, `eval`, `locals` and `dir` would look among the launcher's variables."""
    classes = [node for node in tree.walk(*body) if isinstance(node, ast.ClassDef)]
    in_classes = {node for one in classes for node in tree.walk(*one.body, skip=tree.SCOPES)}

    def redirect(node: ast.AST) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in defined or node in in_classes:
                pass
            case ast.Call(func=ast.Name(id="eval" | "exec"), args=[text]):
                node.args = [text, ast.Call(tree.load("globals"), [], [])]
            case ast.Call(func=ast.Name(id="locals"), args=[]):
                node.func = tree.load("globals")
            case ast.Call(func=ast.Name(id="dir"), args=[]):  # not list(), which pupils redefine
                node.func = ast.Call(tree.load("type"), [ast.List([], ast.Load())], [])
                node.args = [ast.Call(tree.load("globals"), [], [])]
        return node

    return tree.rewrite_all(body, redirect)


class _Linker:
    def __init__(self, program: Program, runtime: Runtime, locations: Locations) -> None:
        self.program, self.runtime, self.locations = program, runtime, locations
        self.bodies: dict[str, Block] = {}
        self.exports: dict[str, list[str]] = {}
        self.verbatim: str | None = None  # the one module whose names stay as they are
        self.ends: dict[str, ast.stmt] = {}  # marks the end of each module that is spliced in
        self.deferred: set[str] = set()  # the modules that have become functions
        own = [text for name, text in program.modules.items() if program.is_own(name)]
        self.own_words = set(re.findall(r"\w+", " ".join(own)))

    def read(self, module: str) -> None:
        if module in self.bodies:
            return
        self.bodies[module] = []
        body = self.locations.parse(self.program.modules[module], self.program.paths[module])
        check.shape(body, self.locations, self.runtime.board)
        body = tree.rewrite_statements(body, lambda node: self._assembled(node, module))
        body = tree.rewrite_all(strip(body), lambda node: self._plain(node, module))
        body = self._expand_stars(body, module)
        self.exports[module] = scopes.module_names(body)
        if _finders(body) - set(self.exports[module]):
            if self.verbatim:
                raise self.locations.unlinkable(body[0], "only one module may use eval or globals")
            self.verbatim = module
            body = _with_globals(body, self.exports[module])
        else:
            scopes.resolve(module, body)
        self.bodies[module] = tree.rewrite_statements(body, self._assignments)

    def _assembled(self, node: ast.stmt, module: str) -> ast.stmt | Block:
        """Assembler only looks like Python, so the board gets it as text that no pass can touch."""
        match node:
            case ast.FunctionDef(decorator_list=[ast.Attribute(attr="asm_thumb"), *_], name=name):
                if "const(" in self.program.modules[module]:
                    raise self.locations.unlinkable(node, "write const() values out in assembler")
                source = ASSEMBLE.format(source=ast.unparse(node), name=name)
                steps = ast.parse(source).body
                for part in tree.walk(*steps):
                    part.lineno = node.lineno  # type: ignore[attr-defined]
                    if tree.named(part) == "scope":
                        tree.set_name(part, "<assembler>")
                return steps
        return node

    def _plain(self, node: ast.AST, module: str) -> ast.AST | Block:
        """Give every import a name to bind, and settle what depends on the module."""
        match node:
            case ast.Name(id="__name__"):
                return ast.Constant("__main__" if module == self.program.entry else module)
            case ast.Call(func=ast.Name(id="const"), args=[value]):
                if "def const(" not in self.program.modules[module]:  # a V2 needs no import
                    return value
            case ast.alias(name=name) if name != "*":
                node.asname = node.asname or name
        return node

    def _expand_stars(self, body: Block, importer: str) -> Block:
        """`from x import *` brings in just the names that are used: each costs memory."""
        stars = [node for node in tree.statements(body) if isinstance(node, ast.ImportFrom)]
        stars = [node for node in stars if node.names[0].name == "*"]
        used = set(tree.names(*body)) if stars else set()
        if self.program.is_own(importer) and importer != self.program.entry:
            used |= self.own_words  # another module may take them from this one
        for node in stars:
            module = node.module or ""
            offered = set(self.runtime.modules.get(module, ()))
            if module in self.program.modules:
                self.read(module)
                offered = set(self.exports.get(module, ()))
            wanted = offered & used if used.isdisjoint(FINDS_VARIABLES) else offered
            if module not in self.runtime.modules and module not in self.program.modules:
                wanted = {"anything"}  # it fails all the same, and may now be inside a function
            node.names = [ast.alias(n, n) for n in sorted(wanted) if n[0] != "_"]
        return body

    def _assignments(self, node: ast.AST) -> ast.AST | Block:
        """One statement for each imported name; and for our own modules, no import at all."""
        match node:
            case ast.Try(body=[Needs(module=module), ast.Assign()]) if not self._acts(module):
                return node.body + node.orelse + node.finalbody  # once linked, it cannot fail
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

    def _needs(self, module: str, origin: ast.stmt) -> ast.stmt:
        self.read(module)
        marker = Needs()
        marker.module = module
        return tree.at(origin, marker)

    def _member(self, module: str, name: str) -> str:
        return name if module == self.verbatim else f"{module}.{name}"

    def settle_constants(self) -> None:
        """Resolve each `module.name`, and fold constants, until nothing more changes.

        This comes before modules are joined, since `if FULL:` decides which are imported at all.
        """
        previous_reads = None
        while True:
            wanted = self._wanted(self.program.entry, {})
            uses = Uses([statement for body in wanted.values() for statement in body])
            reads = {name: len(found) for name, found in uses.reads.items()}
            if reads == previous_reads:
                return
            previous_reads = reads
            # `oled.address = 0` is a write that `uses` cannot see until it is resolved.
            propagator = Propagator(uses, unsure=uses.attributes_written)
            for module, body in wanted.items():
                self.bodies[module] = propagator.apply(body, then=self._resolve_member)

    def _wanted(self, module: str, found: dict[str, Block]) -> dict[str, Block]:
        if module not in found:
            found[module] = self.bodies[module]
            for name in _needed(found[module]):
                self._wanted(name, found)
        return found

    def _resolve_member(self, node: ast.AST) -> ast.AST:
        if type(node) is ast.Attribute and (module := tree.named(node.value) or "")[-1:] == ".":
            if node.attr == "__name__":
                return ast.Constant(module[:-1])
            member = ast.Name(self._member(module[:-1], node.attr), node.ctx)
            member.lineno = node.lineno
            return member
        return node

    def _acts(self, module: str, seen: frozenset[str] = frozenset()) -> bool:
        """Whether it is a module of the user's that does more than to define things."""
        if not self.program.is_own(module) or module in seen:
            return False
        return not all(self._only_defines(s, seen | {module}) for s in self.bodies[module])

    def _only_defines(self, statement: ast.stmt, seen: frozenset[str]) -> bool:
        match statement:
            case Needs(module=module):
                return not self._acts(module, seen)
            case ast.ImportFrom(module=str(module), names=[ast.alias(name=name)]):
                offered = self.runtime.modules.get(module, ())
                return name in offered and module not in ACT_WHEN_IMPORTED
            case ast.Import(names=[ast.alias(name=module)]):
                return module in self.runtime.modules and module not in ACT_WHEN_IMPORTED
            case ast.FunctionDef(decorator_list=[], args=arguments):
                return all(map(is_inert, filter(None, arguments.defaults + arguments.kw_defaults)))
            case ast.ClassDef(decorator_list=[], body=members):
                return all(self._only_defines(member, seen) for member in members)
            case ast.Assign(targets=[ast.Name()], value=value):
                return is_inert(value)
        return False

    def splice(self, module: str) -> Block:
        if module in self.ends:
            return []
        self.ends[module] = ast.Pass()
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
        result += [spliced for name in later for spliced in self.splice(name)]
        return [*result, self.ends[module]]

    def _defer(self, module: str) -> Block:
        """Define a function that runs the module, the first time that it is called."""
        if module in self.ends:
            return []
        self.ends[module] = ast.Pass()
        self.deferred.add(module)
        body, started = self.bodies[module], f"{module}.<started>"
        before = [
            step
            for name in _needed(body)
            for step in (self._defer if self._acts(name) else self.splice)(name)
        ]
        origin = body[0]
        steps: Block = [ast.Global(self.exports[module])] if module == self.verbatim else []
        steps.append(
            tree.at(origin, ast.If(tree.load(started), [tree.at(origin, ast.Return())], []))
        )
        steps.append(tree.assign(started, ast.Constant(1), origin))
        steps += [*tree.rewrite_statements(body, self._import), self.ends[module]]
        function = tree.define(f"{module}.{IMPORT}", steps, origin)
        return [*before, tree.assign(started, ast.Constant(0), origin), function]

    def _import(self, node: ast.stmt) -> ast.stmt | Block:
        if not isinstance(node, Needs):
            return node
        call = ast.Call(tree.load(f"{node.module}.{IMPORT}"), [], [])
        return tree.at(node, ast.Expr(call)) if node.module in self.deferred else []

    def add_module_objects(self, body: Block, reflective: bool) -> Block:
        """Where a module is passed around as a value, a class of its members stands in for it."""
        uses = Uses(body)

        def unused(node: ast.AST) -> ast.AST | Block:
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=module)):
                    if module[-1] == "." and tree.is_variable(name) and not uses.reads[name]:
                        return []
            return node

        body = tree.rewrite_statements(body, unused)
        uses = Uses(body)
        deferred = {tree.named(step): step.body for step in body if type(step) is ast.FunctionDef}
        for module, end in self.ends.items():
            block = deferred.get(f"{module}.{IMPORT}", body)
            index = block.index(end)
            wanted = uses.reads[f"{module}."]
            block[index : index + 1] = [self._object(module, uses, reflective)] if wanted else []
            for read in wanted:
                read.id = f"{module}.<module>"
        return body

    def _object(self, module: str, uses: Uses, reflective: bool) -> ast.stmt:
        stand_in = ast.parse("class C: pass").body[0]
        assert isinstance(stand_in, ast.ClassDef)
        origin = uses.reads[f"{module}."][0]
        stand_in.name, stand_in.body = f"{module}.<module>", []
        for name in dict.fromkeys(self.exports[module]):
            member = self._member(module, name)
            used = name in uses.attributes_read
            if used and len(uses.writes[member]) > 1:
                raise self.locations.unlinkable(
                    origin, f"{module}.{name} changes, so use the module {module} by its own name"
                )
            set_once = module in self.deferred and len(uses.writes[member]) == 1
            if (set_once or uses.is_stable(member)) and (used or reflective):
                stand_in.body.append(tree.assign(f".{name}", tree.load(member), origin))
        return tree.at(origin, stand_in)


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
