"""`bitjack replay`: check a serial log against the rules and sum it up, or compare a class's."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from bitjack.console import note, say, show
from bitjack.errors import UserError
from bitjack.files import check_csv_and_plot, write_safely
from bitjack.log.reader import read_events
from bitjack.log.replay import classroom
from bitjack.log.replay.advice import ChartAdviser
from bitjack.log.replay.autoplay import AutoplayChecker
from bitjack.log.replay.checker import Checker
from bitjack.log.replay.findings import Finding
from bitjack.log.replay.graph import BankrollGraph
from bitjack.log.replay.log_files import open_log, players_logs, refuse_to_replace_log
from bitjack.log.replay.referee import Round
from bitjack.log.replay.report import Report, count
from bitjack.log.replay.ride import follow_both
from bitjack.log.replay.spreadsheet import RoundsSheet, open_rounds_sheet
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
    rules = Rules.parse(args.rules)
    if len(args.logs) > 1 or args.logs[0].is_dir():
        replay_class(args, rules)
    else:
        replay_one(args, rules, args.logs[0])
    return 0


def replay_one(args: argparse.Namespace, rules: Rules, path: Path) -> None:
    check_outputs(args, [path])
    checker = new_checker(args, rules, ChartAdviser())
    report, graph = Report(args.round, args.mistakes), BankrollGraph()
    with ExitStack() as stack:
        outputs: list[BankrollGraph | RoundsSheet] = [graph] if args.plot else []
        if args.csv:
            outputs.append(stack.enter_context(open_rounds_sheet(args.csv)))
        for finding in findings(args, path, checker):
            report.add(finding)
            if isinstance(finding, Round):
                for output in outputs:
                    output.add(finding)
        require_rounds(args, path, report.totals)
        if outputs and report.totals.rode and not report.totals.rounds:
            raise UserError(
                f"{path} has only rides, and --csv and --plot show none: leave them out"
            )
    if args.plot:
        from bitjack.log.replay.plots import plot_bankroll

        plot_bankroll(graph, args.plot)
    report.finish()
    if trouble := trouble_in(report.totals):
        unknown = report.totals.disagreements and not checker.rules_logged
        hint = " (it does not give its rules: try --rules)" if unknown else ""
        raise UserError(f"{path} {trouble}{hint}")
    if args.round is not None and not report.wanted_found:
        raise UserError(f"{path} has no finished round {args.round}: --csv lists its rounds")


def replay_class(args: argparse.Namespace, rules: Rules) -> None:
    if args.round is not None or args.mistakes:
        raise UserError("--round and --mistakes are for one player: give a single log")
    logs = players_logs(args.logs)
    check_outputs(args, list(logs.values()))
    adviser, players = ChartAdviser(), {}
    for name, path in logs.items():
        totals = Totals()
        try:
            for finding in findings(args, path, new_checker(args, rules, adviser)):
                totals.add(finding)
            require_rounds(args, path, totals)
        except (UserError, OSError) as error:
            note(str(error) if str(path) in str(error) else f"{path}: {error}")
        else:
            players[name] = totals
    if not players:
        raise UserError("none of the logs could be used; the reasons are above")
    if args.plot and not any(totals.rounds for totals in players.values()):
        raise UserError("these logs have no rounds for --plot to draw, rides apart: leave it out")
    if args.csv:
        write_safely(args.csv, classroom.as_csv(players))
    if args.plot:
        from bitjack.log.replay.plots import plot_class

        plot_class(players, args.plot)
    notes = {name: trouble for name, totals in players.items() if (trouble := trouble_in(totals))}
    show(standings(players, notes))
    for line in ["", *classroom.conclusion(classroom.pooled(players.values()))]:
        say(line)
    if bad := len(logs) - len(players) + len(notes):
        raise UserError(
            f"{bad} of the {len(logs)} logs had a problem: replay one alone to see more"
        )


def check_outputs(args: argparse.Namespace, logs: list[Path]) -> None:
    check_csv_and_plot(args.csv, args.plot, logs)
    refuse_to_replace_log(args.csv)


def new_checker(args: argparse.Namespace, rules: Rules, adviser: ChartAdviser) -> Checker:
    return AutoplayChecker(rules) if args.autoplay else Checker(rules, args.radio, adviser)


def findings(args: argparse.Namespace, path: Path, checker: Checker) -> Iterator[Finding]:
    with open_log(path) as log:
        events = read_events(log, args.board)
        yield from checker.follow(events) if args.autoplay else follow_both(events, checker)


def trouble_in(totals: Totals) -> str:
    if totals.disagreements:
        return f"disagrees with the rules in {count(totals.disagreements, 'place')}"
    if totals.damaged:
        return f"looks damaged in {count(totals.damaged, 'place')}: check the USB cable"
    return ""


def require_rounds(args: argparse.Namespace, path: Path, totals: Totals) -> None:
    if totals.rounds or totals.rode or totals.damaged:
        return
    if args.board is not None and not totals.autoplayed:
        reason = f"no finished rounds on lines marked [{args.board}]: check --board"
    elif args.autoplay:
        reason = "no autoplay rounds in it: leave out --autoplay"
    elif totals.autoplayed:
        reason = "only autoplay rounds in it: add --autoplay"
    else:
        reason = "no finished rounds in it: record some with bitjack monitor --log FILE"
    raise UserError(f"{path} has {reason}")
