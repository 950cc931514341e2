"""Gather a program for the board: its source as written, its settings and its data files."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from bitjack.build import presets
from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.source.art import Art
from bitjack.source.board_syntax import for_computer, parse
from bitjack.source.loader import FIRMWARE, LARGEST_SOURCE, load, load_afresh, module_paths, shown
from bitjack.source.own_data import files_written, named_files
from bitjack.source.own_program import BUILT_IN, imported_by, kit_modules, own_modules
from bitjack.source.script_sections import sections
from bitjack.source.settings import Settings, read_settings_file

EXAMPLES = FIRMWARE / "examples"
SHARED_LAYERS = ("core", "device", "kit", "views", "lean")
RULES_IMPORT = "from rules import DEFAULTS"  # settings.py needs this only until RULES is filled in


@dataclass(frozen=True)
class Own:
    """What the user has written, in a program of their own."""

    texts: dict[str, str]  # each module just as it is written, the entry included
    data: dict[str, bytes]
    imports: frozenset[str]  # those of our modules that it imports itself
    files_written: int


@dataclass(frozen=True)
class Outside:
    """What code that is left as it is written may want from the code that is shrunk."""

    modules: frozenset[str]  # those that it imports
    words: frozenset[str]  # the names that it may look for in a module or an object
    written: frozenset[str]  # those of them that it may set


@dataclass(frozen=True)
class Program:
    entry: str  # the module that runs as `__main__`
    modules: dict[str, str]  # every module that it might import
    data: dict[str, bytes]
    paths: dict[str, str]  # each module's file, for messages
    own: Own | None = None
    outside: Outside | None = None

    def files(self) -> dict[str, bytes]:
        """Everything, as the shim's files."""
        sources = {f"{name}.py": text.encode() for name, text in self.modules.items()}
        return self.own_data | sources | self.data

    @property
    def own_data(self) -> dict[str, bytes]:
        return self.own.data if self.own else {}

    def own_files(self, entry_file: str) -> dict[str, bytes]:
        """All that the user has written, just as it is, with the entry first."""
        texts = self.own.texts if self.own else {}
        names = {name: entry_file if name == self.entry else f"{name}.py" for name in texts}
        order = sorted(texts, key=lambda name: name != self.entry)
        return {names[name]: texts[name].encode() for name in order} | self.own_data

    def is_own(self, module: str) -> bool:
        return self.own is not None and module in self.own.texts

    def own_in_tracebacks(self) -> set[str]:
        """The user's files as tracebacks show them: by name on the shim, and by path on a board."""
        paths = [path for module, path in self.paths.items() if self.is_own(module)]
        return {*paths, *(Path(path).name for path in paths)}


def program(
    settings: Settings, board: str = "v2", full: bool = True, display: str = "either"
) -> Program:
    if settings.game == "blackjack":
        full = full and read_settings_file().FULL
    paths = module_paths(*SHARED_LAYERS)
    if full or settings.game != "blackjack":  # lean blackjack imports none of these
        paths |= module_paths("full")
    own: dict[str, Path] = {}
    entry, needed = "main", set(paths)
    if settings.game == "radio":
        entry = "radio_main"
        paths |= module_paths("radio_table")
    elif settings.game != "blackjack":
        entry, own, needed = _own_game(find_game(settings.game), paths, board)
    as_written = {name: read_text(path, LARGEST_SOURCE) for name, path in own.items()}
    for name, text in sections(as_written.get(entry, ""), entry).items():  # of a script of ours
        as_written[name], own[name] = text, own[entry]
    ours = paths.keys() - own.keys()
    texts = {name: for_computer(text) for name, text in as_written.items()}
    texts |= {name: read_text(paths[name], LARGEST_SOURCE) for name in ours}
    paths |= own
    art = Art()
    modules = {name: texts[name] for name in paths}
    for name in paths if needed else ():
        modules[name] = art.with_numbers(texts[name], paths[name], ours)
    if "settings" in ours:
        values = constants(settings) | {"BOARD": board, "FULL": full, "DISPLAY": display}
        values["KIT_GAME"] = bool(own)
        modules["settings"] = with_values(modules["settings"].replace(RULES_IMPORT, ""), values)
    if "rules" in ours:
        modules["rules"] = with_values(modules["rules"], _rule_constants())
    data = art.files(board)
    written = None
    if own:
        data = _out_of_the_way(data, modules, ours, needed)
        files = named_files(own[entry], own.values())
        writes = files_written(paths[name] for name in needed | own.keys())
        imports = frozenset(name for path in own.values() for name in imported_by(path)) & needed
        written = Own(as_written, files, imports, writes)
    if full and settings.game == "blackjack":
        data["tables"] = presets.packed(settings.rules)
        data["autocharts"] = presets.autoplay_charts(settings.rules)
    return Program(entry, modules, data, {n: shown(p) for n, p in paths.items()}, written)


