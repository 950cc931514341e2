"""The best chart for any rules, without the second that it takes to calculate where possible."""

from bitjack.cache import cached, fingerprint
from bitjack.lab.charts.chart import ACE, OPTIONAL_ROWS, UP_CARDS, Chart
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
    table = fresh_shoe(rules)
    for name, stored in STORED.items():
        if fresh_shoe(stored.without_added()) == table:
            return _stored(name)
    return _calculated(table.text(), fingerprint(FIRMWARE))


def _stored(name: str) -> Chart:
    """The lab wrote these files, so they can skip the slow reader of people's own charts."""
    cells = {(row, up): "H" for row in OPTIONAL_ROWS for up in UP_CARDS}
    for line in (FIRMWARE / "charts" / f"{name}.csv").read_text().splitlines()[1:]:
        kind, value, *moves = line.split(",")
        row = (kind, ACE if value == "A" else int(value))
        cells |= {(row, up): move for up, move in zip(UP_CARDS, moves, strict=True)}
    return Chart(cells)


@cached
def _calculated(rules: str, firmware: str) -> Chart:
    """`firmware` is only for the cache's key."""
    from bitjack.lab.exact.calculate import best_chart  # a build seldom needs NumPy

    return best_chart(Rules.parse(rules))
