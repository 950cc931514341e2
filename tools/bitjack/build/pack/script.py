"""One main.py that is a whole game, for uflash or any editor to put on a V2.

Blackjack is the lean edition, shrunk. Any other game is the same shrunk kit as in a hex, and then
the user's files as they are written. Both carry their art, which a hex keeps in files.
"""

import re
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from bitjack.build import hexfile, own_game
from bitjack.build.compile.module_objects import BLANK_MODULE
from bitjack.build.edition import START_NAME, compile_program
from bitjack.build.gather import Program, program
from bitjack.build.pack import room
from bitjack.errors import UserError
from bitjack.files import NotText, check_writable, read_text
from bitjack.source.board_syntax import for_computer
from bitjack.source.loader import LARGEST_SOURCE
from bitjack.source.script_sections import GAME_HEADING, HEADING, KIT_HEADING, STAMP, module_section
from bitjack.source.settings import Settings

ART_MODULE = "script_art"
ART_SOURCE = """\
class File:
    def __init__(self, data):
        self.data = data

    def read(self, count=9999):
        return self.data[:count]
"""
BLACKJACK_NOTE = (
    "# This is blackjack, shrunk to fit. To change it, edit bitjack's firmware folder.\n"
)
KIT_NOTE = """\
# Your game is at the end: look for "Your game". Before it come the parts of the kit that it uses.
# To use more of the kit: bitjack build --game THIS_FILE --script -o NEW_FILE
"""
# Only an import can make a true module, and an import needs a file. These are written once.
WRITER = """\
def _write(name, text=""):
    try:
        open(name)
    except OSError:
        with open(name, "w") as file:
            file.write(text)
"""
LOADER = '''\
import sys as _sys
_sys.path.insert(0, "~")
_modules = {}
def _module(name, text):
    """Run the text when it is first imported, with globals of its own."""
    _modules[name] = lambda names: exec(text[1:], names)
    _write("~/%s.py" % name, "__import__('__main__')._modules[__name__](globals())")
'''
HEX_INSTEAD = "or build a hex instead"


def script(settings: Settings) -> str:
    """The text of main.py."""
    if settings.game == "radio":
        raise UserError("the radio game is too big for one script: build a hex instead")
    if settings.game == "blackjack":
        text = BLACKJACK_NOTE + _shrunk(program(settings, "v2", full=False))
    else:
        text = _own_game(program(settings, "v2", full=False))
    text = _stamp(text) + text
    limit = _limit(text, settings, safely=settings.game == "blackjack")
    if (excess := len(text.encode()) - limit) > 0:
        raise UserError(
            f"too big for a script, which may have {limit:,} bytes: cut about {excess:,}, "
            + HEX_INSTEAD
        )
    if (excess := -_room_for_code(text)) > 0:
        raise UserError(
            "too much code for a V2 to read as one script: "
            f"cut about {own_game.lines(excess)} lines, {HEX_INSTEAD}"
        )
    return text


def check_script_output(path: Path, settings: Settings) -> None:
    """main.py is a common name, so only a script that nobody has edited is written over."""
    if path.suffix.lower() != ".py":
        raise UserError(f"cannot write {path}: a script needs a name that ends in .py")
    if (path.parent / "DETAILS.TXT").is_file():
        raise UserError(f"{path.parent} is a micro:bit, which takes a script only through uflash")
    check_writable(path, [Path(settings.game)])
    if path.exists() and path.stat().st_size and not _is_untouched_script(path):
        raise UserError(f"{path} holds work that would be lost: choose another name with -o")


def script_report(text: str, settings: Settings) -> list[str]:
    size, safe = len(text.encode()), _limit(text, settings, safely=True)
    limit = safe if size <= safe else _limit(text, settings, safely=False)
    report = [f"V2  script       {size:,} of {limit:,} bytes, {limit - size:,} left"]
    if settings.game == "blackjack":
        return report
    report.append(
        f"    memory       room for about {own_game.lines(_room_for_code(text))} more lines"
    )
    if size > safe:
        report.append(f"Warning: {room.risk('v2', size - safe)}")
    game = program(settings, "v2", full=False)
    return report + [f"Warning: {fault}" for fault in own_game.faults(game, "v2")]


