"""Move a big program's text off a V1's heap, into its roomy filesystem.

    print("ask what=" + what)   ->   print(text(7) + what)
    NAMES[move]                 ->   text(range(8, 17)[move])

A string in the code costs up to 40 bytes more than its length, for ever. Each one gets a file to
itself, because the board's files cannot seek.
"""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, takewhile

from bitjack.build.compile import tree
from bitjack.build.compile.layout import is_one_off
from bitjack.build.compile.tree import Block
from bitjack.build.runtime import Runtime

READER = "<launcher>.text"
# Fetching a string takes 3 ms, so it must save at least this many characters for each use of it.
SHORTEST = 4
MOST_STRINGS = 48  # each file takes a whole chunk


def strings_to_file(
    steps: Block, runtime: Runtime, too_deep: Collection[ast.AST], shared: Sequence[str] = ()
) -> dict[str, bytes]:
    """Change the steps in place, and return the files that they now need.

    The functions in `too_deep` have no room for another call, so they keep their strings.
    `shared` are the strings that another edition on the board has in files. If there are any,
    no more files are made.
    """
    if any(map(_may_compare_strings_by_identity, tree.walk(*steps))):
        return {}
    texts = list(shared)
    copies = Counter(node.value for node in tree.walk(*steps) if isinstance(node, ast.Constant))
    roomy = [s for s in steps if not is_one_off(s) and not any(n in too_deep for n in tree.walk(s))]

    def number_of(run: list[str]) -> int | None:
        """The first of the files that hold these strings in a row, if there is room for them."""
        for first in range(len(texts)):
            if texts[first : first + len(run)] == run:
                return first
        if shared or len(texts) + len(run) > MOST_STRINGS or not "".join(run).isascii():
            return None
        texts.extend(run)
        return len(texts) - len(run)

    def fetch(node: ast.AST) -> ast.AST:
        match node:
            case ast.Constant(value=str(text)) if len(text) >= SHORTEST * copies[text]:
                if text not in runtime.names and (number := number_of([text])) is not None:
                    return ast.Call(tree.load(READER), [ast.Constant(number)], [])
            case ast.Subscript(value=ast.Name(id=name), slice=index) if name in ranges:
                # A range takes any index just as the tuple did.
                numbers = ast.parse(repr(ranges[name]), mode="eval").body
                return ast.Call(tree.load(READER), [ast.Subscript(numbers, index, ast.Load())], [])
        return node

    ranges: dict[str, range] = {}
    for name, step, run in _word_lists(steps, roomy):
        if (first := number_of(run)) is not None:
            ranges[name] = range(first, first + len(run))
            steps.remove(step)
    for step in roomy:
        tree.rewrite(step, fetch)
    if texts:
        steps.insert(0, _reader(max(map(len, texts))))
    return {f"~{number}": text.encode() for number, text in enumerate(texts)}


def strings_in_files(files: Mapping[str, bytes]) -> tuple[str, ...]:
    """The strings that `strings_to_file` has put among a program's files, in order."""
    names = takewhile(files.__contains__, (f"~{number}" for number in count()))
    return tuple(files[name].decode() for name in names)


def _may_compare_strings_by_identity(node: ast.AST) -> bool:
    """`suit is "hearts"` works on a board, but not for a string that has been read from a file."""
    if not isinstance(node, ast.Compare) or not {ast.Is, ast.IsNot} & set(map(type, node.ops)):
        return False
    last = node.comparators[-1]
    return not isinstance(last, ast.Constant) or isinstance(last.value, str)


def _word_lists(steps: Block, roomy: Block) -> Iterator[tuple[str, ast.stmt, list[str]]]:
    """Tuples of strings from which the program only ever picks one, and only in `roomy` steps."""
    mentions = Counter(tree.names(*steps))
    picks = Counter(
        tree.named(node.value)
        for node in tree.walk(*roomy)
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name)
        if tree.is_read(node) and not isinstance(node.slice, ast.Slice)
    )
    for step in list(steps):
        match step:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Tuple(elts=items)):
                words = [item.value for item in items if isinstance(item, ast.Constant)]
                run = [word for word in words if isinstance(word, str)]
                only_picked = tree.is_global(name) and mentions[name] == 1 + picks[name]
                if only_picked and len(run) == len(items) > 1:
                    yield name, step, run


def _reader(longest: int) -> ast.stmt:
    source = f"def f(n): return open('~%d' % n).read({longest})"
    return tree.made_up(source, {"f": READER, "n": tree.new_local("number")})
