"""Compiles a user's function, but only where the machine code must answer as Python does.

numba is not quite Python: its integers wrap round, `2 ** -1` is 0, and an unset variable has a
value. So only a small part of the language is let through, with no memory and no side effects.
Every sum is checked as it runs. If one grows too large, or anything raises, the machine code
answers NaN, and the seat puts the same question to the plain function.
"""

import ast
import inspect
import linecache
import math
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Any

import numba
from numba.extending import register_jitable

from bitjack.lab.seen import Seen, from_numbers

LARGEST = 2**52  # up to here, 64-bit integers and floats both hold every whole number exactly
BUILT_INS = (abs, bool, int, len, max, min, sum, math.ceil, math.floor)
NO_SURPRISES = (
    *(ast.Return, ast.If, ast.Assign, ast.Assert, ast.Pass, ast.Break, ast.Continue),
    *(ast.IfExp, ast.BoolOp, ast.Compare, ast.Subscript, ast.Slice, ast.Tuple, ast.UnaryOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.boolop, ast.expr_context),
)

register_jitable(from_numbers)


class NotSimple(Exception):
    """Says why a function has to run as plain Python."""


def compile_function(function: Callable[[Seen], Any], is_player: bool) -> Any:
    inner = _checked_copy(function, ())

    def answer(facts: Any) -> Any:
        try:
            return 1.0 * inner(from_numbers(facts))  # numba's float() refuses True and False
        except Exception:
            return math.nan

    try:
        with warnings.catch_warnings(action="ignore"):
            code = numba.cfunc("float64(CPointer(float64))")(answer)
    except Exception:  # numba refuses in many ways, and plain Python is the cure for all
        raise NotSimple("numba cannot compile it") from None
    if is_player and _may_return_truth(function, inner):
        raise NotSimple("it returns True or False")  # which the plain caller explains
    return code


def _may_return_truth(function: Any, compiled: Any) -> bool:
    """If other lines return a move, numba's type for the result hides the True or False."""
    nodes = ast.walk(_definition(function.__code__))
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    return compiled.nopython_signatures[0].return_type == numba.boolean or any(
        isinstance(result, ast.Compare) or isinstance(getattr(result, "value", None), bool)
        for result in results
    )


@numba.njit
def _checked(number: Any) -> Any:
    if not -LARGEST < number < LARGEST:
        raise OverflowError
    return number


@numba.njit
def _product(one: Any, other: Any) -> Any:
    _checked(1.0 * one * other)  # as floats, because integers might wrap round to a small number
    return one * other


def _checked_copy(function: Any, callers: tuple[Any, ...]) -> Any:
    """The function with its sums checked, and its globals as they are now, ready for numba."""
    if not inspect.isfunction(function) or function in callers:
        raise NotSimple(f"it uses {getattr(function, '__name__', 'an object')}")
    found = _definition(function.__code__)
    body: list[ast.stmt]
    if isinstance(found, ast.Lambda):
        body = [ast.Return(found.body)]
    else:
        body = found.body[1:] if ast.get_docstring(found) else found.body
    names = [argument.arg for argument in found.args.args]
    if len(inspect.signature(function).parameters) != len(names) or function.__defaults__:
        raise NotSimple("it has optional arguments")
    checker = _Checker(function, callers, set(names))
    copy: Any = ast.parse(f"def copy({', '.join(names)}): pass")
    copy.body[0].body = checker.block(body)
    if not checker.returned:
        raise NotSimple("it can end without returning")
    exec(compile(ast.fix_missing_locations(copy), "<checked copy>", "exec"), checker.constants)
    return numba.njit(boundscheck=True)(checker.constants["copy"])


def _definition(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """The source of `code`, once it is known to compile to that very code."""
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
        compiled = list(_nested(compile(tree, code.co_filename, "exec", dont_inherit=True)))
    except SyntaxError:
        raise NotSimple("its source cannot be read") from None
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))
    found = [node for node in functions if node.lineno == code.co_firstlineno]
    if len(found) != 1 or code not in compiled:
        raise NotSimple("its source cannot be found")
    return found[0]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


