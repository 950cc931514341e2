"""Refuse a program whose calls nest more deeply than the board's stack allows.

Calls are counted in levels. A V1's stack can fill sooner, so there they are weighed in bytes too.
"""

import ast
from collections.abc import Sequence

from bitjack.build.compile import scopes, stack, tree
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.size import size
from bitjack.build.compile.slots import share_slots
from bitjack.build.compile.tree import COMPREHENSIONS, Block
from bitjack.build.compile.uses import Uses
from bitjack.errors import SourceError

DEEPEST = {"v1": 6, "v2": 38}  # measured on the runtimes, counting from main.py
LOADING = {"v1": 2, "v2": 3}  # levels that the launcher's exec() takes while start-up code runs
# These built-ins fail if they are called from a V1's sixth level, so each counts as a level itself.
DEEP_BUILTINS = {"bytes", "list", "print", "repr", "sorted", "str", "sum", "tuple"}
# A call of one of these may not be a call of the program's own method of that name.
BUILT_IN_METHODS = {"close", "read", "write"}.union(*map(dir, (dict, list, set, str)))
SMALL = 600  # bytes of bytecode that a V1 has room to compile as one function

Chain = list[ast.AST]


def with_room(body: Block, board: str, is_own: bool) -> Block:
    """Join start-up code that nests too deeply to the last statement, which has more room.

    Not every call can be followed. So if it is small, a user's own code is moved whenever it might
    be near the limit. So is a game that has no main loop, or its later steps would be compiled in
    a heap that it had cut into scraps.
    """
    if board != "v1":
        return body
    room, graph = DEEPEST[board] - LOADING[board], _Graph(body)
    for index, statement in enumerate(body[:-1]):
        wrapped = any(map(tree.is_local, scopes.bound([statement])))
        depth = wrapped + len(graph.below(statement))
        is_game = depth > 1 and not tree.contains(body[-1:], [ast.While])
        used = stack.AT_LOADING + wrapped * stack.LARGEST_FRAME + graph.heaviest([statement])[0]
        too_deep = depth > room or used > stack.LIMIT
        if too_deep or is_own and (depth == room or is_game or graph.may_go_deeper(statement)):
            early = [step for step in body[index:] if _is_plain_function(step, graph.uses)]
            rest = [step for step in body[index:] if step not in early]
            if too_deep or size(*rest) <= SMALL:
                joined = tree.at(statement, ast.If(ast.Constant(1), rest, []))
                return [*body[:index], *early, joined]
    return body


def _is_plain_function(step: ast.stmt, uses: Uses) -> bool:
    """Whether it makes no difference to define it sooner."""
    function = uses.functions.get(tree.named(step) or "")
    return function is step and all(type(v) is ast.Constant for v in tree.defaults(function.args))


def check(steps: Block, board: str, locations: Locations, launched: bool = True) -> list[str]:
    """The deepest chain of calls. If it is `launched`, the last step is a function to call.

    Recursion, and calls through variables, cannot be followed.
    """
    graph, deepest = _Graph(steps, as_written=not launched), list[str]()

    def refusal(step: ast.stmt, chain: Chain, limit: str) -> SourceError:
        path = " > ".join(map(_label, chain))
        cure = ", or build for a V2 alone" * (board == "v1" and len(chain) < DEEPEST["v2"])
        return locations.error(
            graph.to_blame(chain if chain[0] is step else [step, *chain], locations),
            f"calls nest {len(chain)} deep here ({path}), and {limit}: "
            f"merge two of these functions{cure}",
        )

    for step in steps:
        is_start = launched and step is steps[-1]
        room = DEEPEST[board] - LOADING[board] * (launched and not is_start)
        chain = graph.chain(step) if is_start else graph.below(step)
        if len(chain) > room:
            raise refusal(step, chain, f"a {board.upper()} has room for {room}")
        launcher = ["launcher"] * (DEEPEST[board] - room) if chain else []
        deepest = max(deepest, launcher + list(map(_label, chain)), key=len)
        if board == "v1" and (is_start or not launched):  # `with_room` has seen to the others
            used, chain = graph.weigh(step) if is_start else graph.heaviest([step])
            used += stack.AT_START if is_start else stack.AT_MAIN
            if used > stack.LIMIT:
                raise refusal(
                    step, chain, f"need {used:,} of a V1's {stack.LIMIT:,} bytes of stack"
                )
    return deepest


def at_the_limit(steps: Block, board: str) -> set[ast.AST]:
    """The functions that may be entered with no room left for a call of their own."""
    graph, found = _Graph(steps), set[ast.AST]()
    loading = graph.entered(list(steps[:-1])), DEEPEST[board] - LOADING[board]
    for entries, room in (steps[-1:], DEEPEST[board]), loading:
        level = set[ast.AST](entries)
        for _ in range(room - 1):
            level = {callee for scope in level for callee in graph.entered(tree.children(scope))}
        found |= {scope for scope in level if isinstance(scope, tree.SCOPES)}
    return found


def _label(link: ast.AST) -> str:
    match link:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
        case ast.BinOp():
            return "%s"
        case ast.Compare():
            return "in"
    return tree.spelling(tree.named(link) or "comprehension")


