"""The results of `lab sim`, as a report and as data for `--json`."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from bitjack.lab.limits import BREAKDOWNS
from bitjack.lab.reports.text import Report, TextTable, paragraphs, plus_minus, side_by_side
from bitjack.lab.simulation.breakdown import Breakdown
from bitjack.lab.simulation.simulate import Run
from bitjack.lab.simulation.tally import Estimate, Overruled, Statistics, Tally
from bitjack.lab.simulation.variant import Variant

CHIPS_HEADING = "player's chips\nper 100 rounds"
CLEAR = 1.5  # half-widths from zero, since one group in a dozen often passes 1 by luck
MORE = "play more rounds"


def settings(variant: Variant, seed: int, overruled: Overruled) -> dict[str, Any]:
    found = {
        "variant": variant.label,
        "rules": variant.rules.text(),
        "play": variant.player.name,
        "bet": variant.betting.name,
        "seed": seed,
        "overruled": dict(vars(overruled)),
    }
    return found | {"read_as": variant.player.read_as} if variant.player.read_as else found


def opening(variants: Sequence[Variant], seed: int) -> list[str]:
    """The settings that all the variants share, and how any chart files were read."""
    first = variants[0]
    first_rules, *other_rules = (one.rules.differences().split(",") for one in variants)
    shared = [rule for rule in first_rules if all(rule in rules for rules in other_rules)]
    parts = [f"Rules: {','.join(shared) or 'default'}"]
    alone = len(variants) == 1  # perhaps because Ctrl-C came before the others
    if alone or "play" not in first.varied:
        parts.append(f"Play: {first.player.name}")
    if alone or "bettor" not in first.varied:
        parts.append(f"Bet: {first.betting.name}")
    readings = {one.player.name: one.player.read_as for one in variants if one.player.read_as}
    lines = [f"{name}: {read_as}" for name, read_as in readings.items()]
    return ["   ".join([*parts, f"Seed: {seed}"]), *lines]


def interventions(variant: Variant, tally: Tally, overruled: Overruled) -> list[str]:
    """How often the lab did other than it was told, and how often the bettor did not play."""
    who, played = variant.prefix, tally.rounds - tally.sat_out
    changes = {
        "raised {} to the smallest bet, 10": overruled.bets_raised,
        f"cut {{}} to the limit of {variant.betting.bettor.limit:,}": overruled.bets_cut_to_limit,
        "cut {} to the chips left": overruled.bets_cut_to_bank,
        "rounded {} down to a multiple of 10": overruled.bets_rounded,
    }
    lines = []
    if told := [
        words.format(f"{count:,} ({100 * count / played:.3g}%)")
        for words, count in changes.items()
        if count
    ]:
        lines.append(f"{who}Of {played:,} bets, the lab {', and '.join(told)}.")
    if overruled.bets_raised:
        lines.append(
            "  Bets are in chips. To bet nothing, return SIT_OUT, or LEAVE to stop playing: "
            "from bitjack.lab import SIT_OUT, LEAVE"
        )
    if overruled.moves:
        lines.append(
            f"{who}The rules or the chips left did not allow the chart's move {overruled.moves:,} "
            f"times ({100 * overruled.moves / played:.3g} in 100 rounds), so the lab made another."
        )
    if tally.sat_out:
        share = 100 * tally.sat_out / tally.rounds
        lines.append(f"{who}The bettor sat out {tally.sat_out:,} rounds ({share:.3g}%).")
    return lines


def who_wins_more(named: Sequence[tuple[str, Estimate]], unit: str) -> list[str]:
    """Ranks the players' gains, and compares each with the next."""
    ranked = sorted(named, key=lambda item: -item[1].middle)
    lines = []
    for (better, gain), (worse, other) in pairwise(ranked):
        lead = gain - other
        amount = plus_minus(lead.middle, lead.ci95, "", 1).lstrip("+") + f" chips {unit}"
        if lead.enough_rounds and not lead.within_noise:
            verb = "wins more" if gain.middle > 0 else "loses less"
            lines.append(f"{better} {verb} than {worse}, by {amount}")
        else:
            lines.append(f"{better} is ahead of {worse} by {amount}, {_judgement(lead)}")
    return lines


def _judgement(difference: Estimate) -> str:
    if difference.within_noise:
        return "within the noise"
    return "a real difference" if difference.enough_rounds else "from too few rounds to be sure"


def data(runs: Sequence[Run], seed: int) -> list[dict[str, Any]]:
    objects = []
    first = runs[0].summary
    for run in runs:
        summary = run.summary
        found = settings(run.variant, seed, run.overruled) | asdict(summary)
        found["enough_rounds"] = summary.edge.enough_rounds
        if run is not runs[0]:
            edge, chips = summary.edge - first.edge, summary.chips - first.chips
            found["difference_pct"] = edge.middle
            found["difference_ci95_pct"] = edge.ci95
            found["within_noise"] = edge.within_noise
            found["difference_chips_per_100"] = chips.middle
            found["difference_chips_per_100_ci95"] = chips.ci95
        if run.breakdown:
            found["by"] = run.breakdown.by
            found["groups"] = list(map(asdict, run.breakdown.groups()))
        objects.append(found)
    return objects


def report(runs: Sequence[Run], seed: int) -> Report:
    parts: list[Sequence[str | TextTable]] = [opening([run.variant for run in runs], seed)]
    parts += _tables(runs) if len(runs) > 1 else [[_one_run(runs[0].summary)]]
    notes = []
    for run in runs:
        variant, leavings = run.variant, run.tally.leavings
        if run.breakdown:
            groups = _groups(run.breakdown)
            parts.append([variant.label, *groups] if variant.varied else groups)
        notes += interventions(variant, run.tally, run.overruled)
        if leavings:
            notes.append(f"{variant.prefix}The bettor left for a fresh shoe {leavings:,} times.")
    return paragraphs(*parts, notes, verdict(runs))


