"""Refuse a program whose calls nest more deeply than the board's stack allows."""

import ast

from bitjack.build.compile import scopes, tree
from bitjack.build.compile.locations import Locations
from bitjack.build.compile.size import size
from bitjack.build.compile.tree import COMPREHENSIONS, Block
from bitjack.build.compile.uses import Uses
from bitjack.build.runtime import runtime

DEEPEST = {"v1": 6, "v2": 38}  # measured on the runtimes, counting from main.py
LOADING = {"v1": 2, "v2": 3}  # levels that the launcher's exec() takes while start-up code runs
# These built-ins fail if they are called from a V1's sixth level, so each counts as a level itself.
DEEP_BUILTINS = {"bytes", "list", "print", "repr", "sorted", "str", "sum", "tuple"}
SMALL = 600  # bytes of bytecode that a V1 has room to compile as one function

Chain = list[ast.AST]


def with_room(body: Block, board: str, is_own: bool) -> Block:
    """Join start-up code that nests too deeply to the last statement, which has more room.

    A V1's true limit is bytes of stack, and not every call can be followed. So if it is small, a
    user's own code is moved whenever it might be near the limit. So is a game that has no main
    loop, or its later steps would be compiled in a heap that it had cut into scraps.
    """
    if board != "v1":
        return body
    room, graph = DEEPEST[board] - LOADING[board], _Graph(body, board)
    for index, statement in enumerate(body[:-1]):
        wrapped = any(map(tree.is_local, scopes.bound([statement])))
        depth = wrapped + len(graph.below(statement))
        is_game = depth > 1 and not tree.contains(body[-1:], ast.While)
        if depth > room or is_own and (depth == room or is_game or graph.may_go_deeper(statement)):
            early = [step for step in body[index:] if _is_plain_function(step, graph.uses)]
            rest = [step for step in body[index:] if step not in early]
            if depth > room or size(*rest) <= SMALL:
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
    graph, deepest = _Graph(steps, board), list[str]()
    for step in steps:
        is_start = launched and step is steps[-1]
        room = DEEPEST[board] - LOADING[board] * (launched and not is_start)
        chain = graph.chain(step) if is_start else graph.below(step)
        if len(chain) > room:
            raise locations.error(
                graph.to_blame(chain if is_start else [step, *chain], locations),
                f"calls nest {len(chain)} deep here ({' > '.join(map(_label, chain))}), and a "
                f"{board.upper()} has room for {room}: merge two of these functions"
                + ", or build for a V2 alone"
                * (board == "v1" and len(chain) < DEEPEST["v2"]),
            )
        launcher = ["launcher"] * (DEEPEST[board] - room) if chain else []
        deepest = max(deepest, launcher + list(map(_label, chain)), key=len)
    return deepest


def at_the_limit(steps: Block, board: str) -> set[ast.AST]:
    """The functions that may be entered with no room left for a call of their own."""
    graph, found = _Graph(steps, board), set[ast.AST]()
    loading = graph.entered(list(steps[:-1])), DEEPEST[board] - LOADING[board]
    for entries, room in (steps[-1:], DEEPEST[board]), loading:
        level = set[ast.AST](entries)
        for _ in range(room - 1):
            level = {callee for scope in level for callee in graph.entered(tree.children(scope))}
        found |= {scope for scope in level if isinstance(scope, tree.SCOPES)}
    return found


def _label(scope: ast.AST) -> str:
    return tree.spelling(tree.named(scope) or "comprehension")


class _Graph:
    def __init__(self, steps: Block, board: str) -> None:
        self.uses = Uses(steps)
        self.built_in = set(runtime(board).names)
        self.chains: dict[ast.AST, Chain] = {}

    def below(self, statement: ast.stmt) -> Chain:
        """The longest chain of calls that a top-level statement makes."""
        return max(map(self.chain, self.entered([statement])), key=len, default=[])

    def chain(self, scope: ast.AST) -> Chain:
        if scope not in self.chains:
            self.chains[scope] = []  # in case it calls itself
            below = map(self.chain, self.entered(tree.children(scope)))
            self.chains[scope] = [scope, *max(below, key=len, default=[])]
        return self.chains[scope]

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
            case ast.Call(func=ast.Attribute(attr=name)) if name not in self.built_in:
                return self.uses.writes[f".{name}"]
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
                if callee in self._enters(node):
                    break
        return next(filter(locations.is_own, reversed(passed)), chain[-1])