def _out_of_the_way(
    art: dict[str, bytes], modules: dict[str, str], ours: set[str], needed: set[str]
) -> dict[str, bytes]:
    """The art that is `needed`, under names that a user's files will not have. Edits `modules`."""
    used = [name for name in art if any(f'("{name}"' in modules[kit] for kit in needed)]
    for name, module in product(used, ours):
        modules[module] = modules[module].replace(f'("{name}"', f'("~{name}"')
    return {f"~{name}": art[name] for name in used}


def _own_game(
    path: Path, ours: Mapping[str, Path], board: str
) -> tuple[str, dict[str, Path], set[str]]:
    """The entry's name, the user's modules, and those of ours that they need."""
    found = own_modules(path, BUILT_IN[board]).items()
    own = {name: file for name, file in found if name not in ours or not file.samefile(ours[name])}
    if not read_text(path, LARGEST_SOURCE).strip():
        raise UserError(f"{path} is empty: save the program, and try again")
    needed = kit_modules(path, own, ours)
    for file in (path, *own.values()) if needed else ():
        parse(file)  # to refuse a syntax error
    imported = {name for file in (path, *own.values()) for name in imported_by(file)}
    # Tracebacks on the shim show the entry's name. So use the file's, unless a module has it.
    entry = re.sub(r"[^\w -]", "_", path.stem)
    while entry in {*own, *needed, *imported}:
        entry += "_"
    return entry, own | {entry: path}, needed


def _rule_constants() -> dict[str, object]:
    """The index of each rule's byte in RULES, and the other constants that rules.py works out.

    With these filled in, a build drops the code that works them out, and the rules' spellings.
    """
    rules = load_afresh("rules")
    if rules.DECLARED != load("rules").DECLARED:
        raise UserError("firmware/core/rules.py has changed: start bitjack again")
    spellings = [choices for _, _, choices in rules.DECLARED]
    return {
        name: None if value in spellings else value
        for name, value in vars(rules).items()
        if isinstance(value, (int, bytes)) or value in spellings
    }


def constants(settings: Settings) -> dict[str, object]:
    return {
        "RULES": settings.rules.code,
        "RULES_TEXT": settings.rules.text(" "),
        "BANK": settings.bank,
        "STACK": settings.stack,
        "COLUMN_OFFSET": settings.column_offset,
        "MUTE": settings.mute,
        "TABLE": settings.table,
        "RIDE": settings.ride,
    }


def with_values(source: str, values: Mapping[str, object]) -> str:
    """`source`, with new values for some of its constants. Any that it lacks are added."""
    tree, missing = ast.parse(source), dict(values)
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in values:
                statement.value = ast.parse(repr(values[name]), mode="eval").body
                missing.pop(name, None)
    added = (f"{name} = {value!r}\n" for name, value in missing.items())
    return ast.unparse(tree) + "\n" + "".join(added)


def examples() -> dict[str, Path]:
    """Each example's main file, by its name for --game."""
    games = (path for path in sorted(EXAMPLES.glob("*.py")) if not path.stem.endswith("_rules"))
    return {path.stem.replace("_", "-"): path for path in games}


def find_game(game: str) -> Path:
    if game in examples():
        return examples()[game]
    if Path(game).is_file():
        return Path(game)
    names = ", ".join(["blackjack", "radio", *examples()])
    raise UserError(f"there is no game {game!r}: give one of {names}, or the path of a .py file")
