"""The options that choose what runs on the board. `play`, `build` and `flash` share them."""

import argparse
from dataclasses import dataclass

from bitjack.errors import UserError
from bitjack.game.cards import parse_cards
from bitjack.game.loader import load
from bitjack.rules import Rules

COLUMN_OFFSETS = {"ssd1306": 0, "sh1106": 2}
SMALLEST_BANK = 10
LARGEST_BANK = 100_000
TABLES: int = load("settings").TABLES


@dataclass(frozen=True)
class Settings:
    rules: Rules = Rules()
    bank: int = load("settings").BANK
    stack: bytes = b""
    panel: str = "ssd1306"
    mute: bool = False
    game: str = "blackjack"
    table: int = load("settings").TABLE


def add_arguments(parser: argparse.ArgumentParser, *, stack: bool = False) -> None:
    default = Settings()
    option = parser.add_argument_group("the game").add_argument
    option("--rules", default="", help="house rules, such as decks=2,soft=hit")
    option("--bank", type=int, metavar="N", help=f"chips to start with (default {default.bank})")
    option(
        "--game",
        default=default.game,
        metavar="NAME",
        help="blackjack, radio, deck-demo, higher-lower, or the path of your own program",
    )
    option(
        "--panel",
        type=str.lower,
        choices=COLUMN_OFFSETS,
        default=default.panel,
        help="the OLED's chip; most 1.3-inch panels have an sh1106",
    )
    option("--mute", action="store_true", help="no sound, whatever the menu says")
    option("--table", type=int, metavar="N", help=f"the radio game's table, 1 to {TABLES}")
    if stack:
        option("--stack", metavar="CARDS", help='cards to deal first, such as "AH 9S KC"')


def from_args(args: argparse.Namespace) -> Settings:
    rules = Rules.parse(args.rules)
    bank = Settings().bank if args.bank is None else args.bank
    if not SMALLEST_BANK <= bank <= LARGEST_BANK:
        raise UserError(f"--bank {bank} is out of range: give {SMALLEST_BANK} to {LARGEST_BANK}")
    # The other games deal from a single pack.
    decks = int(rules.as_dict()["decks"]) if args.game in ("blackjack", "radio") else 1
    stack = parse_cards(getattr(args, "stack", None) or "", decks)
    return Settings(rules, bank, stack, args.panel, args.mute, args.game, _table(args))


def _table(args: argparse.Namespace) -> int:
    if args.table is None:
        return Settings().table
    if args.game != "radio":
        raise UserError("--table is for the radio game: add --game radio")
    if not 1 <= args.table <= TABLES:
        raise UserError(f"--table {args.table} is out of range: give 1 to {TABLES}")
    return int(args.table)
