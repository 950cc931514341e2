"""A small REPL: enough to look around after Ctrl-C or a crash."""

import codeop
import warnings

from host_sim.shim.clock import PowerOff
from host_sim.shim.console import Console
from host_sim.shim.interpreter import Interpreter
from host_sim.shim.language.compiler import Mode, compile_source
from host_sim.shim.language.errors import format_exception

BANNER = """MicroPython shim on CPython; micro:bit V2
Ctrl-D restarts the program.
"""


def serve(console: Console, interpreter: Interpreter) -> None:
    """Serve until Ctrl-D, or until a statement calls `sys.exit`."""
    greeting = BANNER
    while True:
        try:
            console.write(greeting)
            greeting = ""
            source = console.read_line(">>> ")
            while _is_unfinished(source):
                source += "\n" + console.read_line("... ")
            _execute(source, console, interpreter)
        except KeyboardInterrupt:
            greeting = "\n"
        except (EOFError, SystemExit):
            return


def _execute(source: str, console: Console, interpreter: Interpreter) -> None:
    mode: Mode = "eval" if _is_expression(source) else "exec"
    try:
        value = interpreter.run(source, "<stdin>", interpreter.main_namespace, mode=mode)
        if value is not None:
            console.print(repr(value))
    except (PowerOff, SystemExit):
        raise
    except BaseException as error:
        console.write(format_exception(error, interpreter.builtins))


def _is_unfinished(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):  # or CPython's would reach the terminal
            return codeop.compile_command(source) is None
    except SyntaxError:
        return False


def _is_expression(source: str) -> bool:
    try:
        compile_source(source.encode(), "<stdin>", "eval")
    except SyntaxError:
        return False
    return True
