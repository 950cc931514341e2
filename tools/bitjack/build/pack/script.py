"""One main.py that is a whole game, for uflash or any editor to put on a V2.

Blackjack is the lean edition, shrunk. Any other game is its own source, after the parts of the kit
that it uses. Both carry their art, which a hex keeps in files.
"""

import ast
import builtins
import re
import textwrap
import warnings
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from bitjack.build.edition import START_NAME, compile_program
from bitjack.build.gather import Program, find_game, program
from bitjack.build.pack.script_game import OwnFile, check_no_clash, in_import_order, use_kit
from bitjack.build.pack.script_kit import Kit, without_comments, without_docstrings
from bitjack.errors import UserError
from bitjack.files import NotText, check_writable, read_text
from bitjack.source.art import Art
from bitjack.source.board_syntax import for_computer
from bitjack.source.loader import LARGEST_SOURCE, module_paths, shown
from bitjack.source.own_program import BUILT_IN, own_modules
from bitjack.source.script_sections import (
    GAME_HEADING,
    HEADING,
    KIT_HEADING,
    MODULE_HEADING,
    NAME_LINE,
    STAMP,
    sections,
)
from bitjack.source.settings import Settings

LARGEST = 20_150  # bytes: all of a V2's file space
# A save moves every file, the script too, unless two pages of flash are free: see product.py.
LARGEST_THAT_SAVES_SAFELY = 96 * 126 - 10
# A V2 parses all of main.py at once. uflash's runtime runs out of memory a little above this much
# code, by _code()'s estimate.
MOST_CODE = 3_700
CODE_IN_A_LINE = 9
ROOM_TO_EDIT = 3_000  # the kit's comments give way to leave this much

KIT_LAYERS = ("core", "device", "kit")
ART_MODULE = "art"
ART_SOURCE = '''\
"""The lettering and the pictures. A hex keeps these in files."""
from struct import pack_into

{constants}

class File:
    def __init__(self, data):
        self.data = data
        self.place = 0

    def read(self, count=9999):
        self.place += count
        return self.data[self.place - count : self.place]

    def readinto(self, buffer):
        pack_into("%ds" % len(buffer), buffer, 0, self.read(len(buffer)))
'''
NAMED_SOURCE = '''
NAMES = (
{names}
).split()

def named(name):
    """A picture's number."""
    return NAMES.index(name)
'''

BLACKJACK_NOTE = (
    "# This is blackjack, shrunk to fit. To change it, edit bitjack's firmware folder.\n"
)
KIT_NOTE = """\
# Your game is at the end: look for "Your game". Before it come the parts of the kit that it uses.
# To use more of the kit: bitjack build --game THIS_FILE --script -o NEW_FILE
# pyright: reportSelfClsParameterName=false, reportMissingImports=false
"""


def script(settings: Settings) -> str:
    """The text of main.py."""
    if settings.game == "radio":
        raise UserError("the radio game is too big for one script: build a hex, without --script")
    with warnings.catch_warnings(action="ignore"):  # such as CPython's about "\d" in a user's text
        text = _blackjack(settings) if settings.game == "blackjack" else _kit_game(settings)
    return _stamp(text) + text


def check_script_output(path: Path, settings: Settings) -> None:
    """main.py is a common name, so only a script that nobody has edited is written over."""
    if path.suffix.lower() != ".py":
        raise UserError(f"cannot write {path}: a script needs a name that ends in .py")
    if (path.parent / "DETAILS.TXT").is_file():
        raise UserError(f"{path.parent} is a micro:bit, which takes a script only through uflash")
    check_writable(path, [Path(settings.game)])
    if path.exists() and path.stat().st_size and not _is_untouched_script(path):
        raise UserError(f"{path} holds work that would be lost: choose another name with -o")


def script_report(text: str, settings: Settings) -> str:
    size = len(text.encode())
    limit = LARGEST_THAT_SAVES_SAFELY if settings.game == "blackjack" else LARGEST
    report = f"V2  script       {size:,} of {limit:,} bytes, {limit - size:,} left"
    if settings.game != "blackjack":
        report += f"\n    memory       room for about {_lines(MOST_CODE - _code(text))} more lines"
    return report


