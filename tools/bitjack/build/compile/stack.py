"""How many bytes of a V1's stack some code takes.

The runtime raises RuntimeError if the stack is full when it calls a function, makes text of a
value, or has a built-in go through a sequence. The figures are measured, as `stack_use()` counts.
"""

import ast
import re
from collections.abc import Iterable

from bitjack.build.compile import tree
from bitjack.build.compile.tree import COMPREHENSIONS

LIMIT = 1800
# In use at main.py's top level, when the launcher calls the program, and while it loads a piece.
AT_MAIN, AT_START, AT_LOADING = 444, 452, 940

FRAME = 200  # for any function that is running
# Its locals and half-finished values take a word each. If there are few, they go on the stack too.
MOST_WORDS, WORDS_HEADER = 11, 20
LARGEST_FRAME = 264

TO_CALL = 36  # must be free, for a function to be entered
# What a call keeps on the stack, beside the frame.
FOR_A_METHOD, FOR_A_CLASS, FOR_A_CLOSURE, FOR_A_GENERATOR = 16, 136, 96, 140

# What must be free for each built-in that is given one argument, and for each method.
BUILT_INS = {"all": 108, "any": 108, "bytearray": 140, "bytes": 140, "dict": 172, "list": 108}
BUILT_INS |= {"max": 172, "min": 172, "repr": 60, "set": 100, "sorted": 180, "str": 68}
BUILT_INS |= {"sum": 140, "tuple": 108}
METHODS = {"format": 252, "sort": 164}
TO_PRINT, TO_FORMAT, TO_SEARCH, TO_ZIP = 100, 188, 92, 84


def needed_by(node: ast.AST) -> int:
    """What must be free for a node's own operation, unless that is to call the program's code."""
    match node:
        case ast.Call(ast.Name("bytes" | "bytearray"), [source]) if not _is_a_list(source):
            return 0  # a buffer is copied whole
        case ast.Call(ast.Name("print"), [_, *_]):
            return TO_PRINT
        case ast.Call(ast.Name("enumerate" | "zip" | "map" | "filter")):
            return TO_ZIP
        case ast.Call(ast.Name(name), [_]):
            return BUILT_INS.get(name, 0)
        case ast.Call(ast.Attribute(attr=name)):
            return METHODS.get(name, 0)
        case ast.BinOp(ast.Constant(str(form)), ast.Mod()) if re.search(r"%[-\d.]*[sr]", form):
            return TO_FORMAT
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[whole]) if _is_a_list(whole):
            return TO_SEARCH
    return 0


def _is_a_list(node: ast.expr) -> bool:
    """Or a tuple or a range. A variable may be one, so it counts."""
    if isinstance(node, ast.Call):
        return tree.named(node.func) == "range"
    return isinstance(node, (ast.List, ast.Tuple, ast.Name, ast.Attribute, *COMPREHENSIONS))


def frame(code: ast.AST, variables: int) -> int:
    """The bytes that a function or a comprehension takes while it runs."""
    if isinstance(code, COMPREHENSIONS):
        words = 2 + 4 * len(code.generators) + _deepest(tree.children(code))
    else:
        words = max(1, _deepest(part for part in tree.children(code) if isinstance(part, ast.stmt)))
    words += variables + 3 * _handlers(code)
    return FRAME + (-(-(WORDS_HEADER + 4 * words) // 8) * 8 if words <= MOST_WORDS else 0)


def _handlers(node: ast.AST) -> int:
    """How deeply `try` and `with` nest."""
    inside = (statement for block in tree.inner_blocks(node) for statement in block)
    return isinstance(node, (ast.Try, ast.With)) + max(map(_handlers, inside), default=0)


def _values(node: ast.AST) -> int:
    """The most half-finished values that the board holds at once, while it runs the node."""
    match node:
        case ast.Call(func=function, args=arguments, keywords=keywords):
            held = 1 + isinstance(function, ast.Attribute)  # a method is held with its object
            named = [part for word in keywords for part in (ast.Constant(word.arg), word.value)]
            return max(_values(function), held + _in_turn([*arguments, *named]))
        case ast.Slice(lower, upper, step):
            ends = [end or ast.Constant(None) for end in (lower, upper)]
            return _in_turn([*ends, *filter(None, [step])])
        case ast.BinOp() | ast.Compare() | ast.Subscript() | ast.Tuple() | ast.List():
            return max(1, _in_turn(tree.children(node)))
        case ast.Assign([first, *others], value):
            targets = first.elts if isinstance(first, ast.Tuple) else [first]
            places = [target for target in targets + others if not isinstance(target, ast.Name)]
            return max(_values(value), len(targets) + bool(others) + _deepest(places))
        case ast.AugAssign(ast.Subscript(), _, value):
            return 3 + _values(value)
        case ast.AugAssign(target, _, value):
            return 1 + isinstance(target, ast.Attribute) + _values(value)
        case ast.For(ast.Name(), ast.Call(ast.Name("range"), [*_, end] as ends), body):
            held = 1 if isinstance(ends[1] if ends[1:] else end, ast.Constant) else 2
            return max(held + max(2, _deepest(body)), held - 1 + _deepest(ends))
        case ast.For(target, source, body):
            return max(_values(source), 4 + _deepest([target, *body]))
        case ast.ExceptHandler(body=body):
            return max(6, 3 + _deepest(body))
        case ast.With():
            return 4 + _deepest(tree.children(node))
        case ast.FunctionDef() | ast.Lambda() | ast.ClassDef():
            return 1
        case _ if isinstance(node, COMPREHENSIONS):
            return 1 + _values(node.generators[0].iter)
    return max(isinstance(node, ast.expr), _deepest(tree.children(node)))


def _in_turn(parts: list[ast.AST]) -> int:
    """Each part's value is held while the later ones are worked out."""
    return max((held + _values(part) for held, part in enumerate(parts)), default=0)


def _deepest(nodes: Iterable[ast.AST]) -> int:
    return max(map(_values, nodes), default=0)
