"""Small programs through the build, and what it makes of them run on this computer or a board."""

import builtins
import io
from contextlib import redirect_stdout
from itertools import takewhile
from textwrap import dedent
from types import ModuleType

from bitjack.build import hexfile
from bitjack.build.edition import START_NAME, compile_program
from bitjack.build.gather import Own, Program
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard

# Every rule that adds code, and the biggest shoe.
LARGEST_RULES = "decks=8,soft=hit,resplit_aces=yes,double=9-11,das=no,bet=first,payout=6:5"


def one_file(source):
    return Program("mine", {"mine": dedent(source)}, {"font": b"glyphs"}, {"mine": "mine.py"})


def own_files(modules):
    """A user's program, whose entry is the first of `modules`."""
    paths = {name: f"{name}.py" for name in modules}
    return Program(next(iter(modules)), modules, {}, paths, Own(modules, {}, frozenset(), 0))


def compiled(source, board="v1"):
    return compile_program(one_file(source), board)


def text_of(edition):
    return "\n".join(piece.text for piece in edition.pieces)


def printed(*texts, modules={}, files={}):  # noqa: B006
    """Run the texts in one namespace. They can import `modules`, and open `files`."""
    loaded = {}

    def import_(name, *rest):
        if name in modules and name not in loaded:
            loaded[name] = ModuleType(name)
            vars(loaded[name])["__builtins__"] = built_in
            exec(modules[name], vars(loaded[name]))
        return loaded.get(name) or builtins.__import__(name, *rest)

    built_in = vars(builtins) | {"__import__": import_}
    built_in["open"] = lambda name: io.StringIO(files[name].decode())
    namespace = {"__builtins__": built_in, "__name__": "__main__"}
    with redirect_stdout(io.StringIO()) as output:
        for text in texts:
            exec(text, namespace)
    return output.getvalue().replace("UnboundLocalError", "NameError")  # as a board calls it


def printed_by(edition):
    texts = [piece.text for piece in edition.pieces]
    return printed(*texts, f"{START_NAME}()", files=edition.data)


def printed_on(board, hex_text):
    """The lines that a program prints on the real runtime, once it has ended."""
    with EmulatedBoard(hex_text, board) as emulated:
        driver = Driver(emulated)
        driver.wait_for("MicroPython")  # the REPL's greeting
        return list(takewhile(lambda line: not line.startswith("MicroPython"), driver.lines))


def printed_as_written(modules, board):
    """The same, for modules that go on the board as they are. The entry is `mine`."""
    files = {f"{name}.py": text.encode() for name, text in modules.items()}
    files["main.py"] = files.pop("mine.py")
    return printed_on(board, hexfile.add_program(files, [board]))
