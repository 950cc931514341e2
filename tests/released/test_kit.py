"""The modules that a user's own game imports."""

from ast import literal_eval
from pathlib import Path

import pytest

from released.promise import HERE, expected

MAY_GROW = {"moves.NAMES", "settings.RULES", "settings.RULES_TEXT"}  # at their ends
ENGINES = ["shim", *(pytest.param(name, marks=pytest.mark.slow) for name in ("v1", "v2"))]


def said(output):
    return [line for line in output.splitlines() if line.startswith("kit ")]


def test_every_public_name_remains_and_constants_keep_their_values(bitjack):
    names = expected("names")  # null for a name that is no constant
    lines = ["import main, cards, draw, kit, buttons, leds, oled, store, moves, rules, settings"]
    lines += ["deck = main.Deck()", "table = main.Table(deck)"]
    lines += [f"print('kit', {name!r}, repr({name}))" if names[name] else name for name in names]
    Path("names.py").write_text("\n".join(lines) + "\nkit.ask('end')\n")
    now = dict(line.split(" ", 2)[1:] for line in said(bitjack('play --game names.py --keys ""')))
    for name, text in names.items():
        if text:
            new, old = literal_eval(now[name]), literal_eval(text)
            assert (new[: len(old)] if name in MAY_GROW else new) == old, name


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("game", expected("games"))
def test_a_kit_game_plays_the_same(bitjack, game, engine):
    now = bitjack(f"play --game {game}.py --engine {engine} {expected('games')[game]}")
    assert said(now) == said((HERE / "logs" / f"kit_{game}.txt").read_text())


@pytest.mark.parametrize("game", expected("example_games"))
def test_an_example_game_plays_the_same(bitjack, game):
    case = expected("example_games")[game]
    words = {line.split()[0] for line in case["lines"]}
    lines = bitjack(case["command"]).splitlines()
    now = [line.split() for line in lines if line.partition(" ")[0] in words]
    for new, old in zip(now, case["lines"], strict=True):
        assert set(old.split()) <= set(new)


@pytest.mark.parametrize("spelling", expected("rules"))
def test_rules_keep_their_spellings_and_their_bytes(bitjack, spelling):
    code, text = said(bitjack(f'play --game house.py --rules {spelling} --keys ""'))
    old_code, old_text = expected("rules")[spelling]
    assert code.split()[: len(old_code.split())] == old_code.split()
    assert set(old_text.split()) <= set(text.split())
