"""Refuse a program whose calls nest more deeply than the board's stack allows."""

import ast

from bitjack.build import tree
from bitjack.build.census import Census
from bitjack.build.places import Places
from bitjack.build.runtime import runtime
from bitjack.build.tree import COMPREHENSIONS, Block

DEEPEST = {"v1": 6, "v2": 38}  # measured on the runtimes, counting from main.py
LOADING = {"v1": 2, "v2": 3}  # what the launcher's exec() takes from that while a step runs

Chain = list[ast.AST]


def check(steps: Block, board: str, places: Places) -> list[str]:
    """The deepest chain of calls from the last step, which the launcher calls itself.

    Recursion, and calls through variables, cannot be followed.
    """
    graph = _Graph(steps, board)
    main = graph.chain(steps[-1])
    chains = [(main, DEEPEST[board])]
    chains += [(graph.deepest([step]), DEEPEST[board] - LOADING[board]) for step in steps[:-1]]
    for chain, limit in chains:
        if len(chain) > limit:
            raise places.refuse(
                chain[-1],
                f"calls nest {len(chain)} deep here ({' > '.join(map(_label, chain))}), and a "
                f"{board.upper()} has room for {limit}: merge two of these functions",
            )
    return list(map(_label, main))


def _label(scope: ast.AST) -> str:
    return tree.spelling(tree.named(scope) or "comprehension")


class _Graph:
    def __init__(self, steps: Block, board: str) -> None:
        self.census = Census(steps)
        self.built_in = set(runtime(board).names)
        self.chains: dict[ast.AST, Chain] = {}

    def chain(self, scope: ast.AST) -> Chain:
        if scope not in self.chains:
            self.chains[scope] = []  # in case it calls itself
            self.chains[scope] = [scope, *self.deepest(tree.children(scope))]
        return self.chains[scope]

    def deepest(self, code: list[ast.AST]) -> Chain:
        entered: list[ast.AST] = []
        for node in tree.walk(*code, skip=tree.SCOPES):
            if isinstance(node, COMPREHENSIONS):
                entered.append(node)
            elif isinstance(node, ast.Call):
                entered += self._callee(node.func)
        return max(map(self.chain, entered), key=len, default=[])

    def _callee(self, name: ast.expr) -> list[ast.AST]:
        """The one function that a call must enter, if we can tell."""
        definitions: list[ast.AST] = []
        if isinstance(name, ast.Name):
            definitions = self.census.writes[name.id]
        elif isinstance(name, ast.Attribute) and name.attr not in self.built_in:
            definitions = self.census.writes[f".{name.attr}"]
        match definitions:
            case [ast.FunctionDef()]:
                return definitions
            case [ast.ClassDef(body=members)]:
                return [member for member in members if tree.named(member) == ".__init__"]
        return []
