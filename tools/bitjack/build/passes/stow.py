"""Move a big program's text off a V1's heap, into its roomy filesystem.

    print("ask what=" + what)   ->   print(text(7) + what)

A string in the code costs up to 40 bytes more than its length, for ever. Each one gets a file to
itself, because the board's files cannot seek.
"""

import ast
from collections import Counter
from collections.abc import Collection

from bitjack.build import tree
from bitjack.build.layout import is_one_off
from bitjack.build.runtime import Runtime
from bitjack.build.tree import Block

READER = "<launcher>.text"
SHORTEST = 4  # characters for each use; less saves too little for the 3 ms that fetching takes
MOST_STRINGS = 48  # each file takes a whole chunk


def stow(steps: Block, runtime: Runtime, too_deep: Collection[ast.AST]) -> dict[str, bytes]:
    """Change the steps in place, and return the files that they now need.

    The functions in `too_deep` have no room for another call, so they keep their strings.
    """
    numbers: dict[str, int] = {}
    uses = Counter(node.value for node in tree.walk(*steps) if isinstance(node, ast.Constant))

    def fetch(node: ast.AST) -> ast.AST:
        match node:
            case ast.Constant(value=str(text)) if len(text) >= SHORTEST * uses[text]:
                if (
                    text.isascii()
                    and text not in runtime.names
                    and (text in numbers or len(numbers) < MOST_STRINGS)
                ):
                    number = numbers.setdefault(text, len(numbers))
                    return ast.Call(tree.load(READER), [ast.Constant(number)], [])
        return node

    for step in steps:
        if not is_one_off(step) and not any(node in too_deep for node in tree.walk(step)):
            tree.rewrite(step, fetch)
    if numbers:
        steps.insert(0, _reader(max(map(len, numbers))))
    return {f"~{number}": text.encode() for text, number in numbers.items()}


def _reader(longest: int) -> ast.stmt:
    function = ast.parse(f"def f(n): return open('~%d' % n).read({longest})").body[0]
    new = {"f": READER, "n": tree.new_local("number")}
    for node in tree.walk(function):
        if name := tree.named(node):
            tree.set_name(node, new.get(name, name))
        if isinstance(node, ast.stmt):
            node.lineno = 0  # it is in none of the source's files
    return function
