"""Gather a program for the board: its source as written, its settings and its data files."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import read_text
from bitjack.game import art, presets
from bitjack.game.loader import FIRMWARE, module_paths
from bitjack.game.own_program import LARGEST_SOURCE, own_modules
from bitjack.settings import COLUMN_OFFSETS, Settings

EXAMPLES = FIRMWARE / "examples"
SHARED_LAYERS = ("core", "device", "kit", "views", "lean")


@dataclass(frozen=True)
class Program:
    entry: str  # the module that runs as `__main__`
    modules: dict[str, str]  # every module that it might import
    data: dict[str, bytes]
    paths: dict[str, str]  # each module's file, for messages

    def files(self) -> dict[str, bytes]:
        """Everything, as the shim's files."""
        return {f"{name}.py": text.encode() for name, text in self.modules.items()} | self.data


def program(
    settings: Settings, board: str = "v2", full: bool = True, display: str = "either"
) -> Program:
    paths = module_paths(*SHARED_LAYERS)
    if full or settings.game != "blackjack":  # or a build would read them all for nothing
        paths |= module_paths("full")
    entry = "main"
    if settings.game == "radio":
        entry = "radio_main"
        paths |= module_paths("radio_table")
    elif settings.game != "blackjack":
        entry = "program"
        paths[entry] = find_game(settings.game)
        paths |= own_modules(paths[entry], paths)
    modules = {name: read_text(path, LARGEST_SOURCE) for name, path in paths.items()}
    values = constants(settings) | {"BOARD": board, "FULL": full, "DISPLAY": display}
    modules["settings"] = with_values(modules["settings"], values)
    data = art.packed_files()
    if full and settings.game == "blackjack":
        data["tables"] = presets.packed(settings.rules)
    return Program(entry, modules, data, {n: shown(p) for n, p in paths.items()})


def constants(settings: Settings) -> dict[str, object]:
    return {
        "RULES": settings.rules.code,
        "RULES_TEXT": settings.rules.text(" "),
        "BANK": settings.bank,
        "STACK": settings.stack,
        "COLUMN_OFFSET": COLUMN_OFFSETS[settings.panel],
        "MUTE": settings.mute,
        "TABLE": settings.table,
    }


def with_values(source: str, values: Mapping[str, object]) -> str:
    """`source`, with new values for some of its constants."""
    tree = ast.parse(source)
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) if name in values:
                statement.value = ast.parse(repr(values[name]), mode="eval").body
    return ast.unparse(tree) + "\n"


def find_game(game: str) -> Path:
    examples = {path.stem.replace("_", "-"): path for path in sorted(EXAMPLES.glob("*.py"))}
    if game in examples:
        return examples[game]
    if Path(game).is_file():
        return Path(game)
    names = ", ".join(["blackjack", "radio", *examples])
    raise UserError(f"there is no game {game!r}: give one of {names}, or the path of a .py file")


def shown(path: Path) -> str:
    if path.is_relative_to(FIRMWARE):
        return f"firmware/{path.relative_to(FIRMWARE).as_posix()}"
    return str(path)
