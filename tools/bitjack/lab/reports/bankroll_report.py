"""The results of `lab bankroll`, as a report and as data for `--json`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bitjack.lab.reports.simulation_report import (
    CHIPS_HEADING,
    interventions,
    opening,
    settings,
    who_wins_more,
)
from bitjack.lab.reports.text import Report, TextTable, paragraphs, plus_minus
from bitjack.lab.simulation.bankroll import Outcome, Sittings


def data(groups: Sequence[Sittings], seed: int) -> Any:
    """One object, or a list of them if strategies are compared."""
    objects = [
        settings(group.variant, seed, group.overruled)
        | {"bank": group.bank, "rounds": group.rounds, "target": group.target}
        | asdict(group.outcome())
        for group in groups
    ]
    return objects if groups[0].variant.varied else objects[0]


def bankroll_title(sittings: Sittings) -> str:
    target = f" and stopping at {sittings.target:,}" if sittings.target else ""
    return (
        f"{len(sittings.banks):,} sittings of up to {sittings.rounds:,} rounds, "
        f"each starting with {sittings.bank:,} chips{target}"
    )


def report(groups: Sequence[Sittings], seed: int) -> Report:
    outcomes = [group.outcome() for group in groups]
    labels = [group.variant.label for group in groups]
    parts: list[Sequence[str | TextTable]] = [
        [*opening([group.variant for group in groups], seed), bankroll_title(groups[0])]
    ]
    if not groups[0].variant.varied:
        labels = ["Player's chips"]
        parts.append([_one_group(outcomes[0])])
    else:
        parts += ([table] for table in _tables(labels, outcomes))
    ends = [
        [label, *(f"{chips:,}" for chips in outcome.percentiles.values())]
        for label, outcome in zip(labels, outcomes, strict=True)
    ]
    shares = [f"{share:>6}%" for share in outcomes[0].percentiles]
    title = "Player's chips at the end,\nby percentile" if len(groups) > 1 else "Percentile"
    parts.append([TextTable([title, *shares], ends)])
    parts.append([line for g in groups for line in interventions(g.variant, g.tally, g.overruled)])
    parts.append(who_wins_more([(g.variant.label, g.gain()) for g in groups], "a sitting"))
    return paragraphs(*parts)


def verdict(group: Sittings) -> str:
    outcome, who = group.outcome(), f"With {group.variant.label}, " * bool(group.variant.varied)
    return (
        f"{who}{outcome.ahead_pct:.0f}% left ahead and {outcome.ruin_pct:.0f}% were ruined; "
        f"{group.bank:,} chips became {_mean(outcome)} on average."
    )


def _mean(outcome: Outcome) -> str:
    return plus_minus(outcome.mean, outcome.mean_ci95, "", 1).lstrip("+")


def _chips(outcome: Outcome) -> str:
    return plus_minus(outcome.chips_per_100, outcome.chips_per_100_ci95, "", 1)


def _one_group(outcome: Outcome) -> TextTable:
    low, high = outcome.ruin_ci95_pct
    facts = {"Player ruined": f"{outcome.ruin_pct:.2f}% (95% interval {low:.2f} to {high:.2f})"}
    if outcome.target_pct is not None:
        facts["Player reached target"] = f"{outcome.target_pct:.2f}%"
    if outcome.left_pct:
        facts["Player chose to leave"] = f"{outcome.left_pct:.2f}%"
    facts["Player left ahead"] = f"{outcome.ahead_pct:.2f}%"
    facts["Player's average end"] = f"{_mean(outcome)} chips"
    facts["  per 100 rounds"] = _chips(outcome)
    facts["Average sitting"] = f"{outcome.mean_rounds:,.1f} rounds"
    return TextTable([], list(facts.items()))


def _tables(labels: list[str], outcomes: list[Outcome]) -> list[TextTable]:
    columns = {
        "player ruined\n(95% interval)": [
            "{:.2f}% ({:.2f} to {:.2f})".format(one.ruin_pct, *one.ruin_ci95_pct)
            for one in outcomes
        ],
        "player\nleft ahead": [f"{one.ahead_pct:.2f}%" for one in outcomes],
    }
    if outcomes[0].target_pct is not None:
        columns["player\nreached target"] = [f"{one.target_pct:.2f}%" for one in outcomes]
    if any(one.left_pct for one in outcomes):
        columns["player\nchose to leave"] = [f"{one.left_pct:.2f}%" for one in outcomes]
    gains = [
        [label, _mean(one), _chips(one), f"{one.mean_rounds:,.1f}"]
        for label, one in zip(labels, outcomes, strict=True)
    ]
    return [
        TextTable(["", *columns], list(zip(labels, *columns.values(), strict=True))),
        TextTable(["", "player's\naverage end", CHIPS_HEADING, "rounds in\na sitting"], gains),
    ]
