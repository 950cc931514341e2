"""The Lab tab: runs one of the lab's experiments in short steps, and describes it after each."""

import csv
import inspect
import io
import time
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from bitjack.errors import UserError
from bitjack.files import spreadsheet_text
from bitjack.lab import api
from bitjack.lab.charts.chart import (
    UP_CARDS,
    Chart,
    Position,
    cell_name,
    cell_words,
    row_name,
    value_name,
)
from bitjack.lab.charts.chart_file import to_csv
from bitjack.lab.exact.kept import chart_for
from bitjack.lab.reports.chart_report import COLOURS, FALLBACK_NOTE, RatedChart, changed_cells
from bitjack.lab.reports.plots import Plot
from bitjack.site.page.lab_class import ClassExperiment
from bitjack.source.rules import Rules

PROGRAM = "mine.py"
STEP_SECONDS = 0.3
MOST_PRINTED = 2000  # characters
MOVES_OFFERED = ["H", "S", "DH", "DS", "RH"]
TOOLS = {
    "sim": api.Simulation,
    "bankroll": api.Bankrolls,
    "chart": api.Charting,
    "hand": api.HandStudy,
}

_views: Iterator[dict[str, Any]] = iter(())


def prepare() -> None:
    """Does nothing, but the call makes the page fetch NumPy and import the lab."""


def start(settings: str, program: str, logs: dict[str, str]) -> None:
    """`settings` is the tab's part of the address, and `logs` are in base 64."""
    global _views
    Path(PROGRAM).write_text(program, "utf-8")
    _views = _follow(parse_qs(settings), logs)


def step() -> dict[str, Any]:
    return next(_views)


def _follow(settings: dict[str, list[str]], logs: dict[str, str]) -> Iterator[dict[str, Any]]:
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        experiment = experiment_from(settings, logs)
    if isinstance(experiment, api.Charting):  # a stored chart can be shown before its edge is known
        grid = _grid(experiment.charts[0], [])
        empty = {"verdict": "", "printed": "", "report": [], "plots": [], "share": 0}
        yield empty | {"title": experiment.title(), "grid": grid, "csv": ""}
    steps = experiment.steps()
    while True:
        with redirect_stdout(printed), redirect_stderr(printed):
            done = _work_for_a_moment(experiment, steps)
        printed.seek(min(printed.tell(), MOST_PRINTED))
        printed.truncate()
        share = done / experiment.total if experiment.total else 1
        yield _view(experiment) | {"share": share, "printed": printed.getvalue()}


def _work_for_a_moment(experiment: api.Experiment, steps: Iterator[int]) -> int:
    """Pauses only where the variants are level, and each has bet: a bettor may sit out at first."""
    until = time.monotonic() + STEP_SECONDS
    turn = 1 if isinstance(experiment, api.Charting) else len(experiment.variants)
    for count, done in enumerate(steps, 1):
        have_bet = all(run.tally.bets for run in getattr(experiment, "runs", ()))
        if not count % turn and have_bet and time.monotonic() > until:
            return done
    return experiment.total


def experiment_from(settings: dict[str, list[str]], logs: dict[str, str]) -> api.Experiment:
    given: dict[str, Any] = {name: values[-1] for name, values in settings.items()}
    if given.get("tool") == "class":
        return ClassExperiment(given.get("typed", ""), logs)
    if not (kind := TOOLS.get(given.get("tool", ""))):
        raise UserError("the address names no experiment: choose one from the list")
    rules = {name[5:]: value for name, value in given.items() if name.startswith("rule-")}
    given["rules"] = ",".join(f"{key}={value}" for key, value in rules.items())
    given["cards"] = [given.get("first", ""), given.get("second", "")]
    for name in ("play", "bet"):
        given[name] = settings.get(name, [])
        for choice in given[name]:
            if choice != PROGRAM and ("/" in choice or choice.lower().endswith((".py", ".csv"))):
                raise UserError(f"the page cannot open {choice[:40]}: untick it")
    if kind is api.Charting:
        given["play"] = _edited_chart(Rules.parse(given["rules"]), given.get("cells", ""))
    names = inspect.signature(kind).parameters
    experiment: api.Experiment = kind(**{name: given[name] for name in names if name in given})
    return experiment


def _edited_chart(rules: Rules, edits: str) -> Chart | str:
    """`edits` is such as `hard 16 against 10=S;soft 18 against 2=H`."""
    if not edits:
        return "basic"
    best = chart_for(rules)
    cells, positions = dict(best.cells), {cell_name(*at): at for at in best.cells}
    for name, _, cell in (edit.partition("=") for edit in edits.split(";")):
        if name not in positions or cell not in _offered(best, positions[name]):
            raise UserError("the address has a cell that no chart has: press Undo my changes")
        cells[positions[name]] = cell
    return "basic" if cells == best.cells else Chart(cells)


def _offered(best: Chart, at: Position) -> list[str]:
    return list(dict.fromkeys([best.cells[at], *MOVES_OFFERED, *"P" * (at[0][0] == "pair")]))


def _view(experiment: api.Experiment) -> dict[str, Any]:
    plots, title, verdict = experiment.plots(), experiment.title(), experiment.verdict()
    report = [line for line in experiment.report() if line and line not in title + verdict]
    view: dict[str, Any] = {
        "title": title,
        "verdict": "\n".join(line.rstrip(".") + "." for line in verdict),
        "report": report,
        "plots": [asdict(plot) | {"table": _numbers(plot)} for plot in plots],
    }
    if isinstance(experiment, api.Charting):
        view["grid"] = _grid(experiment.charts[0], changed_cells(experiment.charts))
        if not plots:
            return view | {"csv": to_csv(experiment.charts[0].chart)}
    return view | {"csv": _csv(title, experiment.data(), plots) if title else ""}


def _grid(rated: RatedChart, changed: list[Position]) -> dict[str, Any]:
    best, chart = chart_for(rated.rules), rated.player.chart(rated.rules)
    rows = []
    for row, _ in chart.printed_rows():
        cells = []
        for at in ((row, up) for up in UP_CARDS):
            move, offered = chart.cells[at], _offered(best, at)
            marked = at in changed or move != best.cells[at]
            about = {"name": cell_name(*at), "move": move, "words": cell_words(move)}
            cells.append(about | {"colour": COLOURS[move[0]], "offered": offered, "marked": marked})
        rows.append({"kind": row[0], "name": row_name(row), "cells": cells})
    return {"ups": list(map(value_name, UP_CARDS)), "rows": rows, "note": FALLBACK_NOTE}


def _numbers(plot: Plot) -> list[list[Any]]:
    """A plot's text form, with its headings first."""
    if not plot.curves:
        rows = [[bar.name, bar.value, bar.margin] for bar in plot.bars]
        headings = ["", plot.measure, "±"]
    else:
        rows = [
            [curve.name, *point]
            for curve in plot.curves
            if curve.low
            for point in zip(curve.x, curve.y, curve.low, curve.high, strict=True)
        ]
        headings = ["", "Rounds", plot.measure, "Low", "High"]
    return [headings, *([round(x, 4) if isinstance(x, float) else x for x in row] for row in rows)]


def _csv(title: list[str], data: Any, plots: list[Plot]) -> str:
    results = data if isinstance(data, list) else [data]
    columns = {key: 0 for one in results for key in one if not isinstance(one[key], list | dict)}
    rows = [*([line] for line in title), list(columns)]
    rows += [list(map(one.get, columns)) for one in results]
    for plot in plots:
        rows += [[], [plot.title], *_numbers(plot)]
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
