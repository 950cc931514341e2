"""Refuse a program whose calls nest more deeply than the board's stack allows."""

import ast

from bitjack.build import tree
from bitjack.build.census import Census
from bitjack.build.places import Places
from bitjack.build.runtime import runtime
from bitjack.build.tree import COMPREHENSIONS, Block

DEEPEST = {"v1": 6, "v2": 38}  # measured on the runtimes, counting from main.py
LOADING = {"v1": 2, "v2": 3}  # what the launcher's exec() takes from that while a step runs
# These check the stack themselves, and fail in a V1's sixth function, so they count as a level.
DEEP_BUILTINS = {"bytes", "list", "print", "repr", "sorted", "str", "sum", "tuple"}

Chain = list[ast.AST]


def check(steps: Block, board: str, places: Places) -> list[str]:
    """The deepest chain of calls from the last step, which the launcher calls itself.

    Recursion, and calls through variables, cannot be followed.
    """
    graph = _Graph(steps, board)
    for entries, room in graph.roots:
        chain = max(map(graph.chain, entries), key=len, default=[])
        if len(chain) > room:
            raise places.refuse(
                chain[-1],
                f"calls nest {len(chain)} deep here ({' > '.join(map(_label, chain))}), and a "
                f"{board.upper()} has room for {room}: merge two of these functions",
            )
    return list(map(_label, graph.chain(steps[-1])))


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
    def __init__(self, steps: Block, board: str) -> None:
        self.census = Census(steps)
        self.built_in = set(runtime(board).names)
        self.chains: dict[ast.AST, Chain] = {}
        loading = self.entered(list(steps[:-1]))
        # Where calls begin, and how many levels there are from there.
        self.roots: list[tuple[Chain, int]] = [
            ([steps[-1]], DEEPEST[board]),
            (loading, DEEPEST[board] - LOADING[board]),
        ]

    def chain(self, scope: ast.AST) -> Chain:
        if scope not in self.chains:
            self.chains[scope] = []  # in case it calls itself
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
        if isinstance(name, ast.Name):
            if name.id in DEEP_BUILTINS and not self.census.writes[name.id]:
                return [name]
            definitions = self.census.writes[name.id]
        elif isinstance(name, ast.Attribute) and name.attr not in self.built_in:
            definitions = self.census.writes[f".{name.attr}"]
        match definitions:
            case [ast.FunctionDef()]:
                return definitions
            case [ast.ClassDef(body=members)]:
                return [member for member in members if tree.named(member) == ".__init__"]
        return []
