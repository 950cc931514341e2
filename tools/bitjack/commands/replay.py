"""`bitjack replay`: check a serial log against the rules, and sum it up."""

import argparse
import sys
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import BinaryIO

from bitjack.errors import UserError
from bitjack.files import check_csv_and_plot, write_safely
from bitjack.replay.advice import ChartAdviser
from bitjack.replay.autoplay import AutoplaySession
from bitjack.replay.graph import BankrollGraph
from bitjack.replay.reader import read_entries
from bitjack.replay.referee import Round
from bitjack.replay.report import Report, count
from bitjack.replay.rounds_csv import RoundsCsv, open_rounds_csv
from bitjack.replay.session import Session
from bitjack.rules import Rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("log", type=Path, metavar="LOG", help="a saved serial log, or - for standard input")
    option("--csv", type=Path, metavar="FILE", help="write a row a round")
    option("--plot", type=Path, metavar="FILE", help="draw the bankroll as a .png, .svg or .pdf")
    option("--round", type=int, metavar="N", help="print the command that plays round N again")
    option("--mistakes", action="store_true", help="list every mistake, not just the first ten")
    option("--autoplay", action="store_true", help="take the rounds that the board played itself")
    option("--board", type=int, metavar="N", help="take this board's lines from play --boards")
    late = parser.add_argument_group("for a log that was started after the board").add_argument
    late("--rules", default="", help="the house rules, until the log gives its own")
    late("--radio", action="store_true", help="it is from a seat at a radio table")


def run(args: argparse.Namespace) -> int:
    rules = Rules.parse(args.rules)
    session = (
        AutoplaySession(rules) if args.autoplay else Session(rules, args.radio, ChartAdviser())
    )
    check_csv_and_plot(args.csv, args.plot, [args.log])
    report, graph = Report(args.round, args.mistakes), BankrollGraph()
    with ExitStack() as stack:
        log = stack.enter_context(open_log(args.log))
        outputs: list[BankrollGraph | RoundsCsv] = [graph] if args.plot else []
        if args.csv:
            outputs.append(stack.enter_context(open_rounds_csv(args.csv)))
        for finding in session.follow(read_entries(log, args.board)):
            report.add(finding)
            if isinstance(finding, Round):
                for output in outputs:
                    output.add(finding)
        if not report.summary.rounds:
            raise UserError(f"{args.log} has {why_no_rounds(args, report)}")
    if args.plot:
        write_safely(args.plot, graph.draw(picture_kind(args.plot)))
    report.finish()
    if problems := report.summary.disagreements:
        hint = "" if session.rules_logged else " (it does not give its rules: try --rules)"
        raise UserError(f"{args.log} disagrees with the rules in {count(problems, 'place')}{hint}")
    if args.round is not None and not report.wanted_found:
        raise UserError(f"{args.log} has no finished round {args.round}: --csv lists its rounds")
    return 0


def why_no_rounds(args: argparse.Namespace, report: Report) -> str:
    if args.board is not None and not report.summary.autoplayed:
        return f"no finished rounds on lines marked [{args.board}]: check --board"
    if args.autoplay:
        return "no autoplay rounds in it: leave out --autoplay"
    if report.summary.autoplayed:
        return "only autoplay rounds in it: add --autoplay"
    return "no finished rounds in it: record some with bitjack monitor --log FILE"


def open_log(path: Path) -> AbstractContextManager[BinaryIO]:
    if str(path) == "-":
        return nullcontext(sys.stdin.buffer)
    if path.is_char_device():
        raise UserError(f"{path} is a device: save its log first, with bitjack monitor --log FILE")
    try:
        return path.open("rb")
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}; give a saved log file") from None


def picture_kind(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
