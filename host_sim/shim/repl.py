"""A small REPL: enough to look around after Ctrl-C or a crash."""

import codeop

from host_sim.shim.clock import PowerOff
from host_sim.shim.console import Console
from host_sim.shim.interpreter import Interpreter
from host_sim.shim.language.errors import format_exception

BANNER = """MicroPython shim on CPython; micro:bit V2
Ctrl-D restarts the program.
"""


class Repl:
    def __init__(self, console: Console, interpreter: Interpreter) -> None:
        self._console = console
        self._interpreter = interpreter

    def run(self) -> None:
        """Serve until Ctrl-D, or until a statement calls `sys.exit`."""
        greeting = BANNER
        while True:
            try:
                self._console.write(greeting)
                greeting = ""
                self._execute(self._read_statement())
            except KeyboardInterrupt:
                greeting = "\n"
            except (EOFError, SystemExit):
                return

    def _read_statement(self) -> str:
        source = self._console.read_line(">>> ")
        while is_unfinished(source):
            source += "\n" + self._console.read_line("... ")
        return source

    def _execute(self, source: str) -> None:
        interpreter = self._interpreter
        try:
            value = interpreter.run(
                source,
                "<stdin>",
                interpreter.main_namespace,
                mode="eval" if is_expression(source) else "exec",
            )
            if value is not None:
                self._console.print(repr(value))
        except (PowerOff, SystemExit):
            raise
        except BaseException as error:
            self._console.write(format_exception(error, interpreter.builtins))


def is_unfinished(source: str) -> bool:
    try:
        return codeop.compile_command(source) is None
    except SyntaxError:
        return False


def is_expression(source: str) -> bool:
    try:
        compile(source, "<stdin>", "eval")
    except SyntaxError:
        return False
    return True
