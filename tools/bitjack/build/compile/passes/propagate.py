"""Replace a variable that only ever has one value with that value, and fold the result.

SPLIT = 3; table.allows(SPLIT)   ->   table.allows(3)
game.name = cards.name           ->   every game.name is cards.name
"""

import ast
import builtins
from collections.abc import Callable
from typing import Any

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects
from bitjack.build.compile.passes.fold import UNKNOWN, Folder, drop_unreachable
from bitjack.build.compile.tree import Block
from bitjack.build.compile.uses import Linked, Uses

SHORT_TEXT = 3  # characters; anything longer is worth a name if it is used twice


def propagate(linked: Linked, effects: Effects) -> None:
    uses = effects.uses
    linked.body = Propagator(uses, list(uses.values), whole=True).apply(linked.body)


def _is_worth_copying(value: ast.Constant) -> bool:
    is_long = isinstance(value.value, str) and len(value.value) > SHORT_TEXT
    return tree.is_shared(value) and not is_long


class Propagator:
    def __init__(self, uses: Uses, names: list[str], whole: bool = False) -> None:
        """Only `names` are replaced. `whole` says that `uses` has seen the whole program."""
        self.uses, self.whole, self.waiting = uses, whole, dict.fromkeys(names)
        self.known: dict[str, Any] = {}
        self.replacements: dict[str, ast.expr] = {}
        self.fold = Folder(self.known)
        for name in list(self.waiting):
            self._study(name)
        if whole:
            self._move_if_read_once(names)

    def _study(self, name: str) -> None:
        if name not in self.waiting:
            return
        del self.waiting[name]
        value = self.uses.only_value(name)
        if not isinstance(value, (ast.Constant, ast.Name, ast.Tuple)):
            return
        for other in tree.names(value):
            self._study(other)
        if (constant := self.fold.value(value)) is not UNKNOWN:
            self.known[name] = constant
        if isinstance(value, ast.Constant) and _is_worth_copying(value):
            self.replacements[name] = value
        elif isinstance(value, ast.Name):
            original = self.replacements.get(value.id, value)
            if not isinstance(original, ast.Name) or self._can_stand_for(original.id, name):
                self.replacements[name] = original

    def _can_stand_for(self, original: str, copy: str) -> bool:
        if original[-1] == ".":
            return True
        if tree.is_local(original):
            return (
                original in self.known and tree.is_local(copy) and len(self.uses.writes[copy]) == 1
            )
        is_built_in = not tree.is_variable(original)
        if is_built_in and not hasattr(builtins, original):
            return False  # reading it raises NameError
        return self.whole and self.uses.is_stable(original)

    def apply(self, body: Block, then: Callable[[Any], Any] = lambda node: node) -> Block:
        """Replace and fold throughout `body`, passing each folded node to `then`."""

        def change(node: ast.AST) -> Any:
            if type(node) is not ast.Name:
                return then(self.fold(node))
            if type(node.ctx) is not ast.Load:
                return node
            value = self.replacements.get(node.id)
            return ast.copy_location(tree.clone(value), node) if value else node

        body = tree.rewrite_all(body, change)
        drop_unreachable(body)
        return body

    def _move_if_read_once(self, names: list[str]) -> None:
        """Any constant can move to the one place where it is read."""
        aliased = set(map(tree.named, self.replacements.values()))
        for name in names:
            is_read_once = len(self.uses.reads[name]) == 1 and name not in aliased
            if is_read_once and isinstance(value := self.uses.only_value(name), ast.Constant):
                self.replacements.setdefault(name, value)
