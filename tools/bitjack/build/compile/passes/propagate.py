"""Replace a variable that only ever has one value with that value, and fold the result.

SPLIT = 3; table.allows(SPLIT)   ->   table.allows(3)
game.name = cards.name           ->   every game.name is cards.name
"""

import ast
from collections.abc import Callable, Collection
from typing import Any

from bitjack.build.compile import tree
from bitjack.build.compile.passes.fold import FUNCTIONS, UNKNOWN, Folder, drop_unreachable
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

SHORT_TEXT = 3  # characters; anything longer is worth a name if it is used twice


def propagate(linked: Linked) -> None:
    linked.body = Propagator(Uses(linked.body)).apply(linked.body, whole=True)


def _is_long_text(value: object) -> bool:
    return isinstance(value, (str, bytes)) and len(value) > SHORT_TEXT


class Propagator:
    def __init__(self, uses: Uses, unsure: Collection[str] = ()) -> None:
        """Globals whose spellings are `unsure` may have writes that `uses` has missed."""
        self.uses, self.unsure = uses, unsure
        self.known: dict[str, Any] = {}
        self.replacements: dict[str, ast.expr] = {}
        self.fold = Folder(self.known, all(map(uses.is_stable, FUNCTIONS)))
        self.seen: set[str] = set()
        for name in list(uses.values):
            self._study(name)
        self._aliased = {v.id for v in self.replacements.values() if isinstance(v, ast.Name)}

    def _is_sure(self, name: str) -> bool:
        return not (tree.is_global(name) and tree.spelling(name) in self.unsure)

    def _study(self, name: str) -> None:
        value = self.uses.only_value(name)
        is_module = isinstance(value, ast.Name) and value.id[-1] == "."
        if name in self.seen or value is None or not (is_module or self._is_sure(name)):
            return
        self.seen.add(name)
        if not isinstance(value, (ast.Constant, ast.Name, ast.Tuple)):
            return
        for other in tree.names(value):
            self._study(other)
        if (constant := self.fold.value(value)) is not UNKNOWN:
            self.known[name] = constant
        if isinstance(value, ast.Name):
            if value.id in self.replacements:
                self.replacements[name] = self.replacements[value.id]
            elif self._is_sure(value.id) and (
                self.uses.is_stable(value.id) or value.id in self.known
            ):
                self.replacements[name] = value
        elif isinstance(value, ast.Constant) and not _is_long_text(value.value):
            self.replacements[name] = value

    def apply(
        self, body: Block, then: Callable[[Any], Any] = lambda node: node, whole: bool = False
    ) -> Block:
        """Replace and fold throughout `body`, passing each folded node to `then`.

        In the `whole` program, a long string that is read just once is moved to where it is read.
        """

        def change(node: ast.AST) -> Any:
            if type(node) is not ast.Name:
                return then(self.fold(node))
            if type(node.ctx) is ast.Load:
                if node.id in self.replacements:
                    return ast.copy_location(tree.clone(self.replacements[node.id]), node)
                if whole and self._is_text_used_once(node.id):
                    return ast.Constant(self.known[node.id])
            return node

        body = tree.rewrite_all(body, change)
        drop_unreachable(body)
        return body

    def _is_text_used_once(self, name: str) -> bool:
        text = isinstance(self.known.get(name), (str, bytes))
        return text and len(self.uses.reads[name]) == 1 and name not in self._aliased
