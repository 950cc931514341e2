"""What running some code may do, and so whether it may be moved or dropped."""

import ast
from collections.abc import Iterator
from enum import Flag, auto
from functools import cached_property

from bitjack.build.compile import tree
from bitjack.build.compile.uses import Linked, Uses
from bitjack.build.compile.values import Values
from bitjack.build.runtime import Runtime

PURE_BUILTINS = {"abs", "bool", "chr", "int", "len", "ord", "range", "str"}
ACT_WHEN_IMPORTED = {"antigravity", "love", "radio", "this"}
LARGEST_BUFFER = 2000  # bytes; a program may well expect a larger one to raise MemoryError

# These do nothing themselves, whatever their parts do.
HARMLESS = {ast.Constant, ast.keyword, ast.Slice, ast.Expr, ast.Return, ast.Assign, ast.Break}
HARMLESS |= {ast.Continue}
TEST_TRUTH = {ast.BoolOp, ast.IfExp, ast.If}
NEVER_FAIL_ON_INTS = (ast.Add, ast.Sub, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)
EQUALITIES = (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)


class Risk(Flag):
    """What some code may do, beside giving a value."""

    NONE = 0
    INDEX_ERROR = auto()
    ATTRIBUTE_ERROR = auto()
    TYPE_ERROR = auto()
    ANY_ERROR = INDEX_ERROR | ATTRIBUTE_ERROR | TYPE_ERROR  # or never finishing
    EFFECT = auto()


def is_inert(node: ast.expr) -> bool:
    """Whether evaluating it has no effect and cannot fail, whatever the variables hold."""
    match node:
        case ast.Constant() | ast.Lambda(args=ast.arguments(defaults=[], kw_defaults=[])):
            return True
        case ast.Name(id=name):
            return tree.is_variable(name) and not tree.may_be_unbound(name) or name[-1] == "."
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return all(map(is_inert, parts))
        case ast.BinOp(ast.List() as items, ast.Mult(), ast.Constant(int(count))):
            return is_inert(items) and 4 * count * len(items.elts) <= LARGEST_BUFFER
        case ast.Dict(keys=keys, values=values):
            return all(type(key) is ast.Constant for key in keys) and all(map(is_inert, values))
        case ast.Call(ast.Name("bytearray" | "bytes"), [ast.Constant(int(length))], []):
            return 0 <= length <= LARGEST_BUFFER
    return False


def does_nothing(statement: ast.Import | ast.ImportFrom, runtime: Runtime) -> bool:
    """Whether an import of one built-in name is sure to work, and only sets a variable."""
    name = statement.names[0].name
    module = getattr(statement, "module", name)
    if module not in runtime.modules or module in ACT_WHEN_IMPORTED:
        return False
    return isinstance(statement, ast.Import) or name in runtime.modules[module]


