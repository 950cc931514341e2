"""`bitjack replay`: check a serial log against the rules and sum it up, or compare a class's."""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from bitjack.console import note, say, show
from bitjack.errors import UserError
from bitjack.files import check_csv_and_plot, write_safely
from bitjack.log.reader import read_events
from bitjack.log.replay import classroom
from bitjack.log.replay.advice import ChartAdviser
from bitjack.log.replay.findings import Finding
from bitjack.log.replay.log_check import LogCheck
from bitjack.log.replay.log_files import open_log, players_logs, refuse_to_replace_log
from bitjack.log.replay.referee import Round
from bitjack.log.replay.remarks import trouble_in
from bitjack.log.replay.report import Report
from bitjack.log.replay.spreadsheet import open_rounds_sheet
from bitjack.log.replay.standings import standings
from bitjack.log.replay.totals import Totals
from bitjack.source.rules import Rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option(
        "logs",
        type=Path,
        nargs="+",
        metavar="LOG",
        help="a saved serial log, or - for standard input; several, or a folder, for a class",
    )
    option("--csv", type=Path, metavar="FILE", help="write a row a round, or a row a player")
    option("--plot", type=Path, metavar="FILE", help="draw the result as a .png, .svg or .pdf")
    option("--round", type=int, metavar="N", help="print the command that plays round N again")
    option("--mistakes", action="store_true", help="list every mistake, not just the first ten")
    option("--autoplay", action="store_true", help="take the rounds that the board played itself")
    option("--board", type=int, metavar="N", help="take this board's lines from play --boards")
    late = parser.add_argument_group("for a log that was started after the board").add_argument
    late("--rules", default="", help="the house rules, until the log gives its own")
    late("--radio", action="store_true", help="it is from a seat at a radio table")


def run(args: argparse.Namespace) -> int:
    Rules.parse(args.rules)  # a mistake in them is refused before any work
    if len(args.logs) > 1 or args.logs[0].is_dir():
        replay_class(args)
    else:
        replay_one(args, args.logs[0])
    return 0


def replay_one(args: argparse.Namespace, path: Path) -> None:
    check_outputs(args, [path])
    report, changes = Report(args.autoplay, args.round, args.mistakes), []
    with open_rounds_sheet(args.csv) if args.csv else nullcontext() as add_row:
        for finding in findings(args, path, ChartAdviser()):
            report.add(finding)
            if isinstance(finding, Round) and finding.autoplayed == args.autoplay:
                if add_row:
                    add_row(finding)
                if args.plot and finding.bank is not None and finding.net is not None:
                    changes.append((finding.bank - finding.net, finding.bank))
        require_rounds(args, path, report.totals)
        if (args.csv or args.plot) and report.totals.rode and not report.totals.rounds:
            raise UserError(
                f"{path} has only rides, and --csv and --plot show none: leave them out"
            )
    if args.plot:
        from bitjack.log.replay.plots import plot_bankroll

        plot_bankroll(changes, args.plot)
    report.finish()
    if trouble := trouble_in(report.totals):
        raise UserError(f"{path} {trouble}")
    if args.round is not None and not report.wanted_found:
        raise UserError(f"{path} has no finished round {args.round}: --csv lists its rounds")


def replay_class(args: argparse.Namespace) -> None:
    if args.round is not None or args.mistakes:
        raise UserError("--round and --mistakes are for one player: give a single log")
    logs = players_logs(args.logs)
    check_outputs(args, list(logs.values()))
    adviser, results = ChartAdviser(), classroom.ClassResults()
    unusable = set()
    for name, path in logs.items():
        try:
            totals = results.add_log(name, findings(args, path, adviser), args.autoplay)
            require_rounds(args, path, totals)
        except (UserError, OSError) as error:
            note(str(error) if str(path) in str(error) else f"{path}: {error}")
            results.players.pop(name, None)
            unusable.add(name)
    if not results.players:
        raise UserError("none of the logs could be used; the reasons are above")
    results.experiments = {
        label: one for label, one in results.experiments.items() if one.autoplay == args.autoplay
    }
    if args.plot and not results.experiments:
        raise UserError("these logs have no rounds for --plot to draw, rides apart: leave it out")
    if args.csv:
        write_safely(args.csv, classroom.as_csv(results))
    if args.plot:
        from bitjack.log.replay.plots import plot_class

        plot_class(results.experiments, args.plot)
    show_class(results, args.autoplay)
    if bad := len(unusable | results.troubles.keys()):
        raise UserError(f"{bad} of the {len(logs)} logs had a problem, as listed above")


def show_class(results: classroom.ClassResults, autoplay: bool) -> None:
    for line in [*results.remarks, ""] if results.remarks else ():
        say(line)
    if not autoplay:
        show(standings(results.players))
    for place, (label, experiment) in enumerate(results.experiments.items()):
        for line in ["", label] if place or not autoplay else [label]:
            say(line)
        if autoplay:
            show(standings(experiment.players))
        for line in classroom.conclusion(experiment.pooled):
            say(line)


def check_outputs(args: argparse.Namespace, logs: list[Path]) -> None:
    check_csv_and_plot(args.csv, args.plot, logs)
    refuse_to_replace_log(args.csv)


def findings(args: argparse.Namespace, path: Path, adviser: ChartAdviser) -> Iterator[Finding]:
    check = LogCheck(
        Rules.parse(args.rules) if args.rules else None,
        args.radio,
        None if args.autoplay else adviser,
    )
    with open_log(path) as log:
        yield from check.follow(read_events(log, args.board))


def require_rounds(args: argparse.Namespace, path: Path, totals: Totals) -> None:
    if totals.rounds or (totals.rode and not args.autoplay) or trouble_in(totals):
        return
    if args.board is not None and not totals.other_rounds:
        reason = f"no finished rounds on lines marked [{args.board}]: check --board"
    elif args.autoplay:
        reason = "no autoplay rounds in it: leave out --autoplay"
    elif totals.other_rounds:
        reason = "only autoplay rounds in it: add --autoplay"
    else:
        reason = "no finished rounds in it: record some with bitjack monitor --log FILE"
    raise UserError(f"{path} has {reason}")
