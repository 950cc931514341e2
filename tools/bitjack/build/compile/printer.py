"""Print code as briefly as the minifier does, but with each float spelled as in the source."""

import ast
import re

from python_minifier.module_printer import ModulePrinter

_ESCAPE = re.compile(r"\\x([01][0-9a-f])(?![0-7])|\\.")  # \x05 is shorter as \5


class Printer(ModulePrinter):
    def __init__(self) -> None:
        super().__init__(prefer_single_line=True)  # type: ignore[no-untyped-call]

    def visit_Num(self, node: ast.Constant) -> None:
        if node.kind:  # see Locations.parse
            self.printer.identifier(node.kind.replace("_", ""))
        else:
            self.printer.integer(node.value)

    def visit_Bytes(self, node: ast.Constant) -> None:
        super().visit_Bytes(node)  # type: ignore[no-untyped-call]
        long = repr(node.value)
        self.printer._code = self.printer._code.removesuffix(long) + _ESCAPE.sub(_in_octal, long)


def _in_octal(escape: re.Match[str]) -> str:
    return f"\\{int(escape[1], 16):o}" if escape[1] else escape[0]


class LinePrinter(Printer):
    """A statement to a line, so that a crash names its own."""

    def __init__(self) -> None:
        super().__init__()
        self.printer.end_statement = self.printer.newline  # type: ignore[method-assign]

    def _suite(self, statements: list[ast.stmt]) -> None:
        self.printer.enter_block()
        self._suite_body(statements)  # type: ignore[no-untyped-call]
        self.printer.leave_block()