def _limit(text: str, settings: Settings, safely: bool) -> int:
    """How many bytes a script may have; or, `safely`, if no save is ever to move it."""
    own = program(settings, "v2", full=False).own
    written = own.files_written if own else room.FILES_WRITTEN[settings.game]
    small_files = len(re.findall(r"(?m)^_(?:write|module)\(", text))  # a chunk each
    # An editor carries no save over, so a script need keep no room for one.
    chunks = room.chunk_limit("v2", written) + room.CARRIED_CHUNKS
    chunks = chunks if safely and written else hexfile.all_chunks("v2")
    return hexfile.capacity("main.py", chunks - small_files)


def _room_for_code(text: str) -> int:
    """A V2 parses all of main.py at once, and keeps its strings on the heap."""
    shrunk = sum(map(len, re.findall(r'(?ms)^exec\(r""".*?^"""', text)))
    return own_game.room_beside(shrunk) - own_game.parse_size(for_computer(text))


def _stamp(text: str) -> str:
    return STAMP.format(crc32(text.strip().encode()))


def _is_untouched_script(path: Path) -> bool:
    try:
        first, newline, rest = read_text(path, LARGEST_SOURCE).partition("\n")
    except NotText:
        return False
    return first + newline == _stamp(rest)


def _own_game(game: Program) -> str:
    assert game.own
    if game.own.data:
        raise UserError(
            f"a script cannot hold {min(game.own.data)}: put what it says in your program, "
            + HEX_INSTEAD
        )
    # Blank lines stand for the kit, in a game that comes out of an earlier script.
    texts = {name: text.lstrip("\n") for name, text in game.own.texts.items()}
    entry, text = texts.pop(game.entry), ""
    if game.own.imports:
        own_game.refuse_faults(game)
        kit = f'_write("{BLANK_MODULE}.py")\n{_shrunk(own_game.kit_of(game))}'
        text = f"{KIT_NOTE}\n{HEADING.format(KIT_HEADING)}{WRITER}{kit}{LOADER * bool(texts)}\n"
    elif texts:
        text = f"{WRITER}{LOADER}\n"
    text += "".join(module_section(name, source) for name, source in texts.items())
    return text + HEADING.format(GAME_HEADING) + entry.removesuffix("\n") + "\n"


def _shrunk(source: Program) -> str:
    """It runs in globals of its own, and in pieces, since a V2 could hardly parse it at once."""
    pieces = [piece.text for piece in compile_program(_with_art_inside(source), "v2").pieces]
    quoted = [repr(piece) if '"""' in piece else f'r"""{piece}\n"""' for piece in pieces]
    runs = "".join(f"exec({piece}, _names)\n" for piece in quoted)
    return f'_names = {{}}\n{runs}_names["{START_NAME}"]()\n'


def _with_art_inside(source: Program) -> Program:
    """Make each module that opens one of our data files find its bytes in ART_MODULE."""
    modules, art = dict(source.modules), ART_SOURCE
    for number, (file, data) in enumerate(source.data.items()):
        art += f"DATA{number} = {data!r}\n"
        for name, text in modules.items():
            inside = f"{ART_MODULE}.File({ART_MODULE}.DATA{number})"
            modules[name] = text.replace(f'open("{file}", "rb")', inside)
    first_import = re.compile(r"(?m)^(?=import \w+$|from \w+ import )")
    for name, text in modules.items():
        if text != source.modules[name]:  # on an old line, so that messages keep their numbers
            modules[name] = first_import.sub(f"import {ART_MODULE}; ", text, count=1)
    paths = source.paths | {ART_MODULE: "the script's art"}
    return replace(source, modules=modules | {ART_MODULE: art}, data={}, paths=paths)
