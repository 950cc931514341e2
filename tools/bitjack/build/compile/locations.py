"""Where each node of a linked program came from.

A node's `lineno` survives every pass, so it is made to say which file as well: line 12 of the
third file is 3,000,012.
"""

import ast
import warnings
from dataclasses import dataclass, field
from functools import lru_cache

from bitjack.build.compile import tree
from bitjack.errors import SourceError, UserError

STRIDE = 1_000_000
ONLY_A_COMPUTER_MINDS = ("keyword argument repeated",)


class Unlinkable(SourceError):
    """The build cannot shrink this program, though a board may well run it as it is written."""


@lru_cache(maxsize=256)  # the editions have most modules in common
def _compile(source: str) -> None:
    """Raises the syntax errors that parsing alone misses, such as `return` outside a function."""
    compile(source, "", "exec", dont_inherit=True)


@dataclass
class Locations:
    warnings: list[UserError] = field(default_factory=list)
    _paths: list[str] = field(default_factory=list)
    _own: list[bool] = field(default_factory=list)
    _functions: dict[int, str] = field(default_factory=dict)

    def parse(self, source: str, path: str, is_own: bool = False) -> list[ast.stmt]:
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(source, path)
                _compile(source)
        except SyntaxError as error:
            kind = Unlinkable if error.msg.startswith(ONLY_A_COMPUTER_MINDS) else SourceError
            raise kind(path, error.lineno or 1, error.msg) from None
        except (ValueError, RecursionError, MemoryError):
            raise UserError(f"{path} cannot be read as Python: give a plain .py file") from None
        self._paths.append(path)
        self._own.append(is_own)
        offset = len(self._paths) * STRIDE
        for node in tree.walk(*module.body):  # outer functions first, so that inner ones win
            if type(node) is ast.FunctionDef:
                lines = range(offset + node.lineno, offset + (node.end_lineno or 0) + 1)
                self._functions.update(dict.fromkeys(lines, node.name))
            elif type(node) is ast.Constant and isinstance(node.value, (float, complex)):
                # To a board, 1e11 and 100000000000.0 are different numbers. So keep the spelling.
                node.kind = ast.get_source_segment(source, node)
            if isinstance(node, (ast.stmt, ast.expr, ast.ExceptHandler)):
                node.lineno += offset
        return module.body

    def of(self, node: ast.AST) -> tuple[str, int]:
        """Its file and its line."""
        file, line = divmod(getattr(node, "lineno", 0), STRIDE)
        return self._paths[file - 1], line

    def is_own(self, node: ast.AST) -> bool:
        """Whether it is from one of the user's own files."""
        file = getattr(node, "lineno", 0) // STRIDE
        return file > 0 and self._own[file - 1]

    def frames(self, linenos: list[int]) -> str:
        """As a traceback would put it. One built line may hold parts of several functions."""
        first_lines: dict[tuple[int, str], int] = {}
        for lineno in linenos:
            file, line = divmod(lineno, STRIDE)
            first_lines.setdefault((file, self._functions.get(lineno, "<module>")), line)
        return " or ".join(
            f'File "{self._paths[file - 1]}", line {line}, in {function}'
            for (file, function), line in first_lines.items()
        )

    def error(self, node: ast.AST, problem: str) -> SourceError:
        return SourceError(*self.of(node), problem)

    def unlinkable(self, node: ast.AST, what: str) -> Unlinkable:
        return Unlinkable(*self.of(node), f"the build cannot shrink a program that {what}")
