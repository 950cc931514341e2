"""`bitjack lab`: simulate strategies, calculate the best one, and watch bankrolls."""

import argparse
import re
from decimal import Decimal
from functools import partial
from pathlib import Path

from bitjack.errors import require_extra

MOST_ROUNDS = 10**12
LONGEST_SITTING = 10**6
MOST_SITTINGS = 10**5
LARGEST_BANK = 10**9
MOST_JOBS = 256
SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(title="tools", dest="tool", required=True)

    def tool(name: str, summary: str) -> argparse.ArgumentParser:
        command = tools.add_parser(name, help=summary, description=summary)
        command.add_argument("--rules", default="", help="house rules, such as decks=2,soft=hit")
        command.add_argument("--plot", type=Path, metavar="F.png", help="draw a picture")
        command.add_argument("--json", action="store_true", help="print the results as JSON")
        return command

    _sim_arguments(tool("sim", "play many rounds, and measure the house edge"))
    _chart_arguments(tool("chart", "calculate the best strategy, and its house edge"))
    _bankroll_arguments(tool("bankroll", "play many sittings, and find the risk of ruin"))


def _sim_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--csv", type=Path, metavar="F.csv", help="write a row for each round")
    option(
        "--vary",
        action="append",
        default=[],
        metavar="RULE=A,B",
        help="compare a rule's values, such as dealer=15,16,17; "
        "repeat --play or --bet to compare strategies",
    )
    option(
        "--rounds",
        type=partial(count, 1, MOST_ROUNDS),
        default=10**6,
        metavar="N",
        help="for each variant, such as 1000, 1e8 or 100M (default 1M)",
    )
    _playing_arguments(parser)


def _chart_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--csv", type=Path, metavar="F.csv", help="write the chart, for editing or for --play")
    option(
        "--play",
        default="basic",
        metavar="PLAYER",
        help="chart and judge another player: dealer, never-bust, stick:N or a chart's .csv file",
    )


def _bankroll_arguments(parser: argparse.ArgumentParser) -> None:
    for name, lowest, highest, default, summary in (
        ("--bank", 10, LARGEST_BANK, 500, "chips to start with"),
        ("--rounds", 1, LONGEST_SITTING, 1000, "rounds in a sitting"),
        ("--sittings", 1, MOST_SITTINGS, 10_000, "sittings to play"),
    ):
        parser.add_argument(
            name,
            type=partial(count, lowest, highest),
            default=default,
            metavar="N",
            help=f"{summary} (default {default})",
        )
    _playing_arguments(parser)


def _playing_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option(
        "--play",
        action="append",
        metavar="PLAYER",
        help="basic (the default), dealer, never-bust, stick:N, a chart's .csv file or a .py file",
    )
    option(
        "--bet",
        action="append",
        metavar="BETTOR",
        help="flat (the default), first-card:A=100,T=50, martingale:limit=1000, "
        "hi-lo:spread=8,insure=3 or a .py file",
    )
    option(
        "--limit", metavar="N", help="the largest bet for martingale or a .py file (default 1000)"
    )
    option("--seed", type=partial(count, 0, 2**64), metavar="N", help="repeat an earlier run")
    option("--jobs", type=partial(count, 1, MOST_JOBS), metavar="N", help="cores (default: all)")


def count(lowest: int, highest: int, text: str) -> int:
    """Reads 1000000, 1,000,000, 1_000_000, 1e6 or 1M."""
    plain = re.sub(r"(?<=[0-9])[,_](?=[0-9]{3}(?![0-9]))", "", text.strip().lower())
    found = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]{1,9})?(?:e\+?[0-9]{1,2})?)([kmb]?)", plain)
    if found:
        number = Decimal(found[1]) * SUFFIXES[found[2]]
        if lowest <= number <= highest and number == int(number):
            return int(number)
    raise argparse.ArgumentTypeError(
        f"{text[:30]!r} is not possible: give a whole number from {lowest} to {highest:,}"
    )


def run(args: argparse.Namespace) -> int:
    if args.tool != "chart":
        require_extra("lab", "numba")
    from bitjack.lab import subcommands

    return int(getattr(subcommands, args.tool)(args))
