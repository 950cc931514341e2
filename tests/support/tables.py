"""Tables with known cards, for tests of the rules."""

from bitjack.source.loader import load
from bitjack.source.rules import Rules
from bitjack.testing import stacked_deck

main = load("main")
moves = load("moves")


def dealt(cards, rules="", bank=500, bet=10):
    """A table just after the deal. `cards` go player, dealer, player, hole card, and on."""
    code = Rules.parse(rules).code
    table = main.Table(stacked_deck(cards, code[0]), code, bank)
    table.prepare()
    table.deal(bet)
    return table


def play(table, names):
    """Make moves, each of which must be legal."""
    for name in names.split():
        move = moves.NAMES.index(name)
        assert table.allows(move), f"{name} is not allowed"
        table.act(move)
    return table


def finish(table):
    assert table.phase == moves.SHOWDOWN
    table.play_dealer()
    table.settle()
    return table


def legal(table):
    return {name for move, name in enumerate(moves.NAMES) if table.allows(move)}


def state(table):
    """Everything that a table and its deck hold, for comparing."""
    return repr((vars(table), vars(table.deck)))