def steps(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement or an expression in the order they run, until the first choice."""
    for step in _steps(node):
        if step is None:
            return
        yield step


def _steps(node: ast.AST) -> Iterator[ast.AST | None]:
    match node:
        case ast.For(iter=ast.Call(ast.Name("range"), [start, _, *_])) if (
            type(start) is not ast.Constant
        ):
            yield None  # a board works out where this loop ends before where it starts
        case (
            ast.BoolOp(values=[first, *_])
            | ast.IfExp(test=first)
            | ast.If(test=first)
            | ast.For(iter=first)
            | ast.Assign(value=first)
            | ast.With(items=[ast.withitem(context_expr=first), *_])
        ):
            yield from _steps(first)
            yield None
        case ast.Compare(left=left, comparators=[right, _, *_]):
            yield from _steps(left)
            yield from _steps(right)
            yield None
        case ast.Dict() | ast.NamedExpr() | ast.Lambda() | ast.comprehension() | ast.Starred():
            yield None
        case ast.expr() | ast.keyword() | ast.Expr() | ast.Return() | ast.AugAssign() if (
            not isinstance(node, tree.COMPREHENSIONS)
        ):
            for child in tree.children(node):
                yield from _steps(child)
            yield node
        case _:
            yield None


class Effects:
    def __init__(self, linked: Linked) -> None:
        self.uses, self.has_hooks = Uses(linked.body), linked.has_hooks
        self.builtins = linked.runtime.builtins
        self.values = Values(self.uses, linked.has_hooks)
        self._risks: dict[str, Risk] = {}
        self._summaries: dict[str, tuple[set[str], set[str]]] = {}

    def risk(self, *roots: ast.AST) -> Risk:
        found = Risk.NONE
        for node in tree.walk(*roots):
            if (own := self._own_risk(node)) is not Risk.NONE:
                found |= own
                if Risk.EFFECT in found:
                    break
        return found

    def is_inert(self, node: ast.expr) -> bool:
        return is_inert(node) or not self.risk(node)

    def _own_risk(self, node: ast.AST) -> Risk:
        """The risk of this node's own operation, once its parts have been worked out."""
        if type(node) in HARMLESS:
            return Risk.NONE
        is_int = self.values.is_int
        match node:
            case ast.Name(id=name):
                if (
                    not tree.is_read(node)
                    and not tree.is_local(name)
                    or name in self.uses.nonlocals
                ):
                    return Risk.EFFECT
                is_missing = not tree.is_variable(name) and name not in self.builtins
                return Risk.ANY_ERROR if is_missing or tree.may_be_unbound(name) else Risk.NONE
            case ast.Call(func=ast.Name(id=name)) if name in self.uses.functions:
                return self._risk_of_call(node, self.uses.functions[name])
            case ast.Call(ast.Name("min" | "max"), [_, _, *_] as parts, []):
                return Risk.NONE if is_int(*parts) else self._on_any_value(Risk.TYPE_ERROR)
            case ast.Call(ast.Name("len"), [part], []):
                return (
                    Risk.NONE if self.values.is_ints(part) else self._on_any_value(Risk.TYPE_ERROR)
                )
            case ast.Call(func=ast.Name(id=name)) if name in PURE_BUILTINS:
                return self._on_any_value(Risk.ANY_ERROR)
            case ast.Tuple(ctx=ast.Load()) | ast.List(ctx=ast.Load()):
                return Risk.NONE
            case ast.Attribute(ctx=ast.Load()):
                return self._on_any_value(Risk.ATTRIBUTE_ERROR)
            case ast.Subscript(whole, index, ast.Load()):
                if self.values.is_ints(whole) and is_int(index):
                    return Risk.INDEX_ERROR
                return self._on_any_value(Risk.ANY_ERROR)
            case ast.UnaryOp(operator, operand):
                error = Risk.NONE if isinstance(operator, ast.Not) else Risk.TYPE_ERROR
                return Risk.NONE if is_int(operand) else self._on_any_value(error)
            case ast.BinOp(left, operator, right):
                return self._risk_of_operator(left, operator, right)
            case ast.AugAssign(left, operator, right) if is_int(left):  # a list would change
                return self._risk_of_operator(left, operator, right)
            case ast.Compare():
                return self._risk_of_comparison(node)
            case ast.For(iter=source) if self.values.is_ints(source):  # so it is no iterator
                return Risk.NONE
            case ast.While():
                return self._on_any_value(Risk.ANY_ERROR)
        return self._on_any_value(Risk.NONE) if type(node) in TEST_TRUTH else Risk.EFFECT

    def _on_any_value(self, risk: Risk) -> Risk:
        return Risk.EFFECT if self.has_hooks else risk

    def _risk_of_call(self, call: ast.Call, function: ast.FunctionDef) -> Risk:
        if function.name not in self._risks:
            self._risks[function.name] = Risk.EFFECT  # in case it calls itself
            self._risks[function.name] = self.risk(*function.body)
        signature = function.args
        fits = 0 <= len(signature.args) - len(call.args) <= len(signature.defaults)
        fits = fits and not call.keywords and not signature.kwonlyargs
        return self._risks[function.name] | (Risk.NONE if fits else Risk.TYPE_ERROR)

    def _risk_of_operator(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Risk:
        if not self.values.is_int(left, right):
            is_arithmetic = isinstance(operator, (ast.Add, ast.Sub))
            return self._on_any_value(Risk.TYPE_ERROR if is_arithmetic else Risk.ANY_ERROR)
        match operator, right:
            case ast.FloorDiv() | ast.Mod() | ast.LShift() | ast.RShift(), ast.Constant(
                int(number)
            ):
                return Risk.NONE if number > 0 else Risk.ANY_ERROR
        return Risk.NONE if isinstance(operator, NEVER_FAIL_ON_INTS) else Risk.ANY_ERROR

    def _risk_of_comparison(self, node: ast.Compare) -> Risk:
        found = Risk.NONE
        for left, operator, right in zip(
            [node.left, *node.comparators], node.ops, node.comparators, strict=False
        ):
            if isinstance(operator, (ast.In, ast.NotIn)):  # it might use up an iterator
                found |= self._on_any_value(Risk.NONE) if type(right) is ast.Tuple else Risk.EFFECT
            elif not self.values.is_int(left, right):
                error = Risk.NONE if isinstance(operator, EQUALITIES) else Risk.TYPE_ERROR
                found |= self._on_any_value(error)
        return found

    def written_by(self, *roots: ast.AST) -> set[str]:
        """The variables that the code may assign, itself or through what it calls."""
        nodes = tree.walk(*roots)
        called = self._written_from(self.uses.functions.keys() & tree.names_among(nodes))
        return self._written_by_methods.union(tree.assigned_among(nodes), called)

    @cached_property
    def _written_by_methods(self) -> set[str]:
        """Methods, generators and functions that are passed around might run at any time."""
        direct = {f for n, f in self.uses.functions.items() if self.uses.only_called(n)}
        hidden = [code for code in self.uses.callables if code not in direct]
        roots = [part for code in hidden + self.uses.generators for part in tree.children(code)]
        written, called = self._summary(tree.walk(*roots))
        return written | self._written_from(called) | self.uses.nonlocals

    def _written_from(self, functions: set[str]) -> set[str]:
        """The globals that these functions may assign, and those that they lead to."""
        found, seen, waiting = set[str](), set(functions), list(functions)
        while waiting:
            if (name := waiting.pop()) not in self._summaries:
                nodes = self.uses.nodes_in[self.uses.functions[name]]
                self._summaries[name] = self._summary(nodes[1:])
            written, called = self._summaries[name]
            found |= written
            waiting += called - seen
            seen |= called
        return found

    def _summary(self, nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
        """The globals that the nodes assign, and the functions that they name."""
        written = {name for name in tree.assigned_among(nodes) if not tree.is_local(name)}
        return written, self.uses.functions.keys() & tree.names_among(nodes)

    def can_go_first(self, root: ast.AST, part: ast.AST, moved: list[ast.AST]) -> bool:
        """Whether running `moved` just before `root` is the same as running it at `part`."""
        inside, before = set(tree.walk(part)), []
        for step in steps(root):
            if step in inside:
                break
            before.append(step)
        else:
            return False
        before = [step for step in before if not isinstance(step, ast.Constant)]
        if not before:
            return True
        risk_before = Risk.NONE
        for step in before:
            # As a step, the `x` of `x += 1` is only read.
            risk_before |= self._own_risk(tree.load(step.id) if type(step) is ast.Name else step)
        if commute(risk_before, self.risk(*moved)):
            return True
        return self._is_unaffected(before, moved) or self._is_unaffected(tree.walk(*moved), before)

    def _is_unaffected(self, nodes: list[ast.AST], other: list[ast.AST]) -> bool:
        """Whether the nodes cannot fail, and give the same value before and after `other`."""
        written = self.written_by(*other)
        for node in nodes:
            match node:
                case ast.Name(id=name):
                    if name in written or self._own_risk(tree.load(name)):
                        return False
                case ast.Constant() | ast.Tuple() | ast.List() | ast.keyword():
                    pass
                case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.BoolOp() | ast.IfExp():
                    operands = [part for part in tree.children(node) if isinstance(part, ast.expr)]
                    if self._own_risk(node) or not self.values.is_int(*operands):
                        return False
                case _:
                    return False
        return True


def commute(one: Risk, other: Risk) -> bool:
    """Whether two pieces of code can swap: neither has an effect, and either raises the same."""
    both = one | other
    return Risk.EFFECT not in both and (not one or not other or len(both) == 1)