def verdict(runs: Sequence[Run]) -> list[str]:
    if len(runs) > 1:
        return _comparisons(runs)
    overall = _who_wins(runs[0].summary)
    if not (breakdown := runs[0].breakdown):
        return [overall]
    good = [
        breakdown.name(group.value)
        for group in breakdown.groups()
        if group.edge_pct and group.ci95_pct and group.edge_pct < -CLEAR * group.ci95_pct
    ]
    where = f"The player clearly wins when the {BREAKDOWNS[breakdown.by]} is {', '.join(good)}."
    overall = f"Over all the rounds, {overall[0].lower()}{overall[1:]}"
    return [where, overall] if good else [overall]


def _one_run(summary: Statistics) -> TextTable:
    facts = {
        "House edge": f"{plus_minus(summary.edge_pct, summary.ci95_pct)} (95% interval)",
        "Rounds": f"{summary.rounds:,}, from {summary.shoes:,} shuffles",
        "Player's chips": f"{summary.net:+,}, at an average bet of {summary.mean_bet:.1f}",
        "  per 100 rounds": plus_minus(summary.chips_per_100, summary.chips_per_100_ci95, "", 1),
        "Player's swing": f"a standard deviation of {summary.sd:.3f} bets a round",
        "Player won": f"{summary.win_pct:5.2f}%",
        "Player pushed": f"{summary.push_pct:5.2f}%",
        "Player lost": f"{summary.loss_pct:5.2f}%",
        "Player's blackjacks": f"{summary.blackjack_pct:5.2f}%",
        "Player's busts": f"{summary.bust_pct:5.2f}%",
        "Dealer's busts": f"{summary.dealer_bust_pct:5.2f}%",
    }
    return TextTable([], list(facts.items()))


def _who_wins(summary: Statistics) -> str:
    edge = summary.edge
    if edge.ci95 is None:
        return f"That is too few rounds even to estimate the error: {MORE}."
    if not edge.enough_rounds:
        return f"That is too few rounds to be sure who has the edge: {MORE}."
    if edge.within_noise:
        return f"The edge is within the noise, so either side may have it: {MORE}."
    winner = "house" if edge.middle > 0 else "player"
    low, high = abs(edge.middle) - edge.ci95, abs(edge.middle) + edge.ci95
    return f"In the long run the {winner} wins from {low:.2f} to {high:.2f} of each 100 chips bet."


def _tables(runs: Sequence[Run]) -> list[Report]:
    labels, summaries = [run.variant.label for run in runs], [run.summary for run in runs]
    gains = [
        {
            "rounds": f"{one.rounds:,}",
            "house\nedge": plus_minus(one.edge_pct, one.ci95_pct),
            CHIPS_HEADING: plus_minus(one.chips_per_100, one.chips_per_100_ci95, "", 1),
            "player's\nmean bet": f"{one.mean_bet:.1f}",
        }
        for one in summaries
    ]
    rates = [
        {
            "player\nwon": f"{one.win_pct:.1f}%",
            "player\npushed": f"{one.push_pct:.1f}%",
            "player\nlost": f"{one.loss_pct:.1f}%",
            "player\nblackjack": f"{one.blackjack_pct:.1f}%",
            "player\nbust": f"{one.bust_pct:.1f}%",
            "dealer\nbust": f"{one.dealer_bust_pct:.1f}%",
            "player's\nsd, in bets": f"{one.sd:.2f}",
        }
        for one in summaries
    ]
    return [
        [side_by_side(labels, gains)],
        [side_by_side(labels, rates)],
        ["A positive edge is the house's gain, in percent of the bets. ± gives a 95% interval."],
    ]


def _groups(breakdown: Breakdown) -> Report:
    rows = []
    for group in breakdown.groups():
        results = ["sat out", "", "", ""]
        if group.edge_pct is not None:
            results = [plus_minus(group.edge_pct, group.ci95_pct, places=2)]
            results += [f"{group.mean_bet:.1f}", f"{group.win_pct:.1f}%"]
            results += [f"{group.dealer_bust_pct:.1f}%"]
        rows.append([breakdown.name(group.value), f"{group.share_pct:.1f}%", *results])
    headings = ["share of\nrounds", "house\nedge", "player's\nmean bet", "player\nwon"]
    table = TextTable([BREAKDOWNS[breakdown.by], *headings, "dealer\nbust"], rows)
    if breakdown.by == "true_count":
        return [table, "The count is at the bet, rounded down."]
    return [table]


def compares_bettors(runs: Sequence[Run]) -> bool:
    """Then chips matter: a smaller share of much larger bets can be more."""
    return "bettor" in runs[0].variant.varied


def _comparisons(runs: Sequence[Run]) -> list[str]:
    """Each run against the first, and any others that are too close to tell apart."""
    if compares_bettors(runs):
        named = [(run.variant.label, run.summary.chips) for run in runs]
        return who_wins_more(named, "per 100 rounds")
    first, *others = runs
    neighbours = pairwise(sorted(others, key=lambda run: run.summary.edge_pct))
    lines = []
    for base, run in [*((first, run) for run in others), *neighbours]:
        difference = run.summary.edge - base.summary.edge
        if base is first or difference.within_noise:
            change = plus_minus(difference.middle, difference.ci95, unit="")
            lines.append(
                f"House edge for {run.variant.label} against {base.variant.label}: "
                f"{change}, {_judgement(difference)}"
            )
    return lines
