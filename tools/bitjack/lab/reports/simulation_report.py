"""The results of `lab sim`, as a report and as data for `--json`."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from bitjack.lab.limits import BREAKDOWNS
from bitjack.lab.reports.text import Report, TextTable, paragraphs, plus_minus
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
    reading = variant.player.reading
    return found | {"read_as": reading.summary} if reading else found


def heading(variant: Variant) -> str:
    """The settings that all the variants share."""
    changed = variant.rules.differences().split(",")
    rules = ",".join(rule for rule in changed if rule.partition("=")[0] not in variant.varied)
    parts = [f"Rules: {rules or 'default'}"]
    parts += [] if "play" in variant.varied else [f"Play: {variant.player.name}"]
    parts += [] if "bettor" in variant.varied else [f"Bet: {variant.betting.name}"]
    return "   ".join(parts)


def opening(variants: Sequence[Variant], seed: int) -> list[str]:
    readings = dict.fromkeys(one.player.how_read for one in variants if one.player.reading)
    return [f"{heading(variants[0])}   Seed: {seed}", *readings]


def interventions(variant: Variant, tally: Tally, overruled: Overruled) -> list[str]:
    """How often the lab did other than it was told, and how often the bettor did not play."""
    who = f"{variant.label}: " if variant.varied else ""
    played = tally.rounds - tally.sat_out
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
    compared = bool(runs[0].variant.varied)
    parts: list[Sequence[str | TextTable]] = [opening([run.variant for run in runs], seed)]
    parts += _tables(runs) if compared else [[_one_run(runs[0].summary)]]
    for run in runs:
        if run.breakdown:
            parts.append([*[run.variant.label] * compared, *_groups(run.breakdown)])
    notes = [line for run in runs for line in interventions(run.variant, run.tally, run.overruled)]
    for run in runs:
        if run.tally.leavings:
            who = f"{run.variant.label}: " * compared
            notes.append(f"{who}The bettor left for a fresh shoe {run.tally.leavings:,} times.")
    parts += [notes, verdict(runs)]
    return paragraphs(*parts)


def verdict(runs: Sequence[Run]) -> list[str]:
    if runs[0].variant.varied:
        return _comparisons(runs)
    if not (breakdown := runs[0].breakdown):
        return [_who_wins(runs[0].summary)]
    good = [
        breakdown.name(group.value)
        for group in breakdown.groups()
        if group.edge_pct and group.ci95_pct and group.edge_pct < -CLEAR * group.ci95_pct
    ]
    where = f"The player clearly wins when the {BREAKDOWNS[breakdown.by]} is {', '.join(good)}."
    overall = _who_wins(runs[0].summary)
    return [*[where] * bool(good), f"Over all the rounds, {overall[0].lower()}{overall[1:]}"]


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
        return f"That is too few rounds to tell who has the edge, as luck outweighs it: {MORE}."
    if edge.within_noise:
        return f"The edge is within the noise, so either side may have it: {MORE}."
    winner = "house" if edge.middle > 0 else "player"
    low, high = abs(edge.middle) - edge.ci95, abs(edge.middle) + edge.ci95
    return f"In the long run the {winner} wins from {low:.2f} to {high:.2f} of each 100 chips bet."


def _tables(runs: Sequence[Run]) -> list[Report]:
    gains, rates = [], []
    for run in runs:
        s, label = run.summary, run.variant.label
        edge = plus_minus(s.edge_pct, s.ci95_pct)
        chips = plus_minus(s.chips_per_100, s.chips_per_100_ci95, "", 1)
        gains.append([label, f"{s.rounds:,}", edge, chips, f"{s.mean_bet:.1f}"])
        shares = (s.win_pct, s.push_pct, s.loss_pct, s.blackjack_pct, s.bust_pct, s.dealer_bust_pct)
        rates.append([label, *(f"{share:.1f}%" for share in shares), f"{s.sd:.2f}"])
    players = [f"player\n{what}" for what in ("won", "pushed", "lost", "blackjack", "bust")]
    return [
        [TextTable(["", "rounds", "house\nedge", CHIPS_HEADING, "player's\nmean bet"], gains)],
        [TextTable(["", *players, "dealer\nbust", "player's\nsd, in bets"], rates)],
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
    return [table, *["The count is at the bet, rounded down."] * (breakdown.by == "true_count")]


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
