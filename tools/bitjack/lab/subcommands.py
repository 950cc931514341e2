"""The tools of `bitjack lab`, from options to output. Each loads only what it needs."""

import json
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from bitjack.errors import UserError
from bitjack.files import check_csv_and_plot, drafting, write_safely
from bitjack.lab.limits import MOST_BANKROLLS, MOST_VARIANTS
from bitjack.lab.reports.progress import Progress, note
from bitjack.source.rules import Rules

if TYPE_CHECKING:
    from bitjack.lab.simulation.variant import Variant

INTERRUPTED = 130  # what a shell reports for Ctrl-C
MOST_CSV_ROWS = 10**8  # about 4 GB


def sim(args: Namespace) -> int:
    chosen = _variants(args, args.vary, MOST_VARIANTS)
    check_csv_and_plot(args.csv, args.plot, _inputs(chosen))
    total = args.rounds * len(chosen)
    if args.csv and total > MOST_CSV_ROWS:
        raise UserError(
            f"--csv takes at most {MOST_CSV_ROWS:,} rounds: play fewer, or leave it out"
        )
    from bitjack.lab.reports import simulation_report
    from bitjack.lab.reports.rounds_csv import RoundsCsv
    from bitjack.lab.simulation.running import jobs_for, seed_or_new, why_slow
    from bitjack.lab.simulation.simulate import Run, simulate

    _warn_of_first_run()
    runs = [Run.of(variant, args.by) for variant in chosen]
    seed, jobs = seed_or_new(args.seed), jobs_for(args.jobs, chosen)
    with ExitStack() as stack:
        rounds_csv = (
            RoundsCsv(stack.enter_context(drafting(args.csv)), chosen[0]) if args.csv else None
        )
        batches = simulate(runs, args.rounds, seed, jobs, traced=bool(rounds_csv))
        progress = stack.enter_context(Progress(total, "rounds", why_slow(chosen)))
        for batch in batches:
            if rounds_csv and batch.rows is not None:
                rounds_csv.add(batch.run.variant, batch.before, batch.rows)
            if progress.interrupted:
                break
            progress.show(sum(run.tally.rounds for run in runs))
    runs = [run for run in runs if run.tally.rounds]
    print(
        _json(simulation_report.sim_objects(runs, seed))
        if args.json
        else simulation_report.sim_text(runs, seed)
    )
    if args.plot:
        from bitjack.lab.reports import figure, plots

        figure.save(plots.sim_plot(runs), args.plot)
    return _status(progress)


def bankroll(args: Namespace) -> int:
    chosen = _variants(args, [], MOST_BANKROLLS)
    check_csv_and_plot(None, args.plot, _inputs(chosen))
    from bitjack.lab.reports.bankroll_report import bankroll_objects, bankroll_text
    from bitjack.lab.simulation.bankroll import Sittings, play_sittings
    from bitjack.lab.simulation.running import jobs_for, seed_or_new, why_slow

    groups = [Sittings(variant, args.bank, args.rounds, args.target) for variant in chosen]
    _warn_of_first_run()
    seed = seed_or_new(args.seed)
    batches = play_sittings(groups, args.sittings, seed, jobs_for(args.jobs, chosen))
    with Progress(args.sittings * len(groups), "sittings", why_slow(chosen)) as progress:
        for played in batches:
            if progress.interrupted:
                break
            progress.show(played)
    groups = [group for group in groups if len(group.banks)]
    print(_json(bankroll_objects(groups, seed)) if args.json else bankroll_text(groups, seed))
    if args.plot:
        from bitjack.lab.reports import figure, plots

        figure.save(plots.bankroll_plot(groups), args.plot)
    return _status(progress)


def _write_chart(path: Path, data: bytes) -> None:
    """The file may be a chart that somebody has edited, so it is kept."""
    if path.is_file() and (path.stat().st_size != len(data) or path.read_bytes() != data):
        names = (path.with_stem(f"{path.stem}.old{number}") for number in count(1))
        kept = shutil.copyfile(path, next(name for name in names if not name.exists()))
        note(f"The earlier {path} is kept as {kept}")
    write_safely(path, data)


def chart(args: Namespace) -> int:
    from bitjack.lab.charts.chart_file import to_csv
    from bitjack.lab.reports import chart_report, chart_view

    charts = chart_report.judge(args.rules, args.vary, args.play)
    first, player = charts[0], charts[0].player
    if args.csv and len(charts) > 1:
        raise UserError("--csv writes one chart: give its rules with --rules, and leave out --vary")
    check_csv_and_plot(args.csv, args.plot, [player.path] if player.path else [])
    if args.csv:
        _write_chart(args.csv, to_csv(first.chart).encode())
    if args.json:
        print(_json(chart_report.chart_objects(charts)))
    else:
        notes = [player.how_read] if player.reading else []
        footer = (
            chart_report.changes_text(charts) if len(charts) > 1 else chart_report.footer(first)
        )
        chart_view.print_chart(first.chart, first.title, notes, footer)
    if args.plot:
        from bitjack.lab.reports import figure, plots

        figure.save(plots.chart_plot(charts), args.plot)
    return 0


def hand(args: Namespace) -> int:
    from bitjack.lab.reports.hand_report import hand_object, hand_text

    check_csv_and_plot(None, args.plot, [])
    found = hand_object(Rules.parse(args.rules), " ".join(args.cards), args.up, args.after_split)
    print(_json(found) if args.json else hand_text(found))
    if args.plot:
        from bitjack.lab.reports import figure, plots

        figure.save(plots.hand_plot(found), args.plot)
    return 0


def _variants(args: Namespace, vary: Sequence[str], most: int) -> list["Variant"]:
    from bitjack.lab.simulation.strategy import chips
    from bitjack.lab.simulation.variant import variants

    limit = None if args.limit is None else chips(args.limit, "--limit")
    return variants(args.rules, vary, args.play or ["basic"], args.bet or ["flat"], limit, most)


def _inputs(chosen: Iterable["Variant"]) -> list[Path]:
    return [path for one in chosen for path in (one.player.path, one.betting.path) if path]


def _warn_of_first_run() -> None:
    from bitjack.lab.cache import has_compiled_code

    if sys.stderr.isatty() and not has_compiled_code():
        note("compiling the rules, which takes a few seconds the first time")


def _json(results: object) -> str:
    return json.dumps(results, indent=2)


def _status(progress: Progress) -> int:
    if progress.interrupted:
        note("stopped early: these are the results so far")
    return INTERRUPTED if progress.interrupted else 0
