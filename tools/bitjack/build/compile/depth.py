"""Refuse a program whose calls nest more deeply than the board's stack allows."""

import ast

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.link import link
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.passes.propagate import propagate
from bitjack.build.compile.size import size
from bitjack.build.compile.tree import COMPREHENSIONS, Block
from bitjack.build.compile.uses import Uses
from bitjack.build.gather import Program
from bitjack.build.runtime import runtime

DEEPEST = {"v1": 6, "v2": 38}  # measured on the runtimes, counting from main.py
LOADING = {"v1": 2, "v2": 3}  # levels that the launcher's exec() takes while start-up code runs
# These built-ins fail if they are called from a V1's sixth level, so each counts as a level itself.
DEEP_BUILTINS = {"bytes", "list", "print", "repr", "sorted", "str", "sum", "tuple"}
SMALL = 600  # bytes of bytecode that a V1 has room to compile as one function
FITS_AS_WRITTEN = 1800  # and for which it has room without the build's help

Chain = list[ast.AST]


def with_room(body: Block, board: str, is_own: bool) -> Block:
    """Join start-up code that nests too deeply to the last statement, which has more room.

    A V1's true limit is bytes of stack, and not every call can be followed. So if it is small, a
    user's own code is moved whenever it might be near the limit.
    """
    if board != "v1":
        return body
    room = DEEPEST[board] - LOADING[board]
    sure, maybe = _Graph(body, board), _Graph(body, board, guessing=True)
    for index, statement in enumerate(body[:-1]):
        wrapped = any(map(tree.is_local, scopes.bound([statement])))
        too_deep = wrapped + sure.depth(statement) > room
        if too_deep or is_own and wrapped + maybe.depth(statement) >= room:
            early = [step for step in body[index:] if _is_plain_function(step, sure.uses)]
            rest = [step for step in body[index:] if step not in early]
            if too_deep or size(*rest) <= SMALL:
                joined = tree.at(statement, ast.If(ast.Constant(1), rest, []))
                return [*body[:index], *early, joined]
    return body


def _is_plain_function(step: ast.stmt, uses: Uses) -> bool:
    """Whether it makes no difference to define it sooner."""
    function = uses.functions.get(tree.named(step) or "")
    defaults = function and [*function.args.defaults, *filter(None, function.args.kw_defaults)]
    return function is step and all(isinstance(value, ast.Constant) for value in defaults or ())


def check(steps: Block, board: str, locations: Locations) -> list[str]:
    """The deepest chain of calls, with the launcher's own.

    Recursion, and calls through variables, cannot be followed.
    """
    graph, deepest = _Graph(steps, board), list[str]()
    for entries, room in graph.roots:
        chain = max(map(graph.chain, entries), key=len, default=[])
        if len(chain) > room:
            # Without the function that the launcher calls, there is room for one more.
            error = locations.unlinkable if len(chain) == DEEPEST[board] + 1 else locations.refuse
            raise error(
                chain[-1],
                f"calls nest {len(chain)} deep here ({' > '.join(map(_label, chain))}), and a "
                f"{board.upper()} has room for {room}: merge two of these functions",
            )
        launcher = ["launcher"] * (DEEPEST[board] - room)
        deepest = max(deepest, launcher + list(map(_label, chain)), key=len)
    return deepest


def check_launcher_fits(steps: Block, program: Program, board: str, locations: Locations) -> None:
    """Raise Unlinkable for a small program that the launcher's call might tip over the limit."""
    if board != "v1" or not program.own or program.own.uses_kit or size(*steps) > FITS_AS_WRITTEN:
        return
    chain = _Graph(steps, board).chain(steps[-1])
    functions = [scope for scope in chain if isinstance(scope, tree.SCOPES)]
    if len(chain) >= DEEPEST[board] or len(functions) >= DEEPEST[board] - 1:
        source = link(program, runtime(board), Locations())
        propagate(source)
        if max(map(_Graph(source.body, board).depth, source.body)) < len(chain):
            raise locations.unlinkable(chain[-1], "calls nest nearly as deeply here as a V1 allows")


def at_the_limit(steps: Block, board: str) -> set[ast.AST]:
    """The functions that may be entered with no room left for a call of their own."""
    graph, found = _Graph(steps, board), set[ast.AST]()
    for entries, room in graph.roots:
        level = set(entries)
        for _ in range(room - 1):
            level = {callee for scope in level for callee in graph.entered(tree.children(scope))}
        found |= {scope for scope in level if isinstance(scope, tree.SCOPES)}
    return found


def _label(scope: ast.AST) -> str:
    return tree.spelling(tree.named(scope) or "comprehension")


class _Graph:
    def __init__(self, steps: Block, board: str, guessing: bool = False) -> None:
        """If it is `guessing`, a call enters every function that it might."""
        self.uses, self.guessing = Uses(steps), guessing
        self.built_in = set(runtime(board).names)
        self.chains: dict[ast.AST, Chain] = {}
        loading = self.entered(list(steps[:-1]))
        # Where calls begin, and how many levels there are from there.
        self.roots: list[tuple[Chain, int]] = [
            (list(steps[-1:]), DEEPEST[board]),
            (loading, DEEPEST[board] - LOADING[board]),
        ]

    def depth(self, statement: ast.stmt) -> int:
        return max((len(self.chain(scope)) for scope in self.entered([statement])), default=0)

    def chain(self, scope: ast.AST) -> Chain:
        if scope not in self.chains:
            # In case it calls itself, which it may do any number of times.
            self.chains[scope] = [scope] * DEEPEST["v2"] * self.guessing
            below = map(self.chain, self.entered(tree.children(scope)))
            self.chains[scope] = [scope, *max(below, key=len, default=[])]
        return self.chains[scope]

    def entered(self, code: list[ast.AST]) -> Chain:
        """The functions and comprehensions that some code enters itself."""
        found: Chain = []
        for node in tree.walk(*code, skip=tree.SCOPES):
            if isinstance(node, COMPREHENSIONS):
                found.append(node)
            elif isinstance(node, ast.Call):
                found += self._callee(node.func)
        return found

    def _callee(self, name: ast.expr) -> list[ast.AST]:
        """The one function that a call must enter, if we can tell."""
        definitions: list[ast.AST] = []
        if self.guessing:
            return self._possible_callees(name)
        if isinstance(name, ast.Name):
            if name.id in DEEP_BUILTINS and not self.uses.writes[name.id]:
                return [name]
            definitions = self.uses.writes[name.id]
        elif isinstance(name, ast.Attribute) and name.attr not in self.built_in:
            definitions = self.uses.writes[f".{name.attr}"]
        match definitions:
            case [ast.FunctionDef()]:
                return definitions
            case [ast.ClassDef(body=members)]:
                return [member for member in members if tree.named(member) == ".__init__"]
        return []

    def _possible_callees(self, name: ast.expr) -> list[ast.AST]:
        key = f".{name.attr}" if isinstance(name, ast.Attribute) else tree.named(name) or ""
        definitions = self.uses.writes[key]
        if key in DEEP_BUILTINS and not definitions:
            return [name]
        if any(isinstance(definition, ast.ClassDef) for definition in definitions):
            definitions = self.uses.writes[".__init__"]
        elif not key or not all(isinstance(d, (ast.FunctionDef, ast.alias)) for d in definitions):
            definitions = self.uses.callables  # it is called through a variable
        return [d for d in definitions if isinstance(d, (ast.FunctionDef, ast.Lambda))]
