"""Move a big program's text off a V1's heap, into its roomy filesystem.

    print("ask what=" + what)   ->   print(text(7) + what)

A string in the code costs up to 40 bytes more than its length, for ever. Each one gets a file to
itself, because the board's files cannot seek.
"""

import ast

from bitjack.build import tree
from bitjack.build.layout import is_one_off
from bitjack.build.runtime import Runtime
from bitjack.build.tree import Block

READER = "launcher.text"
LONGEST_INTERNED = 10  # the compiler keeps shorter strings for good, even those of start-up code
MOST_STRINGS = 64


def stow(steps: Block, runtime: Runtime) -> dict[str, bytes]:
    """Change the steps in place, and return the files that they now need."""
    numbers: dict[str, int] = {}
    chosen: set[ast.AST] = set()
    for step in steps:
        stays = not is_one_off(step)
        for node in tree.walk(step):
            match node:
                case ast.Constant(value=str(text)) if text not in runtime.names and text.isascii():
                    pays = len(text) > 1 and (stays or len(text) <= LONGEST_INTERNED)
                    if stays and pays and (text in numbers or len(numbers) < MOST_STRINGS):
                        numbers.setdefault(text, len(numbers))
                        chosen.add(node)

    def fetch(node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Constant) and node in chosen:
            return ast.Call(tree.load(READER), [ast.Constant(numbers[str(node.value)])], [])
        return node

    steps[:] = tree.rewrite_all(steps, fetch)
    if numbers:
        steps.insert(0, _reader(max(map(len, numbers))))
    return {str(number): text.encode() for text, number in numbers.items()}


def _reader(longest: int) -> ast.stmt:
    function = ast.parse(f"def f(n): return open(str(n)).read({longest})").body[0]
    new = {"f": READER, "n": tree.new_local("number")}
    for node in tree.walk(function):
        if name := tree.named(node):
            tree.set_name(node, new.get(name, name))
        if isinstance(node, ast.stmt):
            node.lineno = 0  # it is in none of the source's files
    return function
