"""The best chart for any rules, without the second that it takes to calculate where possible."""

from bitjack.cache import cached, fingerprint
from bitjack.lab.charts.chart import Chart
from bitjack.lab.charts.chart_file import read_chart
from bitjack.lab.exact.model import fresh_shoe, require_modelled
from bitjack.source.loader import FIRMWARE
from bitjack.source.rules import Rules

# Spelled out, because the stored charts are for these rules even if a default is changed.
CASINO = Rules.parse(
    "decks=6 cut=75 dealer=17 soft=stand payout=3:2 double=any das=yes hands=4 "
    "resplit_aces=no surrender=yes peek=yes bet=before"
)
# The charts that every build needs, by their names in firmware/charts/.
STORED = {
    "casino": CASINO,
    "bus-stop": CASINO.changed({"dealer": "16"}),
    "casino-15": CASINO.changed({"dealer": "15"}),
    "one-deck": CASINO.changed({"decks": "1"}),
    "one-deck-16": CASINO.changed({"decks": "1", "dealer": "16"}),
    "one-deck-15": CASINO.changed({"decks": "1", "dealer": "15"}),
}


def chart_for(rules: Rules) -> Chart:
    """A stored chart, or else one that is calculated once and cached. May raise UnmodelledRule."""
    require_modelled(rules)
    for name, stored in STORED.items():
        if fresh_shoe(stored.without_added()) == fresh_shoe(rules):
            return read_chart(FIRMWARE / "charts" / f"{name}.csv")
    return _calculated(fresh_shoe(rules).text(), fingerprint(FIRMWARE))


@cached
def _calculated(rules: str, firmware: str) -> Chart:
    """`firmware` is only for the cache's key."""
    from bitjack.lab.exact.calculate import best_chart  # a build seldom needs NumPy

    return best_chart(Rules.parse(rules))
