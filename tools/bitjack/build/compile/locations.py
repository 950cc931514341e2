"""Where each node of a linked program came from.

A node's `lineno` survives every pass, so it is made to say which file as well: line 12 of the
third file is 3,000,012.
"""

import ast
import warnings
from dataclasses import dataclass, field
from functools import lru_cache

from bitjack.build.compile import tree
from bitjack.errors import UserError

STRIDE = 1_000_000
ONLY_A_COMPUTER_MINDS = ("keyword argument repeated",)


class Unlinkable(UserError):
    """The passes cannot take this program, though a board may well run it as it is written."""


@lru_cache(maxsize=256)  # the editions have most modules in common
def _compile(source: str) -> None:
    """Raises the syntax errors that parsing alone misses, such as `return` outside a function."""
    compile(source, "", "exec", dont_inherit=True)


@dataclass
class Locations:
    warnings: list[str] = field(default_factory=list)
    _paths: list[str] = field(default_factory=list)
    _functions: dict[int, str] = field(default_factory=dict)

    def parse(self, source: str, path: str) -> list[ast.stmt]:
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(source, path)
                _compile(source)
        except SyntaxError as error:
            kind = Unlinkable if error.msg.startswith(ONLY_A_COMPUTER_MINDS) else UserError
            raise kind(f"{path}, line {error.lineno or 1}: {error.msg}") from None
        except (ValueError, RecursionError, MemoryError):
            raise UserError(f"{path} cannot be read as Python: give a plain .py file") from None
        self._paths.append(path)
        offset = len(self._paths) * STRIDE
        for node in tree.walk(*module.body):  # outer functions first, so that inner ones win
            if isinstance(node, ast.FunctionDef):
                lines = range(offset + node.lineno, offset + (node.end_lineno or 0) + 1)
                self._functions.update(dict.fromkeys(lines, node.name))
            if isinstance(node, (ast.stmt, ast.expr, ast.ExceptHandler)):
                node.lineno += offset
        return module.body

    def describe(self, node: ast.AST) -> str:
        """Such as `firmware/game.py, line 12`."""
        file, line = divmod(getattr(node, "lineno", 0), STRIDE)
        return f"{self._paths[file - 1]}, line {line}"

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

    def refuse(self, node: ast.AST, problem: str) -> UserError:
        return UserError(f"{self.describe(node)}: {problem}")

    def unlinkable(self, node: ast.AST, problem: str) -> Unlinkable:
        return Unlinkable(f"{self.describe(node)}: {problem}")

    def in_firmware(self, node: ast.AST) -> bool:
        return self.describe(node).startswith("firmware/")