def _locals(scope: ast.AST) -> set[str]:
    """Those that it mentions itself, including any of a function round it."""
    nodes = tree.walk(*tree.children(scope), skip=tree.SCOPES)
    return {name for node in nodes if tree.is_local(name := tree.named(node) or "")}


class _Graph:
    def __init__(self, steps: Block, as_written: bool = False) -> None:
        self.uses, self.as_written = Uses(steps), as_written
        self.chains: dict[ast.AST, Chain] = {}
        self.weights: dict[ast.AST, tuple[int, Chain]] = {}

    def below(self, statement: ast.stmt) -> Chain:
        """The longest chain of calls that a top-level statement makes."""
        return max(map(self.chain, self.entered([statement])), key=len, default=[])

    def chain(self, scope: ast.AST) -> Chain:
        if scope not in self.chains:
            self.chains[scope] = []  # in case it calls itself
            below = map(self.chain, self.entered(tree.children(scope)))
            self.chains[scope] = [scope, *max(below, key=len, default=[])]
        return self.chains[scope]

    def heaviest(self, code: Sequence[ast.AST]) -> tuple[int, Chain]:
        """The most bytes of a V1's stack that some code needs, and the chain that needs them."""
        found: list[tuple[int, Chain]] = [(0, [])]
        for node in tree.walk(*code, skip=tree.SCOPES):
            found.append((stack.needed_by(node), [node]))
            for scope in self._enters(node):
                if isinstance(scope, tree.SCOPES):
                    weight, chain = self.weigh(scope)
                    found.append((self._for_calling(node, scope) + weight, chain))
        return max(found, key=lambda one: one[0])

    def weigh(self, scope: ast.AST) -> tuple[int, Chain]:
        """The same for a whole function. Its own frame counts only if something in it checks."""
        if scope not in self.weights:
            self.weights[scope] = stack.TO_CALL, [scope]  # which also ends any recursion
            needed, chain = self.heaviest(tree.children(scope))
            if needed:
                self.weights[scope] = (
                    stack.frame(scope, self._slots(scope)) + needed,
                    [scope, *chain],
                )
        return self.weights[scope]

    def _slots(self, scope: ast.AST) -> int:
        """How many locals it has, once they share names."""
        own = _locals(scope)
        if self.as_written:
            return len(own)
        return sum(not own.isdisjoint(sharers) for sharers in share_slots(scope, alone=()))

    def _for_calling(self, node: ast.AST, scope: ast.AST) -> int:
        is_closure = not _locals(scope).issubset(scopes.bound(tree.children(scope)))
        extra = stack.FOR_A_CLOSURE * is_closure
        match node:
            case ast.GeneratorExp():
                return stack.FOR_A_GENERATOR
            case ast.Call(func=ast.Attribute()):
                return extra + stack.FOR_A_METHOD
            case ast.Call() if tree.named(scope) == ".__init__":
                return extra + stack.FOR_A_CLASS
        return extra

    def entered(self, code: list[ast.AST]) -> Chain:
        """The functions and comprehensions that some code enters itself."""
        return [
            scope for node in tree.walk(*code, skip=tree.SCOPES) for scope in self._enters(node)
        ]

    def _enters(self, node: ast.AST) -> Chain:
        """The one function or comprehension that a node must enter, if we can tell."""
        if isinstance(node, COMPREHENSIONS):
            return [node]
        if isinstance(node, ast.Call) and tree.named(node.func) in DEEP_BUILTINS:
            return [node.func]
        match definitions := self._definitions(node):
            case [ast.FunctionDef()]:
                return definitions
            case [ast.ClassDef(body=members)]:
                return [member for member in members if tree.named(member) == ".__init__"]
        return []

    def _definitions(self, node: ast.AST) -> list[ast.AST]:
        """Wherever the program sets the name that a node calls."""
        match node:
            case ast.Call(func=ast.Name(id=name)):
                return self.uses.writes[name]
            case ast.Call(func=ast.Attribute(owner, name)) if name not in BUILT_IN_METHODS:
                writes = self.uses.writes[tree.named(owner) or ""]
                is_imported = any(isinstance(write, ast.alias) for write in writes)
                return [] if is_imported else self.uses.writes[f".{name}"]
        return []

    def may_go_deeper(self, code: ast.AST, callers: tuple[ast.AST, ...] = ()) -> bool:
        """Whether it recurses, or makes a call that cannot be followed."""
        for node in tree.walk(*tree.children(code) if callers else [code], skip=tree.SCOPES):
            entered = self._enters(node)
            if not entered and any(type(one) is not ast.alias for one in self._definitions(node)):
                return True
            if any(one in callers or self.may_go_deeper(one, (*callers, one)) for one in entered):
                return True
        return False

    def to_blame(self, chain: Chain, locations: Locations) -> ast.AST:
        """The user's last line on the way down a chain. With none, the end of the chain."""
        passed: list[ast.AST] = []
        for caller, callee in zip(chain, chain[1:], strict=False):
            for node in tree.walk(*tree.children(caller), skip=tree.SCOPES):
                passed.append(node)
                if callee is node or callee in self._enters(node):
                    break
        return next(filter(locations.is_own, reversed(passed)), chain[-1])