class _Checker(ast.NodeTransformer):
    """Refuses all but the simple part of Python, and wraps each sum in a check."""

    def __init__(self, function: Any, callers: tuple[Any, ...], arguments: set[str]) -> None:
        self.callers = (*callers, function)
        outer = inspect.getclosurevars(function)
        self.outer = {**outer.builtins, **outer.globals, **outer.nonlocals}
        self.locals = set(function.__code__.co_varnames)
        self.assigned = arguments  # the variables that are sure to have a value by now
        self.returned = False  # whether every path to this point has returned
        self.constants: dict[str, Any] = {"__name__": __name__}

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return list(map(self.visit, statements))

    def generic_visit(self, node: Any) -> Any:
        if not isinstance(node, NO_SURPRISES):
            raise _refusal(node)
        return super().generic_visit(node)

    def visit_Return(self, node: ast.Return) -> Any:
        self.returned = True
        return ast.Return(self.visit(node.value or ast.Constant(None)))

    def visit_Assign(self, node: ast.Assign) -> Any:
        value = self.visit(node.value)  # first, since it cannot use what it is assigned to
        return ast.Assign(list(map(self.visit, node.targets)), value)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        old = ast.parse(ast.unparse(node.target), mode="eval").body
        return self.visit(ast.Assign([node.target], ast.BinOp(old, node.op, node.value)))

    def visit_If(self, node: ast.If) -> Any:
        test, before = self.visit(node.test), (self.assigned, self.returned)
        blocks, going_on = [], []  # the latter has what is assigned in each that does not return
        for branch in (node.body, node.orelse):
            self.assigned, self.returned = before
            blocks.append(self.block(branch))
            if not self.returned:
                going_on.append(self.assigned)
        self.assigned, self.returned = self.locals.intersection(*going_on), not going_on
        return ast.If(test, *blocks)

    def visit_For(self, node: Any) -> Any:
        if node.orelse:
            raise _refusal(node.orelse[0])
        is_call = isinstance(node.iter, ast.Call) and not node.iter.keywords
        if is_call and self.value_of(node.iter.func) is range:
            # numba's range() takes a float, which Python's refuses. It cannot compile `float | 0`.
            ends = (
                ast.BinOp(self.visit(end), ast.BitOr(), ast.Constant(0)) for end in node.iter.args
            )
            node.iter = self.call(range, *ends)
        else:
            node.iter = self.visit(node.iter)
        before = self.assigned, self.returned  # since the loop may not run at all
        node.target, node.body = self.visit(node.target), self.block(node.body)
        self.assigned, self.returned = before
        return node

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        if not isinstance(node.op, NO_SURPRISES):
            raise _refusal(node)
        left, right = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, ast.Mult):
            return self.call(_product, left, right)
        return self.call(_checked, ast.BinOp(left, node.op, right))

    def visit_Call(self, node: ast.Call) -> Any:
        callee = self.value_of(node.func)
        if node.keywords or callee is None:
            raise _refusal(node)
        arguments = list(map(self.visit, node.args))
        if any(callee is built_in for built_in in BUILT_INS):
            return self.call(_checked, self.call(callee, *arguments))
        return self.call(_checked_copy(callee, self.callers), *arguments)

    def visit_Constant(self, node: ast.Constant) -> Any:
        return self.number(node, node.value)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if isinstance(node.ctx, ast.Store):
            raise _refusal(node)
        if node.attr in Seen._fields and ast.unparse(node.value) in self.locals:
            return ast.Attribute(self.visit(node.value), node.attr, node.ctx)
        return self.number(node, self.value_of(node))

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id not in self.locals:
            return self.number(node, self.value_of(node))
        if isinstance(node.ctx, ast.Store):
            self.assigned = self.assigned | {node.id}
        elif node.id not in self.assigned:
            raise NotSimple(f"{node.id} may be used before it has a value")
        return node

    def value_of(self, node: ast.expr) -> Any:
        """What a global such as `HIT` or `math.floor` holds, or None."""
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            return getattr(owner, node.attr, None) if isinstance(owner, ModuleType) else None
        is_outer = isinstance(node, ast.Name) and node.id not in self.locals
        return self.outer.get(ast.unparse(node)) if is_outer else None

    def number(self, node: ast.expr, value: Any) -> ast.expr:
        """A number or a tuple of numbers, which nothing can change while the lab runs."""
        items = value if type(value) is tuple else (value,)
        if not all(type(item) in (bool, int, float) and abs(item) < LARGEST for item in items):
            raise _refusal(node)
        return ast.Constant(value)

    def call(self, function: Any, *arguments: ast.expr) -> ast.expr:
        name = f"function {len(self.constants)}"  # with a space, so that it hides no variable
        self.constants[name] = function
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _refusal(node: ast.AST) -> NotSimple:
    words = ast.unparse(node).partition("\n")[0][:40] or type(node).__name__.lower()
    return NotSimple(f"it uses `{words}`")
