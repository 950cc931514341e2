"""`bitjack lab`: simulate strategies, calculate the best one, and watch bankrolls."""

import argparse
from functools import partial
from pathlib import Path

from bitjack.errors import UserError, require_extra
from bitjack.lab import limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(title="tools", dest="tool", required=True)

    def tool(name: str, summary: str) -> argparse.ArgumentParser:
        command = tools.add_parser(name, help=summary, description=summary)
        command.add_argument("--rules", default="", help="house rules, such as decks=2,soft=hit")
        command.add_argument("--plot", type=Path, metavar="F.png", help="draw a picture")
        command.add_argument("--json", action="store_true", help="print the results as JSON")
        return command

    _sim_arguments(tool("sim", "play many rounds, and measure the house edge"))
    _chart_arguments(tool("chart", "calculate the best chart and its house edge, or judge yours"))
    _hand_arguments(tool("hand", "calculate what each move is worth for one hand"))
    _bankroll_arguments(tool("bankroll", "play many sittings, and find the risk of ruin"))


def _sim_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--csv", type=Path, metavar="F.csv", help="write a row for each round")
    _vary_argument(parser, "repeat --play or --bet to compare strategies")
    option(
        "--by",
        choices=limits.BREAKDOWNS,
        help="break the result down by the true count, your first card or the dealer's up card",
    )
    option(
        "--rounds",
        type=partial(count, limits.ROUNDS),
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
    _vary_argument(parser, "shows the cells that change")


def _vary_argument(parser: argparse.ArgumentParser, more: str) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="RULE=A,B",
        help=f"compare a rule's values, such as dealer=15,16,17; {more}",
    )


def _hand_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("cards", nargs="+", metavar="CARDS", help='your cards, such as "10 6" or "A 2 5"')
    option("--up", required=True, metavar="CARD", help="the dealer's card, such as 10 or A")
    option("--after-split", action="store_true", help="your first card was one of a split pair")


def _bankroll_arguments(parser: argparse.ArgumentParser) -> None:
    for name, within, default, summary in (
        ("--bank", limits.BANK, 500, "chips to start with"),
        ("--rounds", limits.SITTING_ROUNDS, 1000, "rounds in a sitting"),
        ("--sittings", limits.SITTINGS, 10_000, "sittings to play"),
    ):
        parser.add_argument(
            name,
            type=partial(count, within),
            default=default,
            metavar="N",
            help=f"{summary} (default {default})",
        )
    parser.add_argument(
        "--target",
        type=partial(count, limits.BANK),
        metavar="N",
        help="stop as soon as you have this many chips",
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
    option("--seed", type=partial(count, limits.SEED), metavar="N", help="repeat an earlier run")
    option("--jobs", type=partial(count, limits.JOBS), metavar="N", help="cores (default: all)")


def count(within: tuple[int, int], text: str) -> int:
    try:
        return limits.count(text, within)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    if args.tool in ("sim", "bankroll"):
        require_extra("lab", "numba")
    from bitjack.lab import subcommands

    return int(getattr(subcommands, args.tool)(args))
