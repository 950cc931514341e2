"""The options that choose what runs on the board. `play`, `build` and `flash` share them.

Each one's default is in firmware/settings.py.
"""

import argparse
from dataclasses import dataclass, field
from typing import Any

from bitjack.errors import UserError
from bitjack.source.cards import PACK, parse_cards
from bitjack.source.loader import error_in, load_afresh
from bitjack.source.rules import CHOICES, Rules, split_pairs

COLUMN_OFFSETS = {"ssd1306": 0, "sh1106": 2}
SMALLEST_BANK = 10
LARGEST_BANK = 100_000
RIDE_NUMBERS = range(1000, 4000)  # the first digit is the route
RIDE_CURE = f"give {RIDE_NUMBERS[0]} to {RIDE_NUMBERS[-1]}"
MOST_TABLES = 21  # the largest number that the LEDs show


def read_settings_file() -> Any:
    """firmware/settings.py as it is now, checked, and with RULES_TEXT worked into RULES."""
    file = load_afresh("settings")
    vars(file).setdefault("RIDE", 0)  # a copy that someone edited in 0.2.0 lacks it

    def require(name: str, kind: type, cure: str, test: Any = lambda value: True) -> None:
        value = getattr(file, name, None)
        if type(value) is not kind or not test(value):
            raise error_in("settings", name, f"{name} cannot be {repr(value)[:40]}: {cure}")

    def number(name: str, lowest: int, highest: int) -> None:
        require(name, int, f"give {lowest} to {highest}", lambda n: lowest <= n <= highest)

    number("BANK", SMALLEST_BANK, LARGEST_BANK)
    number("COLUMN_OFFSET", 0, 15)
    number("TABLES", 1, MOST_TABLES)
    number("TABLE", 1, file.TABLES)
    require("RIDE", int, RIDE_CURE + ", or 0", lambda ride: not ride or ride in RIDE_NUMBERS)
    require("MUTE", bool, "give True or False")
    require("FULL", bool, "give True or False")
    require("VERSION", str, 'give one word in quotes, like "1.0"', lambda v: v.split() == [v])
    require("STACK", bytes, "give cards like bytes([0, 51])", lambda s: max(s, default=0) < PACK)
    require("BOARD", str, 'leave it as "v2", and use --board or --engine', "v2".__eq__)
    require("DISPLAY", str, 'leave it as "either": a board finds its display', "either".__eq__)
    require("RULES", bytes, "leave it as DEFAULTS, and edit RULES_TEXT", _are_rules)
    require("RULES_TEXT", str, 'give rules in quotes, like "decks=2 soft=hit"')
    try:
        file.RULES = Rules(file.RULES).changed(split_pairs(file.RULES_TEXT)).code
    except UserError as error:
        raise error_in("settings", "RULES_TEXT", str(error)) from None
    return file


def _are_rules(code: bytes) -> bool:
    pairs = zip(code, CHOICES.values(), strict=False)
    return len(code) == len(CHOICES) and all(byte in choices.values() for byte, choices in pairs)


def _default_panel() -> str:
    return "sh1106" if read_settings_file().COLUMN_OFFSET else "ssd1306"


@dataclass(frozen=True)
class Settings:
    rules: Rules = field(default_factory=lambda: Rules(read_settings_file().RULES))
    bank: int = field(default_factory=lambda: read_settings_file().BANK)
    stack: bytes = field(default_factory=lambda: read_settings_file().STACK)
    panel: str = field(default_factory=_default_panel)
    mute: bool = field(default_factory=lambda: read_settings_file().MUTE)
    game: str = "blackjack"
    table: int = field(default_factory=lambda: read_settings_file().TABLE)
    ride: int = field(default_factory=lambda: read_settings_file().RIDE)

    @property
    def column_offset(self) -> int:
        """The file's own offset, which may be an unusual one, unless the other panel is chosen."""
        if self.panel == _default_panel():
            return int(read_settings_file().COLUMN_OFFSET)
        return COLUMN_OFFSETS[self.panel]


def add_arguments(parser: argparse.ArgumentParser, *, stack: bool = False) -> None:
    default = Settings()
    option = parser.add_argument_group("the game").add_argument
    option("--rules", default="", help="house rules, such as decks=2,soft=hit")
    option("--bank", type=int, metavar="N", help=f"chips to start with (default {default.bank})")
    option(
        "--game",
        default=default.game,
        metavar="NAME",
        help="blackjack, radio, an example such as higher-lower, or the path of your own program",
    )
    option(
        "--panel",
        type=str.lower,
        choices=COLUMN_OFFSETS,
        default=default.panel,
        help="the OLED's chip; most 1.3-inch panels have an sh1106",
    )
    option("--mute", action=argparse.BooleanOptionalAction, help="no sound, whatever the menu says")
    tables = read_settings_file().TABLES
    option("--table", type=int, metavar="N", help=f"the radio game's table, 1 to {tables}")
    option("--ride", type=int, metavar="N", help="start on the offer of ride number N, on a V2")
    if stack:
        option("--stack", metavar="CARDS", help='cards to deal first, such as "AH 9S KC"')


def from_args(args: argparse.Namespace) -> Settings:
    default = Settings()
    rules = default.rules.changed(split_pairs(args.rules))
    bank = default.bank if args.bank is None else args.bank
    if not SMALLEST_BANK <= bank <= LARGEST_BANK:
        raise UserError(f"--bank {bank} is out of range: give {SMALLEST_BANK} to {LARGEST_BANK}")
    # The other games deal from a single pack, which may have jokers.
    is_blackjack = args.game in ("blackjack", "radio")
    decks = int(rules.as_dict()["decks"]) if is_blackjack else 1
    cards = getattr(args, "stack", None)
    stack = default.stack if cards is None else parse_cards(cards, decks, not is_blackjack)
    mute = default.mute if args.mute is None else args.mute
    return Settings(rules, bank, stack, args.panel, mute, args.game, _table(args), _ride(args))


def _ride(args: argparse.Namespace) -> int:
    if args.ride is None:
        return Settings().ride
    if args.game != "blackjack":
        raise UserError("--ride is for blackjack: leave out --game")
    given = vars(args)
    if given.get("script") or "v1" in (given.get("board"), given.get("engine")):
        raise UserError("a V1 and a script have no Ride: leave out --ride, or use a hex on a V2")
    if args.ride not in RIDE_NUMBERS:
        raise UserError(f"there is no ride {args.ride}: {RIDE_CURE}")
    return int(args.ride)


def _table(args: argparse.Namespace) -> int:
    if args.table is None:
        return Settings().table
    if args.game != "radio":
        raise UserError("--table is for the radio game: add --game radio")
    tables = read_settings_file().TABLES
    if not 1 <= args.table <= tables:
        raise UserError(f"--table {args.table} is out of range: give 1 to {tables}")
    return int(args.table)
