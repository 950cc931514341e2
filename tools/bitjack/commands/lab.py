"""`bitjack lab`: simulate strategies, calculate the best one, and watch bankrolls."""

import argparse
import inspect
import json
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from bitjack.console import note, progress, say
from bitjack.errors import INTERRUPTED, UserError
from bitjack.files import check_csv_and_plot, drafting, write_safely
from bitjack.lab import limits
from bitjack.lab.charts.chart_file import to_csv

if TYPE_CHECKING:
    from bitjack.lab.api import Charting, Experiment

# Each tool's class in `api`, and what its progress bar counts.
TOOLS = {
    "sim": ("Simulation", "rounds"),
    "bankroll": ("Bankrolls", "sittings"),
    "chart": ("Charting", "charts"),
    "hand": ("HandStudy", ""),
}
MOST_CSV_ROWS = 10**8  # about 4 GB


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
    option("--rounds", metavar="N", help="for each variant, such as 1000, 1e8 or 100M (default 1M)")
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
    option("--by", choices=("first", "up"), help="the edge for each first card, or each up card")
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
    option = parser.add_argument
    option("--bank", metavar="N", help="chips to start with (default 500)")
    option("--rounds", metavar="N", help="rounds in a sitting (default 1000)")
    option("--sittings", metavar="N", help="sittings to play (default 10000)")
    option("--target", metavar="N", help="stop as soon as you have this many chips")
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
    option("--seed", metavar="N", help="repeat an earlier run")
    option("--jobs", metavar="N", help="cores (default: all)")


def run(args: argparse.Namespace) -> int:
    # Otherwise NumPy starts a thread for each core as it loads, which the lab would never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from bitjack.lab import api  # which loads NumPy, and `--help` need not wait for that
    from bitjack.lab.reports import terminal

    class_name, unit = TOOLS[args.tool]
    kind = getattr(api, class_name)
    names = inspect.signature(kind).parameters
    experiment = kind(**{k: v for k, v in vars(args).items() if k in names and v is not None})
    csv = vars(args).get("csv")
    strategies = [one for each in experiment.variants for one in (each.player, each.betting)]
    check_csv_and_plot(csv, args.plot, [one.path for one in strategies if one.path])
    with ExitStack() as stack:
        if csv and isinstance(experiment, api.Charting):
            _write_chart(csv, experiment)
        elif csv:
            experiment.trace = stack.enter_context(_trace_csv(csv, experiment))
        with redirect_stdout(sys.stderr):  # what a user's function prints is no part of the result
            finished = _follow(experiment, unit)
    if args.json:
        for line in json.dumps(experiment.data(), indent=2).splitlines():
            say(line)
    else:
        if isinstance(experiment, api.Charting):
            terminal.show_chart(experiment.charts[0])
        terminal.show_report(experiment.report())
    if args.plot:
        from bitjack.lab.reports.pictures import save_picture  # matplotlib is an extra

        save_picture(experiment, args.plot)
    if not finished:
        note("stopped early: these are the results so far")
    return 0 if finished else INTERRUPTED


def _follow(experiment: "Experiment", unit: str) -> bool:
    """Returns False if Ctrl-C stopped it, which happens between steps so that no sum is cut short.

    Before there are results, or at a second press, Ctrl-C ends the command as usual.
    """
    if not experiment.total:
        return True
    usual, pressed = signal.getsignal(signal.SIGINT), False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    try:
        with progress(experiment.total, unit) as show_done:
            for step, done in enumerate(experiment.steps()):
                if not step:
                    signal.signal(signal.SIGINT, interrupt)
                if pressed and done < experiment.total:
                    return False
                show_done(done)
    finally:
        signal.signal(signal.SIGINT, usual)
    return True


@contextmanager
def _trace_csv(path: Path, simulation: "Experiment") -> Iterator[Callable[..., None]]:
    from bitjack.lab.reports.trace_csv import TraceCsv, is_trace

    if simulation.total > MOST_CSV_ROWS:
        raise UserError(
            f"--csv takes at most {MOST_CSV_ROWS:,} rounds: play fewer, or leave it out"
        )
    if path.is_file() and path.stat().st_size and not is_trace(path):
        _keep_a_copy(path)  # it may be a chart, with --csv typed for --play
    with drafting(path) as file:
        yield TraceCsv(file, simulation.variants[0]).add


def _write_chart(path: Path, charting: "Charting") -> None:
    """The file may hold a chart that somebody has edited, so a copy is kept."""
    if len(charting.charts) > 1:
        raise UserError("--csv writes one chart: give its rules with --rules, and leave out --vary")
    data = to_csv(charting.charts[0].chart).encode()
    if path.is_file() and (path.stat().st_size != len(data) or path.read_bytes() != data):
        _keep_a_copy(path)
    write_safely(path, data)


def _keep_a_copy(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}.old{number}") for number in count(1))
    kept = shutil.copyfile(path, next(name for name in names if not name.exists()))
    note(f"The earlier {path} is kept as {kept}")
