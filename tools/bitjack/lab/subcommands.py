"""The three tools of `bitjack lab`, from options to output. Each loads only what it needs."""

import json
import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from bitjack.errors import UserError
from bitjack.files import check_csv_and_plot, drafting, write_safely
from bitjack.lab import cache, report
from bitjack.lab.calculate import house_edge
from bitjack.lab.chart import row_name
from bitjack.lab.chartfile import to_csv
from bitjack.lab.progress import Progress, note
from bitjack.lab.rounds_csv import RoundsCsv
from bitjack.lab.strategy import chips, parse_player
from bitjack.lab.variant import Variant, variants
from bitjack.rules import Rules

INTERRUPTED = 130  # what a shell reports for Ctrl-C
MOST_CSV_ROWS = 10**8  # about 4 GB


def sim(args: Namespace) -> int:
    chosen = _variants(args, args.vary)
    check_csv_and_plot(args.csv, args.plot, _inputs(chosen))
    total = args.rounds * len(chosen)
    if args.csv and total > MOST_CSV_ROWS:
        raise UserError(
            f"--csv takes at most {MOST_CSV_ROWS:,} rounds: play fewer, or leave it out"
        )
    from bitjack.lab.simulate import Run, simulate

    _warn_of_first_run()
    runs = [Run(variant) for variant in chosen]
    seed, jobs = _seed(args), _jobs(args, chosen)
    with ExitStack() as stack:
        rounds_csv = (
            RoundsCsv(stack.enter_context(drafting(args.csv)), chosen[0]) if args.csv else None
        )
        batches = simulate(runs, args.rounds, seed, jobs, traced=bool(rounds_csv))
        progress = stack.enter_context(Progress(total, "rounds", _why_slow(chosen)))
        for batch in batches:
            if rounds_csv and batch.rows is not None:
                rounds_csv.add(batch.run.variant, batch.before, batch.rows)
            if progress.interrupted:
                break
            progress.show(sum(run.tally.rounds for run in runs))
    runs = [run for run in runs if run.tally.rounds]
    print(_json(report.sim_objects(runs, seed)) if args.json else report.sim_text(runs, seed))
    if args.plot:
        from bitjack.lab import plots

        plots.save(plots.sim_plot(runs), args.plot)
    return _status(progress)


def bankroll(args: Namespace) -> int:
    variant, *others = _variants(args, vary=[])
    if others:
        raise UserError("bankroll follows one strategy: give --play and --bet once each")
    check_csv_and_plot(None, args.plot, _inputs([variant]))
    from bitjack.lab.bankroll import Sittings

    _warn_of_first_run()
    sittings = Sittings(variant, args.bank, args.rounds)
    seed = _seed(args)
    batches = sittings.play(args.sittings, seed, _jobs(args, [variant]))
    with Progress(args.sittings, "sittings", _why_slow([variant])) as progress:
        for played in batches:
            if progress.interrupted:
                break
            progress.show(played)
    if args.json:
        print(_json(report.bankroll_object(sittings, seed)))
    else:
        print(report.bankroll_text(sittings, seed))
    if args.plot:
        from bitjack.lab import plots

        plots.save(plots.bankroll_plot(sittings), args.plot)
    return _status(progress)


def chart(args: Namespace) -> int:
    rules = Rules.parse(args.rules)
    if args.play.lower().endswith(".py"):
        raise UserError("a function has no chart: measure it with bitjack lab sim --play")
    player = parse_player(args.play)
    check_csv_and_plot(args.csv, args.plot, [player.path] if player.path else [])
    found = player.chart(rules)
    best = player.name == "basic"
    edge = house_edge(rules, None if best else found)
    table = rules.differences().replace(",", ", ") or "the default rules"
    title = f"{'The best strategy' if best else player.name} for {table}"
    verdict = f"House edge {edge:+.4f}% from a freshly shuffled shoe"
    if args.csv:
        write_safely(args.csv, to_csv(found).encode())
    if args.json:
        rows = {row_name(row): cells for row, cells in found.printed_rows()}
        print(_json({"rules": rules.text(), "play": player.name, "edge_pct": edge, "chart": rows}))
    else:
        from bitjack.lab.chartview import print_chart

        print_chart(found, title, f"{verdict}: the {'house' if edge > 0 else 'player'} wins.")
    if args.plot:
        from bitjack.lab import plots

        plots.save(plots.chart_plot(found, title, verdict), args.plot)
    return 0


def _variants(args: Namespace, vary: Sequence[str]) -> list[Variant]:
    limit = None if args.limit is None else chips(args.limit, "--limit")
    return variants(args.rules, vary, args.play or ["basic"], args.bet or ["flat"], limit)


def _inputs(chosen: Iterable[Variant]) -> list[Path]:
    return [path for one in chosen for path in (one.player.path, one.betting.path) if path]


def _warn_of_first_run() -> None:
    if sys.stderr.isatty() and not cache.has_compiled_code():
        note("compiling the rules, which takes a few seconds the first time")


def _seed(args: Namespace) -> int:
    return secrets.randbelow(10**9) if args.seed is None else int(args.seed)


def _jobs(args: Namespace, chosen: Iterable[Variant]) -> int:
    return 1 if _why_slow(chosen) else int(args.jobs or cores())


def _why_slow(chosen: Iterable[Variant]) -> str:
    plain = {str(own.path) for one in chosen for own in one.own.values() if not own.machine_code}
    names = ", ".join(sorted(plain))
    return f"numba cannot compile {names}, so it runs slowly, on one core" if plain else ""


def cores() -> int:
    """How many this process may use, which can be fewer than the computer has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _json(results: object) -> str:
    return json.dumps(results, indent=2)


def _status(progress: Progress) -> int:
    if progress.interrupted:
        note("stopped early: these are the results so far")
    return INTERRUPTED if progress.interrupted else 0
