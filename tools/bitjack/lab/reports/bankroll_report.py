"""The results of `lab bankroll`, as a report and as data for `--json`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bitjack.lab.reports.simulation_report import interventions, opening, settings, who_wins_more
from bitjack.lab.reports.text import Report, TextTable, paragraphs, plus_minus, side_by_side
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


def _title(sittings: Sittings) -> str:
    target = f" and stopping at {sittings.target:,}" if sittings.target else ""
    return (
        f"{len(sittings.banks):,} sittings of up to {sittings.rounds:,} rounds, "
        f"each starting with {sittings.bank:,} chips{target}"
    )


def report(groups: Sequence[Sittings], seed: int) -> Report:
    outcomes = [group.outcome() for group in groups]
    variants = [group.variant for group in groups]
    anyone_left = any(outcome.left_pct for outcome in outcomes)
    shares = [_shares(outcome, anyone_left) for outcome in outcomes]
    averages = list(map(_averages, outcomes))
    if len(groups) > 1:
        labels = [variant.label for variant in variants]
        tables = [side_by_side(labels, shares), side_by_side(labels, averages)]
    else:
        labels, facts = ["Player's chips"], (shares[0] | averages[0]).items()
        tables = [TextTable([], [(name.replace("\n", " "), fact) for name, fact in facts])]
    ends = [
        [label, *(f"{chips:,}" for chips in outcome.percentiles.values())]
        for label, outcome in zip(labels, outcomes, strict=True)
    ]
    percentiles = [f"{share:>6}%" for share in outcomes[0].percentiles]
    tables.append(TextTable(["Chips at the end,\nby percentile", *percentiles], ends))
    return paragraphs(
        [*opening(variants, seed), _title(groups[0])],
        *([table] for table in tables),
        [line for one in groups for line in interventions(one.variant, one.tally, one.overruled)],
        who_wins_more([(one.variant.label, one.gain()) for one in groups], "a sitting"),
    )


def verdict(group: Sittings) -> str:
    outcome = group.outcome()
    who = f"With {group.variant.label}, " if group.variant.varied else ""
    return (
        f"{who}{outcome.ahead_pct:.0f}% left ahead and {outcome.ruin_pct:.0f}% were ruined; "
        f"{group.bank:,} chips became {_mean(outcome)} on average."
    )


def _mean(outcome: Outcome) -> str:
    return plus_minus(outcome.mean, outcome.mean_ci95, "", 1).lstrip("+")


def _shares(outcome: Outcome, anyone_left: bool) -> dict[str, str]:
    low, high = outcome.ruin_ci95_pct
    facts = {
        "Player ruined\n(95% interval)": f"{outcome.ruin_pct:.2f}% ({low:.2f} to {high:.2f})",
        "Player\nleft ahead": f"{outcome.ahead_pct:.2f}%",
    }
    if outcome.target_pct is not None:
        facts["Player\nreached target"] = f"{outcome.target_pct:.2f}%"
    if anyone_left:
        facts["Player\nchose to leave"] = f"{outcome.left_pct:.2f}%"
    return facts


def _averages(outcome: Outcome) -> dict[str, str]:
    chips = plus_minus(outcome.chips_per_100, outcome.chips_per_100_ci95, "", 1)
    return {
        "Player's\naverage end": _mean(outcome),
        "Player's chips\nper 100 rounds": chips,
        "Rounds in an\naverage sitting": f"{outcome.mean_rounds:,.1f}",
    }
