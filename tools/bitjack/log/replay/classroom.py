"""Several players' logs side by side: a row for each, and what they add up to."""

import csv
from collections.abc import Iterable, Mapping
from functools import reduce
from io import StringIO
from operator import add

from bitjack.errors import printable
from bitjack.files import spreadsheet_text
from bitjack.lab.interval import FEWEST_SAMPLES, Returns
from bitjack.log.replay.totals import Totals

Players = Mapping[str, Totals]

WHOLE_CLASS = "whole class"
LONGEST_NAME = 30
ROUNDS_FOR_A_VERDICT = 1000
COLUMNS = (
    *("player", "rounds", "staked", "net", "bank", "won_per_100_bet", "ci95", "accuracy_pct"),
    *("mistakes_cost", "ride_route", "ride_stop", "ride_score", "problems"),
)


def pooled(all_totals: Iterable[Totals]) -> Returns:
    return reduce(add, (totals.returns for totals in all_totals), Returns())


def conclusion(total: Returns) -> list[str]:
    if total.per_100 is None:
        return []
    lines = [f"Together: {total.samples:,} rounds, {total.staked:,} chips bet, net {total.net:+,}."]
    result = f"That is {total.per_100:+.2f} for each 100 chips bet"
    if (margin := total.margin()) is None:
        return [*lines, f"{result}. An interval needs {FEWEST_SAMPLES} rounds."]
    low, high = total.per_100 - margin, total.per_100 + margin
    lines.append(f"{result} (95% interval {low:+.2f} to {high:+.2f}).")
    if total.samples < ROUNDS_FOR_A_VERDICT or low <= 0 <= high:
        return [*lines, "These rounds are too few to tell who wins in the long run."]
    winner = "the bank is ahead" if high < 0 else "the players are ahead"
    return [*lines, f"The interval leaves out 0, so {winner} by more than luck usually gives."]


def as_csv(players: Players) -> bytes:
    text = StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for name, totals in ranked(players):
        route, stop, score = totals.best_ride or (None, None, None)
        advised = totals.accuracy is not None
        writer.writerow(
            {
                "player": spreadsheet_text(name),
                **_money(totals.returns),
                "bank": totals.bank,
                "accuracy_pct": _rounded(totals.accuracy),
                "mistakes_cost": _rounded(totals.cost) if advised else None,
                "ride_route": route,
                "ride_stop": stop,
                "ride_score": score,
                "problems": totals.disagreements + totals.damaged,
            }
        )
    writer.writerow({"player": WHOLE_CLASS, **_money(pooled(players.values()))})
    # Without a byte-order mark, Excel garbles a name such as Zoë.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _money(returns: Returns) -> dict[str, float | None]:
    return {
        "rounds": returns.samples,
        "staked": returns.staked,
        "net": returns.net,
        "won_per_100_bet": _rounded(returns.per_100),
        "ci95": _rounded(returns.margin()),
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 2)


def short_name(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else "..." + name[3 - LONGEST_NAME :]


def ranked(players: Players) -> list[tuple[str, Totals]]:
    return sorted(players.items(), key=lambda item: (-item[1].net, item[0]))
