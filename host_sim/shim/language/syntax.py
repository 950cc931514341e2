"""The syntax that a micro:bit V2 lacks. The shim and the build both refuse from this list."""

import ast

_UNKNOWN_NODES = {
    "JoinedStr": 'f-strings: write "%d" % number',
    "Match": "match statement: use if and elif",
    "TemplateStr": "t-strings",
    "TryStar": "except*",
    "TypeAlias": "type statement",
    "TypeVar": "type parameters",
}
# A board compiles these, and fails only when it reaches them.
FAIL_WHEN_RUN = (ast.ImportFrom, ast.Subscript)


def unknown_syntax(node: ast.AST) -> str | None:
    """What "a micro:bit has no", if this node is such a thing."""
    match node:
        case ast.Name() | ast.Constant():  # most nodes are, so this saves time
            return None
        case ast.ImportFrom(level=1 | 2 | 3):
            return "packages, and so no relative imports"
        case ast.FunctionDef(args=arguments) | ast.Lambda(args=arguments) if arguments.posonlyargs:
            return "positional-only parameters: remove the /"
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            if not isinstance(getattr(node, "ctx", None), ast.Store) and _starred(parts):
                return "* inside a list or a tuple: join them with +"
        case ast.Dict(keys=keys) if None in keys:
            return "** inside a dict: use update()"
        case ast.Call(args=arguments, keywords=keywords):
            if _starred(arguments[:-1]) or sum(word.arg is None for word in keywords) > 1:
                return "* or ** before other arguments: put it last"
        case ast.Subscript(slice=ast.Slice(step=ast.expr() as step), value=ast.Constant()):
            if getattr(step, "value", None) != 1:
                return "steps in slices of text"
    return _UNKNOWN_NODES.get(type(node).__name__)


def _starred(parts: list[ast.expr]) -> bool:
    return any(isinstance(part, ast.Starred) for part in parts)