def _stamp(text: str) -> str:
    return STAMP.format(crc32(text.strip().encode()))


def _is_untouched_script(path: Path) -> bool:
    try:
        first, newline, rest = read_text(path, LARGEST_SOURCE).partition("\n")
    except NotText:
        return False
    return first + newline == _stamp(rest)


def _size(text: str) -> int:
    return len((_stamp(text) + text).encode())


def _blackjack(settings: Settings) -> str:
    lean = program(settings, "v2", full=False)
    modules = _with_art_inside(lean.modules, lean.data)
    paths = lean.paths | {ART_MODULE: "the script's art"}
    made = compile_program(replace(lean, modules=modules, data={}, paths=paths), "v2")
    text = (
        BLACKJACK_NOTE + "".join(_exec(piece.text) for piece in made.pieces) + f"{START_NAME}()\n"
    )
    if (excess := _size(text) - LARGEST_THAT_SAVES_SAFELY) > 0:
        raise UserError(f"too big for a script that saves safely: cut about {excess:,} bytes")
    return text


def _exec(piece: str) -> str:
    """A V2 has hardly the memory to parse the whole game at once."""
    return f"exec({piece!r})\n" if '"""' in piece else f'exec(r"""{piece}\n""")\n'


def _with_art_inside(modules: dict[str, str], data: dict[str, bytes]) -> dict[str, str]:
    """Make each module that opens the font or the LEDs' pictures find it in ART_MODULE."""
    data = {name.lstrip("~"): content for name, content in data.items()}
    constants = f"FONT = {_literal(data.get('font', b''), 25)}\n"
    constants += f"PICTURES = {_literal(data.get('pictures', b''), 25)}\n"
    changed = {ART_MODULE: ART_SOURCE.format(constants=constants)}
    for name, source in modules.items():
        source, count = re.subn(
            r'open\("~?(font|pictures)", "rb"\)',
            lambda found: f"{ART_MODULE}.File({ART_MODULE}.{found[1].upper()})",
            source,
        )
        if count:  # on the line of another import, so that messages keep their line numbers
            first = r"(?m)^(?=import \w+$|from \w+ import )"
            source = re.sub(first, f"import {ART_MODULE}; ", source, count=1)
        changed[name] = source
    return changed


def _literal(data: bytes, width: int) -> str:
    """`width` bytes to a line."""
    lines = [repr(data[start : start + width]) for start in range(0, len(data) or 1, width)]
    return f"(\n{_indented(lines)}\n)"


def _indented(lines: list[str]) -> str:
    return "\n".join(f"    {line}" for line in lines)


def _kit_game(settings: Settings) -> str:
    whole = program(settings, "v2", full=True)
    if whole.own_data:
        raise UserError(
            f"a script cannot hold {min(whole.own_data)}: put what it says in your program, "
            "or build a hex, without --script"
        )
    files = _own_files(find_game(settings.game), whole.entry)
    compile_program(whole, "v2")  # to refuse, by file and line, what a V2 would trip over later
    check_no_clash(files)
    kit = _kit_for(whole, files, settings)
    texts = {file.module: use_kit(file, kit) for file in files}
    game = _joined(texts.pop(whole.entry), texts)
    imported = {module for file in files for _, module, _ in file.imports()}
    links = {module: kit.prefix + module for module in sorted(imported & kit.sources.keys())}
    links |= dict.fromkeys(texts, f"{kit.prefix}script")
    if not links:
        return _within_limits(game)
    full = kit.text()
    for parts in (full, without_comments(full), without_docstrings(full)):
        text = f"{KIT_NOTE}\n{HEADING.format(KIT_HEADING)}{parts}\n\n"
        text += f"{_links(links, kit.prefix)}\n\n{game}"
        if _size(text) <= LARGEST - ROOM_TO_EDIT:
            break
    return _within_limits(text)


