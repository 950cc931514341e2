"""The lab's results, as text for a terminal and as objects for `--json`."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from bitjack.errors import printable
from bitjack.lab.tally import Difference, Summary
from bitjack.lab.variant import Variant

if TYPE_CHECKING:
    from bitjack.lab.bankroll import Sittings
    from bitjack.lab.simulate import Run


def settings(variant: Variant, seed: int) -> dict[str, Any]:
    return {
        "rules": variant.rules.text(),
        "play": variant.player.name,
        "bet": variant.betting.name,
        "seed": seed,
    }


def heading(variant: Variant) -> str:
    """The settings that a variant shares with its fellows."""
    changed = variant.rules.differences().split(",")
    rules = ",".join(rule for rule in changed if rule.partition("=")[0] not in variant.varied)
    parts = [f"Rules: {rules or 'default'}"]
    parts += [] if "play" in variant.varied else [f"Play: {variant.player.name}"]
    parts += [] if "bettor" in variant.varied else [f"Bet: {variant.betting.name}"]
    return printable("   ".join(parts))


def sim_objects(runs: Sequence["Run"], seed: int) -> list[dict[str, Any]]:
    objects = []
    for run in runs:
        found = {"variant": run.variant.label} | settings(run.variant, seed) | asdict(run.summary)
        if run is not runs[0]:
            difference = Difference.between(run.summary, runs[0].summary)
            found["difference_pct"] = difference.points
            found["difference_ci95_pct"] = difference.ci95
            found["within_noise"] = difference.within_noise
        objects.append(found)
    return objects


def sim_text(runs: Sequence["Run"], seed: int) -> str:
    top = f"{heading(runs[0].variant)}   Seed: {seed}"
    if not runs[0].variant.varied:
        return "\n".join([top, "", *_one_run(runs[0].summary)])
    notes = ["A positive edge is the house's gain, in percent of the bets, with its 95% interval."]
    return "\n".join([top, "", *_table(runs), "", *notes, *_comparisons(runs)])


def plus_minus(middle: float, reach: float | None, unit: str = "%") -> str:
    return f"{middle:+.3f}{unit} ± " + ("?" if reach is None else f"{reach:.3f}")


def _one_run(summary: Summary) -> list[str]:
    return [
        f"House edge   {plus_minus(summary.edge_pct, summary.ci95_pct)} (95% interval)",
        f"Rounds       {summary.rounds:,}, from {summary.shoes:,} shuffles",
        f"Chips        {summary.net:+,}, at an average bet of {summary.mean_bet:.1f}",
        f"Swing        a standard deviation of {summary.sd:.3f} bets a round",
        f"Won          {summary.win_pct:5.2f}%",
        f"Pushed       {summary.push_pct:5.2f}%",
        f"Lost         {summary.loss_pct:5.2f}%",
        f"Blackjacks   {summary.blackjack_pct:5.2f}%",
        f"Busts        {summary.bust_pct:5.2f}%",
        "",
        _verdict(summary),
    ]


def _verdict(summary: Summary) -> str:
    if summary.ci95_pct is None:
        return "That is too few rounds even to estimate the error: play more with --rounds."
    if abs(summary.edge_pct) <= summary.ci95_pct:
        return "The edge is within the noise, so either side may have it: play more with --rounds."
    winner = "house" if summary.edge_pct > 0 else "player"
    share = abs(summary.edge_pct)
    return f"In the long run the {winner} wins about {share:.2f} of each 100 chips bet."


def _table(runs: Sequence["Run"]) -> list[str]:
    rows = [["", "rounds", "house edge", "bet", "sd", "won", "push", "lost", "bj", "bust"]]
    for run in runs:
        s = run.summary
        rates = (s.win_pct, s.push_pct, s.loss_pct, s.blackjack_pct, s.bust_pct)
        rows.append(
            [printable(run.variant.label), f"{s.rounds:,}", plus_minus(s.edge_pct, s.ci95_pct)]
            + [f"{s.mean_bet:.1f}", f"{s.sd:.2f}", *(f"{rate:.1f}%" for rate in rates)]
        )
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in rows
    ]


def _comparisons(runs: Sequence["Run"]) -> list[str]:
    """Each run against the first, and any others that are too close to tell apart."""
    first, *others = runs
    neighbours = pairwise(sorted(others, key=lambda run: run.summary.edge_pct))
    lines = []
    for base, run in [*((first, run) for run in others), *neighbours]:
        difference = Difference.between(run.summary, base.summary)
        if base is first or difference.within_noise:
            verdict = "within the noise" if difference.within_noise else "a real difference"
            change = plus_minus(difference.points, difference.ci95, unit="")
            lines.append(f"{run.variant.label} against {base.variant.label}: {change}, {verdict}")
    return list(map(printable, lines))


def bankroll_object(sittings: "Sittings", seed: int) -> dict[str, Any]:
    start = {"bank": sittings.bank, "rounds": sittings.rounds}
    return settings(sittings.variant, seed) | start | asdict(sittings.outcome())


def bankroll_title(sittings: "Sittings") -> str:
    return (
        f"{len(sittings.banks):,} sittings of up to {sittings.rounds:,} rounds, "
        f"each starting with {sittings.bank:,} chips"
    )


def bankroll_text(sittings: "Sittings", seed: int) -> str:
    outcome = sittings.outcome()
    low, high = outcome.ruin_ci95_pct
    return "\n".join(
        [
            f"{heading(sittings.variant)}   Seed: {seed}",
            bankroll_title(sittings),
            "",
            f"Risk of ruin   {outcome.ruin_pct:.2f}% (95% interval {low:.2f} to {high:.2f})",
            f"Left ahead     {outcome.ahead_pct:.2f}%",
            f"Average end    {outcome.mean:,.0f} chips",
            "",
            "Percentile " + "".join(f"{share:>9}%" for share in outcome.percentiles),
            "Chips      " + "".join(f"{chips:>10,}" for chips in outcome.percentiles.values()),
        ]
    )
