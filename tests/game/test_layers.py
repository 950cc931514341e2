"""The firmware's modules keep to themselves."""

import ast

import pytest

from bitjack.build.gather import EXAMPLES
from bitjack.source.loader import FIRMWARE

SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(FIRMWARE.rglob("*.py"))}
PROGRAMS = ("radio_main", *(path.stem for path in EXAMPLES.glob("*.py")))  # run, never imported


def imported(tree):
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import)]
    return {alias.asname or alias.name for node in imports for alias in node.names}


def foreign_assignments(source):
    tree = ast.parse(source)
    modules = imported(tree) | {"view", "edition"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(target, ast.Attribute) and ast.unparse(target.value) in modules:
                yield ast.unparse(node)


def unexplained_actions(source):
    """What an import does beside defining names, unless a comment has said why."""
    explained_from = source.partition("\n# On import, ")[0].count("\n") + 1
    statements = ast.parse(source).body
    for node in statements:
        match node:
            case ast.If() if "__main__" not in ast.unparse(node.test):
                statements += node.body + node.orelse
            case ast.Expr(value=ast.Call()) | ast.For() | ast.While() | ast.With() | ast.Try():
                if node.lineno <= explained_from:
                    yield ast.unparse(node)


def test_no_module_assigns_to_anothers_globals():
    assert [found for source in SOURCES.values() for found in foreign_assignments(source)] == []


def test_no_import_acts_without_a_reason():
    modules = [source for path, source in SOURCES.items() if path.stem not in PROGRAMS]
    assert [found for source in modules for found in unexplained_actions(source)] == []


@pytest.mark.parametrize("line", ["oled.address = 0", "oled.address += 1", "oled.message[0] = 1"])
def test_a_foreign_assignment_would_be_found(line):
    assert list(foreign_assignments(f"import oled\ndef f():\n    {line}"))


def test_an_action_would_be_found():
    assert list(unexplained_actions("if FULL:\n    start()\n")) == ["start()"]
    assert not list(unexplained_actions("x = 1\n# On import, because it must.\nstart()\n"))


def test_the_loop_chooses_its_edition_once():
    names = [getattr(node, "id", "") for node in ast.walk(ast.parse(SOURCES[FIRMWARE / "game.py"]))]
    assert (names.count("FULL"), names.count("DISPLAY")) == (1, 0)


def test_the_rules_are_short_and_start_with_the_deck():
    lines = SOURCES[FIRMWARE / "main.py"].splitlines()
    assert len(lines) <= 320 and lines.index("class Deck:") < 24


def test_only_one_hook_depends_on_the_menu():
    menu = {path.stem for path in SOURCES if path.parent.name == "menu"}
    users = [path for path, source in SOURCES.items() if imported(ast.parse(source)) & menu]
    assert {path.stem for path in users} - menu == {"full_edition"}
