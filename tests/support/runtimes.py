"""The built game on the real runtimes, and rounds whose cards are known."""

import ast
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from bitjack.build import Build, build, gather, product
from bitjack.log.events import parse_line
from bitjack.source.cards import NUMBERS, parse_cards
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.shim import ShimBoard

# The cards, the keys and the winnings of each round. The deal is player, dealer, player, hole.
ROUNDS = [
    ("TH 9S TC 8D", "B B", 10),  # stand on 20
    ("5H TS 7C 6D 4S KH", "B A A", -10),  # hit twice, and bust
    ("AH 9S KC 7D", "B", 15),  # a blackjack
    ("9H AS 9C KD", "B A", 0),  # insured against the dealer's
    ("TH TS 6C 9D", "B AB A B", -5),  # surrender
    ("8H 6S 8C TD 3S TS 9D 7H", "A B AB B AB B B", 60),  # bet 20, split, double; dealer busts
]
STACKED = Settings(stack=parse_cards(" ".join(cards for cards, _, _ in ROUNDS), 6))


@cache
def game_hex(settings: Settings, model: str) -> str:
    return build(settings, boards=(model,)).hex


@cache
def with_a_bug(model: str) -> Build:
    """The stacked game, but `Table.give` divides by zero when it meets the second round's 5H."""
    program = product.program

    def program_with_bug(*options):
        sound = program(*options)
        return replace(sound, modules=sound.modules | {"main": _plant_bug(sound.modules["main"])})

    with patch.object(product, "program", program_with_bug):
        return build(STACKED, boards=(model,))


def _plant_bug(source: str) -> str:
    tree = ast.parse(source)
    (give,) = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name == "give")
    give.body += ast.parse(f"self.net //= card - {NUMBERS['5H']}").body
    return ast.unparse(tree)


def on_runtime(model: str, settings: Settings = STACKED, oled: bool = True) -> Driver:
    board = EmulatedBoard(game_hex(settings, model), model, Hardware.create(oled, seed=1))
    return Driver(board)


def on_shim(model: str, settings: Settings = STACKED, oled: bool = True) -> Driver:
    """The source of the edition that `model` runs."""
    source = gather.program(settings, board=model, full=model == "v2")
    return Driver(ShimBoard({}, Hardware.create(oled, seed=1), rom=source.files()))


def logged(driver: Driver, word: str, key: str) -> list[str]:
    """Return every value so far of `key` in the events called `word`."""
    events = filter(None, map(parse_line, driver.lines))
    return [event.values[key] for event in events if event.word == word and key in event.values]
