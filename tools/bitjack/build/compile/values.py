"""Which expressions are sure to be whole numbers, or sequences of them.

Many rewrites hold only for these: `not x > 0` is `x <= 0` unless x is NaN, and `x + 1` can be
dropped only if it cannot raise TypeError. True and False count as whole numbers.
"""

import ast
from collections import defaultdict
from enum import Enum, auto

from bitjack.build.compile import tree
from bitjack.build.compile.uses import Uses

MAY_GIVE_OTHERS = (ast.Div, ast.Pow, ast.MatMult)
# Whatever they are given, these return that kind of value or raise an exception.
GIVE_AN_INT = {"bool", "hash", "int", "len", "ord", "running_time", "ticks_diff", "randrange"}
GIVE_INTS = {"bytearray", "bytes", "range"}


class Kind(Enum):
    INT = auto()
    INTS = auto()


class Values:
    def __init__(self, uses: Uses, has_hooks: bool) -> None:
        self.uses, self.has_hooks = uses, has_hooks
        self._proved: dict[tuple[Kind, str], bool] = {}
        self._assumed: list[tuple[Kind, str]] = []
        # The value that each write gives its variable. Any write that is missing gives anything.
        self._given: dict[ast.AST, list[ast.expr]] = defaultdict(list)
        for node in uses.assignments:
            self._note_assignment(node)
        for name, function in uses.functions.items():
            if uses.only_called(name):
                self._note_arguments(function.args, uses.calls[name])

    def _note_assignment(
        self, node: ast.Assign | ast.AugAssign | ast.For | ast.comprehension
    ) -> None:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self._given[target].append(node.value)
        elif isinstance(node, ast.AugAssign):
            self._given[node.target].append(ast.BinOp(node.target, node.op, node.value))
        else:
            self._given[node.target].append(ast.Subscript(node.iter, ast.Constant(0), ast.Load()))

    def _note_arguments(self, signature: ast.arguments, calls: list[ast.Call]) -> None:
        if not any(call.keywords for call in calls):
            for index, parameter in enumerate(signature.args):
                default = index - len(signature.args) + len(signature.defaults)
                self._given[parameter] = [c.args[index] for c in calls if index < len(c.args)]
                self._given[parameter] += [signature.defaults[default]] if default >= 0 else []

    def is_int(self, *nodes: ast.expr) -> bool:
        return all(self._prove(Kind.INT, node) for node in nodes)

    def is_ints(self, node: ast.expr) -> bool:
        return self._prove(Kind.INTS, node)

    def _prove(self, kind: Kind, node: ast.expr) -> bool:
        """By induction: a variable is taken to be of its kind while its writes are checked."""
        self._assumed = []
        if not self._is(kind, node):
            return False
        for claim in self._assumed:  # checking one may add more
            sources = self._sources(claim[1])
            if not (sources and all(self._is(claim[0], source) for source in sources)):
                self._proved[claim] = False
                return False
        self._proved |= dict.fromkeys(self._assumed, True)
        return True

    def _is(self, kind: Kind, node: ast.expr) -> bool:
        match node:
            case ast.Constant(value=value):
                return isinstance(value, int if kind is Kind.INT else bytes)
            case ast.Name(id=name):
                return self._holds(kind, name)
            case ast.BoolOp(values=parts):
                return all(self._is(kind, part) for part in parts)
            case ast.IfExp(body=yes, orelse=no):
                return self._is(kind, yes) and self._is(kind, no)
            case ast.Call(func=ast.Name(id=name)) if name in self.uses.functions:
                return self._holds(kind, f"{name}()")
            case ast.Call(func=ast.Name(id="min" | "max"), args=[_, _, *_] as parts, keywords=[]):
                return all(self._is(kind, part) for part in parts)
            case ast.Call(func=ast.Name(id=name)):
                if self.has_hooks and name != "range":
                    return False
                return self._built_in(name) in (GIVE_AN_INT if kind is Kind.INT else GIVE_INTS)
            case ast.Subscript(value=whole, slice=ast.Slice()):
                return kind is Kind.INTS and self._is(kind, whole)
            case ast.Tuple(elts=parts):
                return kind is Kind.INTS and all(self._is(Kind.INT, part) for part in parts)
        return kind is Kind.INT and self._is_arithmetic(node)

    def _is_arithmetic(self, node: ast.expr) -> bool:
        match node:
            case ast.UnaryOp(op=operator, operand=operand):
                return isinstance(operator, ast.Not) or self._is(Kind.INT, operand)
            case ast.BinOp(left, operator, right) if not isinstance(operator, MAY_GIVE_OTHERS):
                return self._is(Kind.INT, left) and self._is(Kind.INT, right)
            case ast.Compare(left=left, comparators=others):
                return not self.has_hooks or all(self._is(Kind.INT, o) for o in [left, *others])
            case ast.Subscript(value=whole):
                return self._is(Kind.INTS, whole)
        return False

    def _built_in(self, name: str) -> str:
        """The runtime's own name for what a variable holds. Empty if it may be the program's."""
        match self.uses.writes[name]:
            case [ast.alias(name=imported)]:
                return imported
        return "" if tree.is_variable(name) else name

    def _holds(self, kind: Kind, name: str) -> bool:
        """Whether a variable always does; or, for "name()", whether that function returns one."""
        claim = kind, name
        if claim not in self._proved and claim not in self._assumed:
            self._assumed.append(claim)
        return self._proved.get(claim, True)

    def _sources(self, name: str) -> list[ast.expr]:
        """Every value that it may be given. Empty if some are not known."""
        if name.endswith("()"):
            body = self.uses.functions[name[:-2]].body
            if not tree.jumps_away(body) or tree.contains(body, (ast.Yield, ast.YieldFrom)):
                return []
            returns = [n for n in tree.walk(*body, skip=tree.SCOPES) if isinstance(n, ast.Return)]
            return [node.value or ast.Constant(None) for node in returns]
        given = [self._given[write] for write in self.uses.writes[name]]
        is_known = tree.is_variable(name) and all(given)
        return [value for values in given for value in values] if is_known else []
