"""Remove locals that only carry a value to a statement nearby. Inlining leaves many of them.

hand = other; total(hand); soft(hand)   ->   total(other); soft(other)
card = draw(); give(card)               ->   give(draw())
"""

import ast
from collections.abc import Collection

from bitjack.build.compile import tree
from bitjack.build.compile.effects import Effects, is_inert
from bitjack.build.compile.tree import SCOPES, Block
from bitjack.build.compile.uses import Linked

# Reading a global costs a byte more than reading a local, and copying it to a local costs three.
# So a copy that is read more often than this is kept.
WORTH_A_LOCAL = 3
# Each level of brackets adds about 130 bytes to the parser's stack, which needs one unbroken block.
MOST_BRACKETS_IN_PARTS = 3
BRACKETED = (ast.Call, ast.Subscript, ast.List, ast.Tuple, ast.Dict, *tree.COMPREHENSIONS)


def forward(linked: Linked, effects: Effects, in_parts: Collection[str] = ()) -> None:
    """The modules `in_parts` are compiled on demand, when the heap is nearly full."""
    uses = effects.uses
    steps = [step for step in linked.body if tree.module_of(tree.named(step) or "") in in_parts]
    cramped = set(tree.statements(steps))
    for block in tree.blocks(linked.body):
        for index in reversed(range(len(block) - 1)):
            match block[index]:
                case ast.Assign(targets=[ast.Name(id=name)], value=value) if tree.is_local(name):
                    if len(uses.writes[name]) > 1 or not (
                        uses.only_value(name) and uses.reads[name]
                    ):
                        continue
                    if block[index] in cramped and _would_nest_deeply(value, block[index + 1]):
                        continue
                    if _pass_on(name, value, block[index + 1 :], effects):
                        del block[index]


def _would_nest_deeply(value: ast.expr, user: ast.stmt) -> bool:
    added = _brackets(value)
    return added > 0 and added + _brackets(user) > MOST_BRACKETS_IN_PARTS


def _brackets(node: ast.AST) -> int:
    """About how deeply its brackets nest, leaving out any statements inside it."""
    return isinstance(node, BRACKETED) + max(map(_brackets, tree.own_parts(node)), default=0)


def _pass_on(name: str, value: ast.expr, rest: Block, effects: Effects) -> bool:
    """Put `value` where the `rest` of the block reads `name`, if that is safe. Says whether."""
    reads = effects.uses.reads[name]
    is_copy = isinstance(value, ast.Name) and is_inert(value)
    if (
        isinstance(value, ast.Name)
        and is_copy
        and (tree.is_local(value.id) or len(reads) <= WORTH_A_LOCAL)
    ):
        span = _span(reads, rest)
        if span and value.id not in effects.written_by(*span):
            for read in reads:
                read.id = value.id
            others = effects.uses.reads[value.id]
            others[:] = [read for read in others if read is not value] + reads
            return True
    if len(reads) == 1 and effects.can_go_first(rest[0], reads[0], [value]):
        tree.replace(rest[0], reads[0], value)
        return True
    return False


def _span(reads: list[ast.Name], rest: Block) -> Block:
    """The statements up to the last read. Empty if one is elsewhere, or in a closure."""
    missing: set[ast.AST] = set(reads)
    for index, statement in enumerate(rest, 1):
        missing.difference_update(tree.walk(statement, skip=SCOPES))
        if not missing:
            return rest[:index]
    return []