def _joined(game: str, modules: dict[str, str]) -> str:
    text = ""
    for name, source in modules.items():
        text += f"{HEADING.format(MODULE_HEADING.format(name))}{NAME_LINE.format(name)}{source}\n"
    if modules:
        text += NAME_LINE.format("__main__")
    return text + HEADING.format(GAME_HEADING) + game.removesuffix("\n") + "\n"


def _links(links: dict[str, str], prefix: str) -> str:
    lines = ["# An import looks here before it looks for a file.", f"import sys as {prefix}sys"]
    if f"{prefix}script" in links.values():
        lines.append(f"import __main__ as {prefix}script")
    lines += [f'{prefix}sys.modules["{module}"] = {value}' for module, value in links.items()]
    return "\n".join(lines) + "\n"


def _within_limits(text: str) -> str:
    if (excess := _size(text) - LARGEST) > 0:
        raise UserError(
            f"too big for a script, which may have {LARGEST:,} bytes: cut about {excess:,}, "
            "or build a hex, without --script"
        )
    if (excess := _code(text) - MOST_CODE) > 0:
        raise UserError(
            f"too much code for a V2 to read as one script: cut about {_lines(excess)} lines, "
            "or build a hex, without --script"
        )
    return text


def _code(text: str) -> int:
    """A parse tree's size: 5 a function, 3 a statement, 1 an expression, and less for data."""
    tree = ast.parse(for_computer(text))
    nodes = [node for node in ast.walk(tree) if isinstance(node, (ast.stmt, ast.expr))]
    items = [item for node in nodes for item in getattr(node, "elts", [])]
    statements = sum(isinstance(n, ast.stmt) + isinstance(n, ast.FunctionDef) for n in nodes)
    return (
        len(nodes) + 2 * statements - sum(isinstance(item, ast.Constant) for item in items) * 3 // 4
    )


def _lines(code: int) -> int:
    return -(-code // CODE_IN_A_LINE)


def _own_files(path: Path, entry: str) -> list[OwnFile]:
    """The game last, after the modules beside it. A script is taken apart, and its kit dropped."""
    ours = module_paths(*KIT_LAYERS)
    files = {
        name: OwnFile(name, shown(file), read_text(file, LARGEST_SOURCE))
        for name, file in (own_modules(path, BUILT_IN["v2"]) | {entry: path}).items()
        if name not in ours or not file.samefile(ours[name])
    }
    for name, section in sections(files[entry].text, entry).items():
        files[name] = OwnFile(name, shown(path), *section)
    return in_import_order(files.pop(entry), files)


def _kit_for(whole: Program, files: list[OwnFile], settings: Settings) -> Kit:
    own = {file.module for file in files}
    names = module_paths(*KIT_LAYERS).keys() - own - {"game"}
    for file in files:
        for _, module, _ in file.imports():
            if module in whole.modules.keys() - names - own:
                raise UserError(
                    f"{file.path} imports `{module}`, which is part of blackjack and not of the "
                    "kit: build a hex, without --script"
                )
    sources = _with_art_inside({name: whole.modules[name] for name in names}, whole.data)
    if "leds" in sources:  # a hex has a number in the place of each call
        lines = textwrap.wrap(" ".join(Art().leds.order), 80, break_on_hyphens=False)
        named = NAMED_SOURCE.format(names=_indented([f'"{line} "' for line in lines]))
        sources["leds"] = re.sub(r"(?m)^def named\(.*\n(?: .*\n|\n)*", named, sources["leds"])
    flags = {"TYPE_CHECKING": False, "__name__ == '__main__'": False, "FULL": True}
    flags |= {"FULL_FACES": False, "STACK": bool(settings.stack)}
    meanings = {name: origin for file in files for name, (origin, _) in file.meanings().items()}
    hidden = {name for name, origin in meanings.items() if origin != "builtins"}
    prefix = "_"
    while any(prefix + name in meanings for name in (*sources, "sys", "script")):
        prefix = "_kit" + prefix
    return Kit(sources, flags, hidden & vars(builtins).keys(), prefix)
