"""Print code as the minifier does, but a statement to a line, so that a crash names its own."""

import ast

from python_minifier.module_printer import ModulePrinter


class LinePrinter(ModulePrinter):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.printer.end_statement = self.printer.newline  # type: ignore[method-assign]

    def _suite(self, statements: list[ast.stmt]) -> None:
        self.printer.enter_block()
        self._suite_body(statements)  # type: ignore[no-untyped-call]
        self.printer.leave_block()
